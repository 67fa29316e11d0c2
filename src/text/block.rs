//! Tests 64 bytes at once, for the searches that memchr cannot express: a range of bytes, or a byte and its neighbour.

pub use wide::u8x16 as Lanes;

pub const LANES: usize = 16;
pub const BLOCK: usize = 64;

#[inline(always)]
pub fn lanes(bytes: &[u8], at: usize) -> Lanes {
    Lanes::from_array(*bytes[at..].first_chunk().expect("the caller has checked the length"))
}

#[inline(always)]
pub fn equal(lanes: Lanes, byte: u8) -> Lanes {
    lanes.simd_eq(Lanes::splat(byte))
}

#[inline(always)]
pub fn at_most(lanes: Lanes, byte: u8) -> Lanes {
    lanes.min(Lanes::splat(byte)).simd_eq(lanes)
}

/// One bit for each byte of a block, the first lowest. `test` is given the offset of each group of lanes.
#[inline(always)]
pub fn mask(test: impl Fn(usize) -> Lanes) -> u64 {
    let part = |offset: usize| u64::from(test(offset).to_bitmask()) << offset;
    part(0) | part(LANES) | part(2 * LANES) | part(3 * LANES)
}
