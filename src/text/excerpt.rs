//! Text that outlives the window it was read in.

use std::ops::{Deref, Range};
use std::rc::Rc;

/// Below this a copy is cheaper than keeping the whole buffer alive.
const WORTH_SHARING: usize = 256 << 10;

#[derive(Clone, Default)]
pub struct Excerpt {
    buffer: Rc<Vec<u8>>,
    range: Range<usize>,
}

impl Excerpt {
    /// Keeps `part`, a slice of `buffer`, without copying it if it is large.
    pub fn of(buffer: &Rc<Vec<u8>>, part: &[u8]) -> Self {
        if part.len() < WORTH_SHARING {
            return part.to_vec().into();
        }
        let start = part.as_ptr().addr() - buffer.as_ptr().addr();
        Self { buffer: Rc::clone(buffer), range: start..start + part.len() }
    }

    pub fn extend(&mut self, more: &[u8]) {
        if self.range.end < self.buffer.len() || Rc::strong_count(&self.buffer) > 1 {
            *self = std::mem::take(self).into_vec().into();
        }
        Rc::make_mut(&mut self.buffer).extend_from_slice(more);
        self.range.end += more.len();
    }

    /// Reuses the buffer if nothing else holds it.
    pub fn into_vec(self) -> Vec<u8> {
        match Rc::try_unwrap(self.buffer) {
            Ok(mut bytes) => {
                bytes.truncate(self.range.end);
                bytes.drain(..self.range.start);
                bytes
            }
            Err(shared) => shared[self.range].to_vec(),
        }
    }
}

impl From<Vec<u8>> for Excerpt {
    fn from(bytes: Vec<u8>) -> Self {
        Self { range: 0..bytes.len(), buffer: Rc::new(bytes) }
    }
}

impl Deref for Excerpt {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.buffer[self.range.clone()]
    }
}
