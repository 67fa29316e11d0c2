//! Reads the material from standard input, which a CI job or another agent may leave open for ever.

use std::io::{self, BufRead, Cursor, Read};
use std::iter;
use std::time::{Duration, Instant};

use memchr::memmem;

use super::args::NAME;
use crate::cli::console::Console;
use crate::cli::options::Common;
use crate::diff::FILE_MARK;
use crate::input::{self, Input, Material};
use crate::problem::{Cause, Problem, ProblemKind};
use crate::process::{Background, Limits};

const PATIENCE: Duration = Duration::from_secs(2);

pub fn read(
    max_material: Option<u64>,
    limits: Limits,
    common: &Common,
    console: &mut Console,
) -> Result<Material, Problem> {
    let is_process = console.is_process;
    let input = console.open(None, limits.max_bytes)?;
    if is_process && input.length.is_none() {
        drop(input);
        read_pipe(max_material, limits, || {
            console.tell(NAME, common, "waiting for the material on standard input; --diff takes it from git")
        })
    } else {
        read_all(input, max_material)
    }
}

/// Some of a diff may be left out, so its length is checked later. Other material is refused as soon as it is too long.
fn read_all(mut input: Input, max_material: Option<u64>) -> Result<Material, Problem> {
    let Some(limit) = max_material.filter(|&limit| limit <= input.max_bytes) else {
        return input::read_material(input);
    };
    let mut start = Vec::new();
    let read = input.reader.by_ref().take(limit.saturating_add(1)).read_to_end(&mut start);
    read.map_err(Problem::cannot_read)?;
    if start.len() as u64 > limit && memmem::find(&start, FILE_MARK.as_bytes()).is_none() {
        return Err(ProblemKind::MaterialTooLong(limit).into());
    }
    input::read_material(Input { reader: Box::new(Cursor::new(start).chain(input.reader)), ..input })
}

/// Its first result is None, and says that the pipe has begun.
fn read_pipe(max_material: Option<u64>, limits: Limits, say_waiting: impl FnOnce()) -> Result<Material, Problem> {
    let reading = Background::start(move |results| {
        let mut stdin = io::stdin().lock();
        // An error here comes again in the read that follows.
        let _ = stdin.fill_buf();
        let _ = results.send(None);
        let input = Input { reader: Box::new(&mut stdin), max_bytes: limits.max_bytes, length: None };
        let material = read_all(input, max_material);
        let is_too_large = material.as_ref().is_err_and(|problem| problem.cause() == Cause::TooLarge);
        if results.send(Some(material)).is_ok() && is_too_large {
            // Otherwise the writer would die of a broken pipe, and `pipefail` would report that in place of our status.
            let _ = io::copy(&mut stdin.take(limits.max_bytes), &mut io::sink());
        }
    });
    let reading = reading.map_err(Problem::cannot_read)?;
    let notice = Instant::now() + PATIENCE;
    if limits.deadline.is_none_or(|deadline| notice < deadline) && reading.next_result(Some(notice)).is_none() {
        say_waiting();
    }
    // Reading to the last result waits for the thread to end.
    let results = iter::from_fn(|| reading.next_result(limits.deadline));
    results.flatten().last().ok_or(ProblemKind::MaterialTimedOut)?
}
