//! `--allow-read`: the one folder that the agent may read.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::args::{Args, NAME};
use crate::ask::{AGENTS, KnownAgent};
use crate::cli::console::Console;

/// As an absolute path with no links.
pub fn folder(args: &Args, console: &mut Console) -> anyhow::Result<Option<PathBuf>> {
    let can_read = args.agent.is_some_and(KnownAgent::can_read);
    let readers =
        || Vec::from_iter(AGENTS.iter().filter(|agent| agent.can_read()).map(|agent| agent.name)).join(" or ");
    if let Some(folder) = &args.allow_read {
        ensure!(can_read, "--allow-read needs --agent {}, as no other can be kept inside one folder", readers());
        return resolve(folder).map(Some);
    }
    // With no task, the material is the caller's own words, and they most likely speak of the files here.
    match args.agent.filter(|_| !args.has_task()) {
        Some(_) if can_read => resolve(Path::new(".")).map(Some),
        Some(agent) => {
            let news =
                format!("{} runs without tools and sees only the prompt; {} can read files", agent.name, readers());
            console.tell(NAME, &args.gate.common, &news);
            Ok(None)
        }
        None => Ok(None),
    }
}

fn resolve(folder: &Path) -> anyhow::Result<PathBuf> {
    let refusal = format!("the agent cannot be let into {}", folder.display());
    let folder = folder.canonicalize().context(refusal.clone())?;
    ensure!(folder.is_dir(), "{refusal}, which is not a folder");
    ensure!(folder.iter().all(|name| name != ".git"), "{refusal}, which is part of .git");
    Ok(folder)
}
