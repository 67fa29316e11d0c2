//! The line on a terminal that shows that the agent is at work.

use std::ffi::OsStr;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::report::inert;

const REDRAW_EVERY: Duration = Duration::from_millis(250);
const NAME_CHARACTERS: usize = 30;
const ERASE_TO_END: &str = "\x1b[K";
/// Saves the cursor, and turns off wrapping.
const BEFORE: &str = "\x1b7\x1b[?7l";
const AFTER: &str = "\r\x1b[?7h\x1b8";

pub struct Progress {
    agent: String,
    /// Of all runs together.
    pub output_length: usize,
    start: Instant,
    drawn_at: Option<Instant>,
}

impl Progress {
    pub fn new(program: &OsStr, parts: usize) -> Self {
        let name = Path::new(program).file_name().unwrap_or(program).to_string_lossy();
        let parts = if parts > 1 { format!(" about {parts} parts") } else { String::new() };
        Self {
            agent: inert::excerpt(&name, NAME_CHARACTERS) + &parts,
            output_length: 0,
            start: Instant::now(),
            drawn_at: None,
        }
    }

    /// The command shares the terminal. So the line is drawn after the cursor, which is put back, and no prompt is overwritten.
    pub fn update(&mut self) -> Option<String> {
        if self.drawn_at.is_some_and(|time| time.elapsed() < REDRAW_EVERY) {
            return None;
        }
        self.drawn_at = Some(Instant::now());
        let time = humantime::format_duration(Duration::from_secs(self.start.elapsed().as_secs()));
        Some(format!("{BEFORE}asking {}: {time}, {}{ERASE_TO_END}{AFTER}", self.agent, size(self.output_length)))
    }

    pub fn erase(&mut self) -> &'static str {
        if self.drawn_at.take().is_some() { ERASE_TO_END } else { "" }
    }
}

fn size(bytes: usize) -> String {
    if bytes < 10 << 10 { format!("{bytes} B") } else { format!("{} KiB", bytes >> 10) }
}
