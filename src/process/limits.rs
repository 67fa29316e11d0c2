//! How long a run may take, and how much it may print.

use std::time::{Duration, Instant};

/// How often the clock, the signals and a command that holds its output open are checked.
pub const CHECK_EVERY: Duration = Duration::from_millis(50);
pub const CHECK_WHILE_ENDING: Duration = Duration::from_millis(20);
pub const TIME_TO_END: Duration = Duration::from_secs(2);
/// A process of another user, or one that is stuck in the kernel, may never go.
pub const TIME_TO_DIE: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Limits {
    pub max_bytes: u64,
    pub deadline: Option<Instant>,
}

impl Limits {
    pub fn is_past_deadline(self) -> bool {
        self.is_past_deadline_by(Duration::ZERO)
    }

    pub(super) fn is_past_deadline_by(self, margin: Duration) -> bool {
        let overrun = self.deadline.and_then(|deadline| Instant::now().checked_duration_since(deadline));
        overrun.is_some_and(|overrun| overrun >= margin)
    }
}
