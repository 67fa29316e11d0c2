//! Finds the few bytes in prose at which anything can start.
//!
//! Code is full of brackets, colons and backticks, and stopping at each costs a mispredicted branch. So each is judged by
//! its neighbours, through tables. This only saves time: the scan would make nothing of a byte that is passed over here.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::{LIST_KEYS, Rules, reasoning};
use crate::text::block::{BLOCK, LANES, block, lanes};
use crate::text::{Window, is_name_byte};

/// A block, with enough text on each side to judge its first and its last byte.
const BEFORE: usize = 2;
const SURROUNDED: usize = BEFORE + BLOCK + LANES;

const BATCH: usize = 64 * BLOCK;
const USUAL_MOST_IN_BLOCK: usize = 4;

/// The bytes allowed at one position of a pattern; empty allows any.
type Allowed<'a> = &'a [u8];
const ANY: Allowed = b"";

/// Patterns of four bytes: the two before a mark, the mark, and the next that is not white space.
struct Sieve {
    /// For each position and byte, one bit for every pattern that allows it.
    allowed: [[u16; 256]; 4],
    patterns: u32,
}

impl Sieve {
    #[cold]
    fn new(rules: &Rules) -> Box<Self> {
        let mut sieve = Box::new(Self { allowed: [[0; 256]; 4], patterns: 0 });
        // White space stands for more of it than was looked through.
        sieve.add([ANY, ANY, b"{", if rules.repair { ANY } else { b"\"'/# \t\n" }]);
        sieve.add([ANY, ANY, b"[", b"{ \t\n"]);
        let not_a_name: Vec<u8> = (0..=u8::MAX).filter(|&byte| !is_name_byte(byte)).collect();
        sieve.add([ANY, &not_a_name, b"[", b"\"[-0123456789tfn"]);
        let tag_starts: Vec<u8> = reasoning::NAMES.iter().map(|name| name.as_bytes()[0]).chain([b'/']).collect();
        sieve.add([ANY, ANY, b"<", if rules.tag.is_some() { ANY } else { &tag_starts }]);
        sieve.add([ANY, ANY, b"`~", ANY]);
        sieve.add([ANY, b"\"'*_` \t\n", b":", ANY]);
        let field = rules.field.iter().map(|field| field.last_key());
        let findings = LIST_KEYS.into_iter().chain(["severity"]).filter(|_| rules.reads_findings);
        for key in field.chain(rules.line_key.as_deref()).chain(findings) {
            let from_end = |index: usize| key.len().checked_sub(index).map_or(ANY, |at| &key.as_bytes()[at..=at]);
            sieve.add([from_end(2), from_end(1), b":", ANY]);
        }
        sieve
    }

    /// Letters match in either case.
    fn add(&mut self, pattern: [Allowed; 4]) {
        let bit = 1 << self.patterns;
        self.patterns += 1;
        for (position, bytes) in pattern.into_iter().enumerate() {
            if bytes.is_empty() {
                self.allowed[position].iter_mut().for_each(|patterns| *patterns |= bit);
            }
            for byte in bytes.iter().flat_map(|byte| [byte.to_ascii_lowercase(), byte.to_ascii_uppercase()]) {
                self.allowed[position][usize::from(byte)] |= bit;
            }
        }
    }

    /// `text` starts `BEFORE` bytes before the mark.
    #[inline(always)]
    fn keeps(&self, simd: impl Simd, text: &[u8]) -> bool {
        let text = &text[..=BEFORE + LANES];
        let spaces = lanes(simd, text, BEFORE + 1).simd_le(b' ').to_bitmask().trailing_ones() as usize;
        let bytes = [text[0], text[1], text[BEFORE], text[BEFORE + 1 + spaces.min(LANES - 1)]];
        let allowing = |position: usize| self.allowed[position][usize::from(bytes[position])];
        allowing(0) & allowing(1) & allowing(2) & allowing(3) != 0
    }
}

/// The marks of one batch of blocks.
#[derive(Default)]
pub struct Marks {
    sieve: Option<Box<Sieve>>,
    /// Offsets from `start`. Those in `ahead` are marks that the scan has not passed.
    offsets: Vec<u16>,
    ahead: Range<usize>,
    start: usize,
    end: usize,
}

impl Marks {
    /// The first position from `at` on that may be a mark. It is at most the end of what has been read.
    #[inline(always)]
    pub fn next(&mut self, window: &Window, rules: &Rules, mut at: usize) -> usize {
        loop {
            let ahead = &self.offsets[self.ahead.clone()];
            if let Some(passed) = ahead.iter().position(|&offset| self.start + usize::from(offset) >= at) {
                self.ahead.start += passed;
                return self.start + usize::from(ahead[passed]);
            }
            at = at.max(self.end);
            if !self.refill(window.rest(at - BEFORE), rules, at) {
                return at;
            }
        }
    }

    /// False if `text` is too short for a block.
    #[inline(never)]
    fn refill(&mut self, text: &[u8], rules: &Rules, start: usize) -> bool {
        if text.len() < SURROUNDED {
            return false;
        }
        let batch = &text[..text.len().min(BATCH + SURROUNDED - BLOCK)];
        dispatch!(Level::new(), simd => self.read_batch(simd, batch, rules, start));
        true
    }

    /// Two flat loops. Each writes every offset and only then decides whether to keep it, which needs no branch.
    #[inline(always)]
    fn read_batch(&mut self, simd: impl Simd, text: &[u8], rules: &Rules, start: usize) {
        let sieve = self.sieve.get_or_insert_with(|| Sieve::new(rules));
        self.offsets.resize(BATCH + 1, 0);
        let offsets = &mut self.offsets[..];
        let (mut length, mut count) = (0, 0);
        while let Some(block) = text[length..].first_chunk() {
            let mut bits = punctuation(simd, block);
            loop {
                for _ in 0..USUAL_MOST_IN_BLOCK {
                    offsets[count] = length as u16 + bits.trailing_zeros() as u16;
                    count += usize::from(bits != 0);
                    bits &= bits.wrapping_sub(1);
                }
                if bits == 0 {
                    break;
                }
            }
            length += BLOCK;
        }
        let mut kept = 0;
        for index in 0..count {
            offsets[kept] = offsets[index];
            kept += usize::from(sieve.keeps(simd, &text[usize::from(offsets[index])..]));
        }
        (self.ahead, self.start, self.end) = (0..kept, start, start + length);
    }
}

#[inline(always)]
fn punctuation(simd: impl Simd, text: &[u8; SURROUNDED]) -> u64 {
    let (byte, next, third) = (block(simd, text, BEFORE), block(simd, text, BEFORE + 1), block(simd, text, BEFORE + 2));
    let is_doubled = byte.simd_eq(next);
    let fence = (byte.simd_eq(b'`') | byte.simd_eq(b'~')) & is_doubled & byte.simd_eq(third);
    let bracket = (byte | 0x20).simd_eq(b'{');
    (bracket | (byte.simd_eq(b':') & !is_doubled) | byte.simd_eq(b'<') | fence).to_bitmask()
}
