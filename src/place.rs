//! A line and a column, worked out only when something is to be reported.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
    /// It counts in an answer that was unwrapped, not in the input.
    pub in_answer: bool,
}

impl Place {
    pub fn of(text: &str, offset: usize) -> Self {
        let before = &text.as_bytes()[..offset];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
        let starts_character = |byte: &&u8| **byte & 0xc0 != 0x80;
        Self {
            line: 1 + memchr::memchr_iter(b'\n', before).count(),
            column: 1 + before[line_start..].iter().filter(starts_character).count(),
            in_answer: false,
        }
    }
}
