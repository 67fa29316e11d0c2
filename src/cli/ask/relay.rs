//! Passes the command's standard error on, line by line. It may echo the material or a key, so it is escaped and masked
//! like all other output.

use crate::invisible::without_spinner;
use crate::report::inert;
use crate::report::secrets::{Masker, place_to_break};

/// A longer line is broken, so that memory stays bounded.
const LONGEST_LINE: usize = 64 << 10;

#[derive(Default)]
pub struct Relay {
    /// The start of a line whose end has not come.
    pending: Vec<u8>,
    masker: Masker,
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

    /// Gives a last line that had no line break.
    pub fn finish(mut self) -> String {
        let rest = self.take(self.pending.len());
        self.pass_on(&rest)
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
        self.masker.mask(&text).lines().map(|line| inert::line(line) + "\n").collect()
    }
}
