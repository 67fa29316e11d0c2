//! Where one of an object's keys starts, with enough of its shape to rule out most names without reading it.

/// A key with an escape in it could be any name.
const ESCAPED: u8 = 0x1f;

/// The shape is in the lowest byte, and the start in the others.
#[derive(Clone, Copy)]
pub struct Key(u64);

impl Key {
    pub fn new(start: usize, spelling: &[u8]) -> Self {
        Self((start as u64) << 8 | u64::from(if spelling.contains(&b'\\') { ESCAPED } else { shape(spelling) }))
    }

    pub fn start(self) -> usize {
        (self.0 >> 8) as usize
    }

    pub fn may_have(self, shape: u8) -> bool {
        self.0 as u8 == shape || self.0 as u8 == ESCAPED
    }
}

/// One byte made from the first letter, in any case, and the length. Names that are equal have the same shape.
pub fn shape(name: &[u8]) -> u8 {
    (name.first().unwrap_or(&0) & 0x1f) | (name.len() as u8) << 5
}
