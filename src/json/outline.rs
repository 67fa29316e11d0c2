//! Where the members of an object end, noted while it is checked, so that a look-up need not pass over their values.

/// An object with more members than this is wide.
pub const NARROW: usize = 256;
/// Past those, the outline ends where it would outgrow this fraction of the text.
const MOST_OF_TEXT: usize = 8;

/// Offsets from the object's opening brace.
#[derive(Clone, Copy)]
pub struct Member {
    pub key_end: u32,
    pub value_end: u32,
}

/// The first members, with none left out between them.
#[derive(Default)]
pub struct Outline {
    members: Vec<Member>,
    has_ended: bool,
}

impl Outline {
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn clear(&mut self) {
        self.members.clear();
        self.has_ended = false;
    }

    #[inline]
    pub fn note(&mut self, key_end: usize, value_end: usize) {
        let room = NARROW + value_end / (MOST_OF_TEXT * size_of::<Member>());
        match (u32::try_from(key_end), u32::try_from(value_end)) {
            (Ok(key_end), Ok(value_end)) if !self.has_ended && self.members.len() < room => {
                self.members.push(Member { key_end, value_end });
            }
            _ => self.has_ended = true,
        }
    }
}
