//! The task: the caller's words, and the files of `--task-file`.

use std::path::Path;

use anyhow::{Context, anyhow};

use super::args::Args;
use crate::ask::USUAL_TASK;
use crate::cli::files;
use crate::input;
use crate::process::{Background, Limits};
use crate::report::problems;

/// None if the material is the whole prompt.
pub fn read(args: &Args, limits: Limits) -> anyhow::Result<Option<String>> {
    let words = args.task.as_deref().or(args.change.runs_git().then_some(USUAL_TASK));
    let mut pieces = Vec::from_iter(words.map(str::to_owned));
    for path in &args.task_file {
        let text = read_file(path, limits).with_context(|| format!("--task-file {} cannot be used", path.display()))?;
        pieces.push(text.trim_end().to_owned());
    }
    Ok((!pieces.is_empty()).then(|| pieces.join("\n\n")))
}

/// The file may be a pipe that never ends.
fn read_file(path: &Path, limits: Limits) -> anyhow::Result<String> {
    let path = path.to_owned();
    let reading = Background::start(move |result| {
        let _ = result.send(files::open(&path, limits.max_bytes).and_then(input::read_material));
    })?;
    let text = reading.next_result(limits.deadline).context("it was still open at the time limit")?;
    text.map(|material| input::clean(material.text)).map_err(|problem| anyhow!(problems::detail(&problem)))
}
