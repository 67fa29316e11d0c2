//! Runs one command to its end.

use std::process::{Command, Stdio};
use std::sync::atomic::Ordering::SeqCst;

use anyhow::Context;

use super::limits::Limits;
use super::pipes::{self, Ending, Input, Observer, Output};
use super::supervisor::Supervisor;
use super::tree;

const MOST_ERRORS: usize = 64 << 10;

pub struct Finished {
    pub output: Vec<u8>,
    pub ending: Ending,
    /// The time limit has passed, if only after the command exited.
    pub is_out_of_time: bool,
}

/// Sends `input` to the command's standard input. It fails if the command cannot be started.
pub fn run(
    mut command: Command,
    input: Input,
    max_bytes: u64,
    supervisor: &Supervisor,
    observer: &mut impl Observer,
) -> anyhow::Result<Finished> {
    let name = command.get_program().display().to_string();
    let started = supervisor.start(command.stdin(Stdio::piped()).stdout(Stdio::piped()));
    let (mut child, root) = started.with_context(|| format!("cannot start {name}"))?;
    let mut output =
        Output { limits: Limits { max_bytes, ..supervisor.limits }, bytes: Vec::new(), in_time: 0, observer };
    let ending = pipes::connect(&mut child, input).and_then(|pieces| output.read(&mut child, &pieces, &root));
    // Ctrl-C reaches the command too, which may then exit before the supervisor has seen the signal.
    supervisor.obey_signal();
    let is_late = supervisor.has_timed_out() || output.bytes.len() > output.in_time;
    let is_out_of_time = supervisor.limits.is_past_deadline();
    if is_out_of_time {
        supervisor.time_out();
    } else if !matches!(ending, Ok(Ending::Exited(_))) {
        tree::end(std::slice::from_ref(&root));
    }
    // The last resort, should the system list no processes. It does nothing to one that has been waited for.
    let _ = child.kill().and_then(|()| child.try_wait());
    root.has_exited.store(true, SeqCst);
    let ending = match ending.with_context(|| format!("cannot read the output of {name}"))? {
        Ending::Exited(_) if is_late => Ending::TimedOut(output.in_time),
        ending => ending,
    };
    Ok(Finished { output: output.bytes, ending, is_out_of_time })
}

/// Runs a command that is not shown. Also gives the start of its standard error.
pub fn collect(
    mut command: Command,
    input: String,
    max_bytes: u64,
    supervisor: &Supervisor,
) -> anyhow::Result<(Finished, String)> {
    let mut errors = Errors(Vec::new());
    command.stderr(Stdio::piped());
    let finished = run(command, vec![input.into()], max_bytes, supervisor, &mut errors)?;
    Ok((finished, String::from_utf8_lossy(&errors.0).into_owned()))
}

struct Errors(Vec<u8>);

impl Observer for Errors {
    fn output(&mut self, _: &[u8]) {}

    fn errors(&mut self, piece: &[u8]) {
        if self.0.len() < MOST_ERRORS {
            self.0.extend(piece);
        }
    }
}
