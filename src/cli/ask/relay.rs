//! Passes the command's standard error on, line by line. It may echo the material or a key, so it is escaped and masked
//! like all other output.

use crate::invisible;
use crate::report::inert;
use crate::report::secrets::{Masker, place_to_break};
use crate::text::tail;

/// A longer line is broken, so that memory stays bounded.
const LONGEST_LINE: usize = 64 << 10;
const KEPT: usize = 1024;
/// What tells a terminal that a frame of an animation starts, and that it ends.
const FRAME: (&str, &str) = ("\x1b[?2026h", "\x1b[?2026l");

#[derive(Default)]
pub struct Relay {
    /// The start of a line whose end has not come.
    pending: Vec<u8>,
    masker: Masker,
    /// The end of what has been passed on.
    latest: String,
}

impl Relay {
    /// Gives the lines that `piece` completes.
    pub fn add(&mut self, piece: &[u8]) -> String {
        self.pending.extend(piece);
        match memchr::memrchr(b'\n', &self.pending) {
            Some(newline) => {
                let lines = self.take(newline + 1);
                self.pass_on(&lines)
            }
            None if self.pending.len() > LONGEST_LINE => self.break_line(),
            None => String::new(),
        }
    }

    /// Gives a last line that had no line break, and the end of all that was said.
    pub fn finish(mut self) -> (String, String) {
        let rest = self.take(self.pending.len());
        (self.pass_on(&rest), self.latest)
    }

    fn break_line(&mut self) -> String {
        // The last character may still lack some of its bytes.
        let mut last_bytes = (self.pending.len() - 4..self.pending.len()).rev();
        let text = self.take(last_bytes.find(|&at| self.pending[at] & 0xc0 != 0x80).unwrap_or(self.pending.len()));
        let (line, rest) = text.split_at(place_to_break(&text));
        self.pending.splice(..0, rest.bytes());
        self.pass_on(line)
    }

    fn take(&mut self, length: usize) -> String {
        String::from_utf8_lossy(self.pending.drain(..length).as_slice()).into_owned()
    }

    fn pass_on(&mut self, text: &str) -> String {
        let text: String = text.split_inclusive('\n').map(without_spinner).collect();
        let text = self.masker.mask(&text);
        self.latest = tail(&format!("{}{}", self.latest, tail(&text, KEPT)), KEPT).to_owned();
        text.lines().map(|line| inert::line(line) + "\n").collect()
    }
}

/// Ollama draws its spinner even into a pipe. Once escaped, each second of it would fill ten lines of the screen.
fn without_spinner(line: &str) -> String {
    let Some((before, frames)) = line.split_once(FRAME.0) else { return line.to_owned() };
    let after = frames.rsplit_once(FRAME.1).map_or(frames, |(_, after)| after);
    format!("{before}{}", invisible::strip_start(after))
}
