//! The caller's words for the agent: the task, and the files of `--task-file` and `--context`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use same_file::Handle;

use super::args::{Args, NAME};
use crate::ask::USUAL_TASK;
use crate::cli::console::Console;
use crate::cli::files::{self, is_standard_input};
use crate::input::{self, Input};
use crate::problem::{Problem, ProblemKind};
use crate::process::{Background, Limits};
use crate::report::problems;
use crate::text::head;

const LONGEST_CONTEXT: usize = 32 << 10;

pub fn check_standard_input(args: &Args) -> anyhow::Result<()> {
    let readers = args.task_file.iter().chain(&args.context).filter(|path| is_standard_input(path)).count();
    ensure!(readers == 0 || args.change.runs_git(), "standard input is the material, so - needs --diff or --staged");
    ensure!(readers < 2, "only one --task-file or --context can be standard input");
    Ok(())
}

/// Standard input may be a file of the change too.
pub fn files(paths: &[PathBuf]) -> Vec<PathBuf> {
    let file =
        |path: &PathBuf| if is_standard_input(path) { files::path_behind(Handle::stdin()) } else { Some(path.clone()) };
    paths.iter().filter_map(file).collect()
}

/// None if the material is the whole prompt.
pub fn read(args: &Args, limits: Limits, console: &mut Console) -> anyhow::Result<Option<String>> {
    let words = args.task.as_deref().or(args.change.runs_git().then_some(USUAL_TASK));
    let mut pieces = Vec::from_iter(words.map(str::to_owned));
    for path in &args.task_file {
        let text = read_file(path, limits, console).and_then(|text| text.context("the input is empty"));
        pieces.push(text.with_context(|| format!("--task-file {} cannot be used", path.display()))?);
    }
    Ok((!pieces.is_empty()).then(|| pieces.join("\n\n")))
}

pub fn read_context(args: &Args, limits: Limits, console: &mut Console) -> anyhow::Result<String> {
    let mut pieces = Vec::new();
    for path in &args.context {
        pieces.extend(
            read_file(path, limits, console).with_context(|| format!("--context {} cannot be used", path.display()))?,
        );
    }
    let context = pieces.join("\n\n");
    if context.len() <= LONGEST_CONTEXT {
        return Ok(context);
    }
    console.tell(NAME, &args.gate.common, "the context is longer than 32 KiB, so the rest of it is left out");
    Ok(format!("{}\n(The rest of the context is left out.)", head(&context, LONGEST_CONTEXT)))
}

/// None if it is empty.
fn read_file(path: &Path, limits: Limits, console: &mut Console) -> anyhow::Result<Option<String>> {
    let material = if is_standard_input(path) && !console.is_process {
        console.open(Some(path), limits.max_bytes).and_then(input::read_material)
    } else {
        // It may be a pipe that never ends.
        let path = path.to_owned();
        let reading = Background::start(move |result| {
            let _ = result.send(open(&path, limits.max_bytes).and_then(input::read_material));
        })?;
        reading.next_result(limits.deadline).context("it was still open at the time limit")?
    };
    match material {
        Ok(material) => Ok(Some(input::clean(material.text).trim_end().to_owned())),
        Err(problem) if matches!(*problem.kind, ProblemKind::Blank) => Ok(None),
        Err(problem) => Err(anyhow!(problems::detail(&problem))),
    }
}

fn open(path: &Path, max_bytes: u64) -> Result<Input<'static>, Problem> {
    if is_standard_input(path) {
        Ok(Input { reader: Box::new(io::stdin()), max_bytes, length: None })
    } else {
        files::open(path, max_bytes)
    }
}
