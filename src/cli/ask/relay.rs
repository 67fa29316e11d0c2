//! Passes the command's standard error on, line by line. It may echo the material, so it is escaped like all other output.

use crate::report::inert;
use crate::text::tail;

/// A longer line is broken, so that memory stays bounded.
const LONGEST_LINE: usize = 64 << 10;
const KEPT: usize = 1024;

#[derive(Default)]
pub struct Relay {
    /// The start of a line whose end has not come.
    pending: Vec<u8>,
    /// The end of what has been passed on.
    latest: String,
}

impl Relay {
    /// Gives the lines that `piece` completes.
    pub fn add(&mut self, piece: &[u8]) -> String {
        self.pending.extend(piece);
        let length = match memchr::memrchr(b'\n', &self.pending) {
            Some(newline) => newline + 1,
            // The last character may still lack some of its bytes.
            None if self.pending.len() > LONGEST_LINE => {
                let mut last_bytes = (self.pending.len() - 4..self.pending.len()).rev();
                last_bytes.find(|&at| self.pending[at] & 0xc0 != 0x80).unwrap_or(self.pending.len())
            }
            None => 0,
        };
        self.pass_on(length)
    }

    /// Gives a last line that had no line break, and the end of all that was said.
    pub fn finish(mut self) -> (String, String) {
        (self.pass_on(self.pending.len()), self.latest)
    }

    fn pass_on(&mut self, length: usize) -> String {
        let text = String::from_utf8_lossy(&self.pending[..length]).into_owned();
        self.pending.drain(..length);
        self.latest = tail(&format!("{}{}", self.latest, tail(&text, KEPT)), KEPT).to_owned();
        text.lines().map(|line| inert::line(line) + "\n").collect()
    }
}
