//! Inline code, looked for only on the lines where it matters.

use std::ops::Range;

use crate::text::skip;

/// Callers ask about positions in rising order, which lets it read each line only once.
#[derive(Default)]
pub struct CodeSpans {
    read_to: usize,
    /// The content of the last one found.
    last: Range<usize>,
}

impl CodeSpans {
    /// The content of the code span that holds `at`.
    pub fn around(&mut self, text: &str, at: usize) -> Option<Range<usize>> {
        let bytes = text.as_bytes();
        if let Some(newline) = bytes.get(self.read_to..at).and_then(|unread| memchr::memrchr(b'\n', unread)) {
            self.read_to += newline + 1;
        }
        while self.read_to < at {
            let Some(gap) = memchr::memchr(b'`', &bytes[self.read_to..at]) else {
                self.read_to = at;
                break;
            };
            let opener = self.read_to + gap;
            self.read_to = skip(text, opener, |byte| byte == b'`');
            let length = self.read_to - opener;
            // Three make a fence.
            if let Some(closer) = (length < 3).then(|| closing_run(text, self.read_to, length)).flatten() {
                (self.last, self.read_to) = (self.read_to..closer, closer + length);
            }
        }
        self.last.contains(&at).then(|| self.last.clone())
    }
}

fn closing_run(text: &str, mut at: usize, length: usize) -> Option<usize> {
    loop {
        let start = at + memchr::memchr2(b'`', b'\n', &text.as_bytes()[at..])?;
        at = skip(text, start, |byte| byte == b'`');
        if at == start || at - start == length {
            return (at > start).then_some(start);
        }
    }
}
