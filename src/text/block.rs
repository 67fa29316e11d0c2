//! Tests 64 bytes at once, for the searches that memchr cannot express: a range of bytes, or a byte and its neighbour.

use fearless_simd::{Simd, SimdBase, u8x16, u8x64};

pub const LANES: usize = 16;
pub const BLOCK: usize = 64;

#[inline(always)]
pub fn lanes<S: Simd>(simd: S, bytes: &[u8], at: usize) -> u8x16<S> {
    u8x16::from_slice(simd, &bytes[at..at + LANES])
}

#[inline(always)]
pub fn block<S: Simd>(simd: S, bytes: &[u8], at: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &bytes[at..at + BLOCK])
}
