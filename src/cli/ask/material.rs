//! Reads the material from standard input, which a CI job or another agent may leave open for ever.

use std::io::{self, BufRead, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use memchr::memmem;

use super::args::NAME;
use crate::ask::process::Limits;
use crate::cli::console::Console;
use crate::cli::options::Common;
use crate::diff::FILE_MARK;
use crate::input::{self, Input, Material};
use crate::problem::{Cause, Problem, ProblemKind};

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
    read.map_err(|error| ProblemKind::CannotRead(error.to_string()))?;
    if start.len() as u64 > limit && memmem::find(&start, FILE_MARK.as_bytes()).is_none() {
        return Err(ProblemKind::MaterialTooLong(limit).into());
    }
    input::read_material(Input { reader: Box::new(Cursor::new(start).chain(input.reader)), ..input })
}

/// A read cannot be interrupted, so it has a thread that can be left behind.
fn read_pipe(max_material: Option<u64>, limits: Limits, say_waiting: impl FnOnce()) -> Result<Material, Problem> {
    let ((has_begun, beginning), (sender, results)) = (mpsc::channel(), mpsc::channel());
    let reading = thread::Builder::new().spawn(move || {
        let mut stdin = io::stdin().lock();
        // An error here comes again in the read that follows.
        let _ = has_begun.send(stdin.fill_buf().is_ok());
        let material =
            read_all(Input { reader: Box::new(&mut stdin), max_bytes: limits.max_bytes, length: None }, max_material);
        let is_too_large = material.as_ref().is_err_and(|problem| problem.cause() == Cause::TooLarge);
        if sender.send(material).is_ok() && is_too_large {
            // Otherwise the writer would die of a broken pipe, and `pipefail` would report that in place of our status.
            let _ = io::copy(&mut stdin.take(limits.max_bytes), &mut io::sink());
        }
    });
    reading.map_err(|error| ProblemKind::CannotRead(error.to_string()))?;
    let (notice, deadline) = (Instant::now() + PATIENCE, limits.deadline);
    if deadline.is_none_or(|deadline| notice < deadline) && receive(&beginning, Some(notice)).is_err() {
        say_waiting();
    }
    let material = receive(&results, deadline).map_err(|_| ProblemKind::MaterialTimedOut)?;
    // No second result comes, so this waits for the thread to end.
    let _ = receive(&results, deadline);
    material
}

pub fn receive<Item>(receiver: &Receiver<Item>, deadline: Option<Instant>) -> Result<Item, RecvTimeoutError> {
    receiver.recv_timeout(deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now())))
}
