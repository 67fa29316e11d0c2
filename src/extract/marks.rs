//! Finds the few bytes in prose at which anything can start.

use memchr::memchr3;

use crate::text::Window;

/// memchr searches for three bytes at a time, so there are two searches, and each remembers how far it got.
#[derive(Default)]
pub struct Marks {
    common: usize,
    rare: usize,
}

impl Marks {
    /// The first mark from `at` on, or the end of what has been read.
    #[inline]
    pub fn next(&mut self, window: &Window, at: usize) -> usize {
        let search = |from: usize, [first, second, third]: [u8; 3]| {
            let rest = window.rest(from);
            match rest.first() {
                Some(&byte) if byte == first || byte == second || byte == third => from,
                _ => from + memchr3(first, second, third, rest).unwrap_or(rest.len()),
            }
        };
        self.common = search(self.common.max(at), *b"{[:");
        self.rare = search(self.rare.max(at), *b"<`~");
        self.common.min(self.rare)
    }
}
