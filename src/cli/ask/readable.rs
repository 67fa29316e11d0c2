//! `--allow-read`: the one folder of which the agent may read a copy.

use std::path::PathBuf;

use anyhow::bail;

use super::args::{Args, NAME};
use crate::ask::{AGENTS, check_folder};
use crate::cli::console::Console;

/// As an absolute path with no links.
pub fn folder(args: &Args, console: &mut Console) -> anyhow::Result<Option<PathBuf>> {
    let readers = Vec::from_iter(AGENTS.iter().filter(|agent| agent.can_read()).map(|agent| agent.name)).join(" or ");
    let Some(folder) = &args.allow_read else {
        // With no task, the material is the caller's own words, and they may well speak of the files here.
        if let Some(agent) = args.agent.filter(|_| !args.has_task()) {
            let news = format!("{} runs without tools; --allow-read DIR lets {readers} read files", agent.name);
            console.tell(NAME, &args.gate.common, &news);
        }
        return Ok(None);
    };
    let Some(agent) = args.agent.filter(|agent| agent.can_read()) else {
        bail!("--allow-read needs --agent {readers}, as no other can be kept inside one folder");
    };
    if let Some(word) = agent.first_unsafe_word(&args.command) {
        bail!("{word} could let {} out of the folder, so it does not go with --allow-read", agent.name);
    }
    check_folder(folder).map(Some)
}
