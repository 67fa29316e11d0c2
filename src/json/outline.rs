//! Where the members of an object end, noted while it is checked, so that a look-up need not pass over their values.

/// An object with at least this many members is wide.
pub const WIDE: usize = 256;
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
    /// Of the key whose value is being checked.
    key_end: usize,
    /// One bit for the first letter of every key, noted or not. Other bytes share these bits.
    initials: u32,
}

fn initial_bit(byte: u8) -> u32 {
    1 << (byte % 32)
}

impl Outline {
    /// False only if no key is `name` in any letter case.
    #[inline]
    pub fn may_have(&self, name: &str) -> bool {
        let first = name.bytes().next().filter(u8::is_ascii);
        first.is_none_or(|first| self.initials & (initial_bit(first) | initial_bit(b'\\')) != 0)
    }

    pub fn note_key(&mut self, first: u8, end: usize) {
        self.initials |= initial_bit(first);
        self.key_end = end;
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn clear(&mut self) {
        self.members.clear();
        (self.has_ended, self.initials) = (false, 0);
    }

    #[inline]
    pub fn note_value(&mut self, value_end: usize) {
        let room = WIDE + value_end / (MOST_OF_TEXT * size_of::<Member>());
        match (u32::try_from(self.key_end), u32::try_from(value_end)) {
            (Ok(key_end), Ok(value_end)) if !self.has_ended && self.members.len() < room => {
                self.members.push(Member { key_end, value_end });
            }
            _ => self.has_ended = true,
        }
    }
}
