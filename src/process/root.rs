//! What is kept of a command, so that all that it started can be found.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

/// A command that was started, as the root of a tree of processes.
pub struct Root {
    pub pid: u32,
    /// A variable in its environment, which shows whose an orphan is.
    #[cfg_attr(windows, expect(dead_code, reason = "Windows does not show a process's environment"))]
    pub mark: String,
    /// From then on its number may be another process's.
    pub has_exited: AtomicBool,
}

impl Root {
    pub fn is_running(&self) -> bool {
        !self.has_exited.load(SeqCst)
    }
}
