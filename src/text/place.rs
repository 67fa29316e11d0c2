//! Lines and columns, counted as the text goes by.

use std::fmt;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::block::{BLOCK, block};

#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Bytes of clean text before this place. An unwrapped answer carries on from the end of its envelope.
    pub offset: usize,
    line: usize,
    column: usize,
    in_answer: bool,
}

impl Place {
    pub const START: Self = Self { offset: 0, line: 1, column: 1, in_answer: false };

    pub fn start_of_answer(offset: usize) -> Self {
        Self { offset, in_answer: true, ..Self::START }
    }

    /// For a list that has already said which text it is about.
    pub fn short(self) -> Self {
        Self { in_answer: false, ..self }
    }

    /// The place that follows `text`, which starts here.
    pub fn after(self, text: &[u8]) -> Self {
        let offset = self.offset + text.len();
        match memchr::memrchr(b'\n', text) {
            None => Self { offset, column: self.column + count_characters(text), ..self },
            Some(last) => Self {
                offset,
                line: self.line + 1 + dispatch!(Level::new(), simd => count_lines(simd, &text[..last])),
                column: 1 + count_characters(&text[last + 1..]),
                ..self
            },
        }
    }
}

#[inline(always)]
fn count_lines(simd: impl Simd, text: &[u8]) -> usize {
    let mut lines = 0;
    for chunk in text.as_chunks::<BLOCK>().0 {
        lines += block(simd, chunk, 0).simd_eq(b'\n').to_bitmask().count_ones() as usize;
    }
    // The last whole block, less what was counted, spares a loop over the odd bytes.
    let odd = text.len() % BLOCK;
    lines
        + match text.last_chunk::<BLOCK>() {
            Some(chunk) => {
                (block(simd, chunk, 0).simd_eq(b'\n').to_bitmask() & !(u64::MAX >> odd)).count_ones() as usize
            }
            None => text.iter().filter(|&&byte| byte == b'\n').count(),
        }
}

/// Byte-sized sums over whole blocks let the compiler use vector instructions.
fn count_characters(text: &[u8]) -> usize {
    let sum = |block: &[u8]| usize::from(block.iter().map(|&byte| u8::from(byte & 0xc0 != 0x80)).sum::<u8>());
    let (blocks, rest) = text.as_chunks::<128>();
    blocks.iter().map(|block| sum(block)).sum::<usize>() + sum(rest)
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scope = if self.in_answer { " of the answer" } else { "" };
        write!(formatter, "line {}, column {}{scope}", self.line, self.column)
    }
}
