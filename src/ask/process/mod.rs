//! Runs the commands of `ask`, and ends them. No other code starts or signals a process.
//!
//! The command stays in our process group, so it can prompt on the terminal, and a KILL to the group reaches it too.

#[cfg(unix)]
mod listing;
mod pipes;
mod signals;
mod supervisor;
#[cfg_attr(windows, path = "tree_windows.rs")]
mod tree;

use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use anyhow::Context;
use pipes::Reader;
pub use signals::Signals;
pub use supervisor::Supervisor;

use super::message::Message;
use super::random_word;

/// How often the clock, the signals and a command that holds its output open are checked.
const CHECK_EVERY: Duration = Duration::from_millis(50);
const TIME_TO_END: Duration = Duration::from_secs(2);
/// A process of another user, or one that is stuck in the kernel, may never go.
const TIME_TO_DIE: Duration = Duration::from_millis(500);
const MOST_ERRORS: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct Limits {
    pub max_bytes: u64,
    pub deadline: Option<Instant>,
}

impl Limits {
    pub fn is_past_deadline(self) -> bool {
        self.is_past_deadline_by(Duration::ZERO)
    }

    fn is_past_deadline_by(self, margin: Duration) -> bool {
        let overrun = self.deadline.and_then(|deadline| Instant::now().checked_duration_since(deadline));
        overrun.is_some_and(|overrun| overrun >= margin)
    }
}

/// A command that was started, as the root of a tree of processes.
struct Root {
    pid: u32,
    /// A variable in its environment, which shows whose an orphan is.
    #[cfg_attr(windows, expect(dead_code, reason = "Windows does not show a process's environment"))]
    mark: String,
    /// From then on its number may be another process's.
    has_exited: AtomicBool,
}

impl Root {
    fn is_running(&self) -> bool {
        !self.has_exited.load(SeqCst)
    }
}

/// Is shown a run as it goes.
pub trait Observer {
    fn output(&mut self, piece: &[u8]);

    /// A piece of standard error, unless the command was given another.
    fn errors(&mut self, piece: &[u8]);
}

pub struct Finished {
    pub output: Vec<u8>,
    pub ending: Ending,
    /// The time limit has passed, if only after the command exited.
    pub is_out_of_time: bool,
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
    max_bytes: u64,
    supervisor: &Supervisor,
    observer: &mut impl Observer,
) -> anyhow::Result<Finished> {
    let (name, mark) = (command.get_program().display().to_string(), format!("VERDICT_RUN_{}", random_word()?));
    let started = supervisor.start(command.stdin(Stdio::piped()).stdout(Stdio::piped()), mark);
    let (mut child, root) = started.with_context(|| format!("cannot start {name}"))?;
    let mut reader =
        Reader { limits: Limits { max_bytes, ..supervisor.limits }, output: Vec::new(), in_time: 0, observer };
    let ending = pipes::connect(&mut child, message).and_then(|pieces| reader.read(&mut child, &pieces, &root));
    // Ctrl-C reaches the command too, which may then exit before the supervisor has seen the signal.
    supervisor.obey_signal();
    let is_late = supervisor.has_timed_out() || reader.output.len() > reader.in_time;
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
        Ending::Exited(_) if is_late => Ending::TimedOut(reader.in_time),
        ending => ending,
    };
    Ok(Finished { output: reader.output, ending, is_out_of_time })
}

/// Runs a command that takes no input and is not shown. Also gives the start of its standard error.
pub fn collect(mut command: Command, max_bytes: u64, supervisor: &Supervisor) -> anyhow::Result<(Finished, String)> {
    let mut errors = Errors(Vec::new());
    command.stderr(Stdio::piped());
    let finished = run(command, Message::default(), max_bytes, supervisor, &mut errors)?;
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
