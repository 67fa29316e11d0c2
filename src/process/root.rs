//! What is kept of a command, so that all that it started can be found.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

/// A command that was started, as the root of a tree of processes.
pub struct Root {
    #[cfg(unix)]
    pub pid: u32,
    /// A variable in its environment, which shows whose an orphan is.
    #[cfg(unix)]
    pub mark: String,
    #[cfg(windows)]
    pub job: super::job::Job,
    /// From then on its number may be another process's.
    pub has_exited: AtomicBool,
}

impl Root {
    pub fn is_running(&self) -> bool {
        !self.has_exited.load(SeqCst)
    }
}
