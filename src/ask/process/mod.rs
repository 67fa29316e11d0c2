//! Runs the command of `ask`, and ends it. No other code starts or signals a process.
//!
//! The command stays in our process group, so it can prompt on the terminal, and a KILL to the group reaches it too.

#[cfg(unix)]
mod listing;
mod pipes;
mod signals;
#[cfg_attr(windows, path = "tree_windows.rs")]
mod tree;

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use pipes::Reader;
pub use signals::Signals;

use super::message::Message;
use super::random_word;

/// How often the clock, the signals and a command that holds its output open are checked.
const CHECK_EVERY: Duration = Duration::from_millis(50);
const TIME_TO_END: Duration = Duration::from_secs(2);
/// A process of another user, or one that is stuck in the kernel, may never go.
const TIME_TO_DIE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Limits {
    pub max_bytes: u64,
    pub deadline: Option<Instant>,
}

/// Is shown a run as it goes.
pub trait Observer {
    fn output(&mut self, piece: &[u8]);

    /// A piece of standard error, unless the command was given another.
    fn errors(&mut self, piece: &[u8]);

    /// Called several times a second.
    fn tick(&mut self, output_length: usize);
}

pub struct Finished {
    pub output: Vec<u8>,
    pub ending: Ending,
}

pub enum Ending {
    Exited(ExitStatus),
    /// Only this much of the output came before the limit.
    TimedOut(usize),
    WroteTooMuch,
    OutOfMemory,
}

/// Sends `message` to the command's standard input. It fails if the command cannot be started.
pub fn run(
    mut command: Command,
    message: Message,
    limits: Limits,
    signals: &Signals,
    observer: &mut impl Observer,
) -> anyhow::Result<Finished> {
    let (name, mark) = (command.get_program().display().to_string(), format!("VERDICT_RUN_{}", random_word()?));
    let _deferred = signals.defer();
    let spawned = command.env(&mark, "1").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.with_context(|| format!("cannot start {name}"))?;
    let root = child.id();
    let end = || tree::end(root, &mark);
    let run = thread::scope(|scope| {
        let (has_exited, exit) = mpsc::sync_channel(0);
        let watchdog =
            thread::Builder::new().spawn_scoped(scope, move || watch(end, limits.deadline, signals, &exit))?;
        let pieces = pipes::connect(&mut child, message)?;
        let mut reader = Reader { limits, output: Vec::new(), in_time: 0, observer };
        let ending = reader.read(&mut child, &pieces, has_exited)?;
        if matches!(ending, Ending::WroteTooMuch | Ending::OutOfMemory) {
            end();
        }
        let ending = match (watchdog.join().expect("the watchdog does not panic"), ending) {
            (true, Ending::Exited(_)) => Ending::TimedOut(reader.in_time),
            (_, ending) => ending,
        };
        io::Result::Ok(Finished { output: reader.output, ending })
    });
    // Ctrl-C reaches the command too, which may then exit before the watchdog has seen the signal.
    if run.is_err() || signals.has_come() {
        end();
    }
    // The last resort, should the system list no processes. It does nothing to one that has been waited for.
    let _ = child.kill().and_then(|()| child.try_wait());
    run.with_context(|| format!("cannot read the output of {name}"))
}

/// Ends the command at the deadline or on a signal, and says whether it timed out.
///
/// It has a thread of its own, as the other may be stuck writing to a log that nobody reads.
fn watch(end: impl Fn(), deadline: Option<Instant>, signals: &Signals, exit: &Receiver<()>) -> bool {
    let mut has_timed_out = false;
    while exit.recv_timeout(CHECK_EVERY) == Err(RecvTimeoutError::Timeout) {
        if signals.has_come() {
            end();
            signals.obey();
        } else if !has_timed_out && has_passed(deadline) {
            has_timed_out = true;
            end();
        }
    }
    has_timed_out
}

fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
