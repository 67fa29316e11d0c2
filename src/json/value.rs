//! A view of one checked JSON value.

use std::borrow::Cow;

use super::compact::tokens;
use super::outline::{Member, Outline, WIDE};
use super::string::{self, Str};
use crate::text::{is_space, run_length, trim_start};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Object,
    Array,
    String,
    Number,
    Boolean,
    Null,
}

impl Kind {
    pub fn description(self) -> &'static str {
        match self {
            Self::Object => "an object",
            Self::Array => "an array",
            Self::String => "a string",
            Self::Number => "a number",
            Self::Boolean => "a boolean",
            Self::Null => "null",
        }
    }
}

/// A key occurs twice in its object, with different values.
pub struct Duplicate;

#[derive(Clone, Copy)]
pub struct Value<'a> {
    bytes: &'a [u8],
    outline: Option<&'a Outline>,
}

impl<'a> Value<'a> {
    /// `bytes` must be exactly one checked value.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, outline: None }
    }

    pub fn outlined(bytes: &'a [u8], outline: &'a Outline) -> Self {
        Self { bytes, outline: Some(outline) }
    }

    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    pub fn kind(self) -> Kind {
        match self.bytes.first() {
            Some(b'{') => Kind::Object,
            Some(b'[') => Kind::Array,
            Some(b'"') => Kind::String,
            Some(b't' | b'f') => Kind::Boolean,
            Some(b'n') => Kind::Null,
            _ => Kind::Number,
        }
    }

    pub fn string(self) -> Option<Str<'a>> {
        (self.kind() == Kind::String).then(|| Str(&self.bytes[1..self.bytes.len() - 1]))
    }

    /// A string's text or another value's spelling, from no more than its first `bytes`.
    pub fn start(self, bytes: usize) -> Cow<'a, str> {
        match self.string() {
            Some(string) => string.start(bytes),
            None => String::from_utf8_lossy(&self.bytes[..self.bytes.len().min(bytes)]),
        }
    }

    /// Whether it has so many members that each look-up is slow.
    pub fn is_wide(self) -> bool {
        self.noted().len() >= WIDE
    }

    /// False only if no key is `name` in any letter case. It is much cheaper than a look-up.
    #[inline]
    pub fn may_have(self, name: &str) -> bool {
        self.outline.is_none_or(|outline| outline.may_have(name))
    }

    fn noted(self) -> &'a [Member] {
        self.outline.map_or(&[], Outline::members)
    }

    /// Empty unless this is an object.
    pub fn members(self) -> impl Iterator<Item = (Str<'a>, Value<'a>)> {
        let (bytes, mut at) = (self.bytes, 0);
        let noted = self.noted().iter().map(move |member| {
            let (key_end, value_end) = (member.key_end as usize, member.value_end as usize);
            let key = trim_start(&bytes[at..key_end - 1], |byte| byte != b'"');
            at = value_end;
            (Str(&key[1..]), Self::new(trim_start(&bytes[key_end..value_end], is_filler)))
        });
        let mut rest = self.children(Kind::Object, self.noted().last().map_or(1, |member| member.value_end as usize));
        noted.chain(std::iter::from_fn(move || Some((rest.next()?.string()?, rest.next()?))))
    }

    /// Empty unless this is an array.
    pub fn items(self) -> impl Iterator<Item = Value<'a>> {
        self.children(Kind::Array, 1)
    }

    pub fn get(self, key: &str) -> Result<Option<Value<'a>>, Duplicate> {
        if !self.may_have(key) {
            return Ok(None);
        }
        let mut found: Option<Value> = None;
        for (_, value) in self.members().filter(|(name, _)| name.is(key)) {
            // Comparing neighbours, not each with the first, keeps this linear.
            if found.replace(value).is_some_and(|earlier| !earlier.equals(value)) {
                return Err(Duplicate);
            }
        }
        Ok(found)
    }

    fn equals(self, other: Self) -> bool {
        match (self.string(), other.string()) {
            (Some(own), Some(other)) => own.text() == other.text(),
            _ => tokens(self.bytes).flatten().eq(tokens(other.bytes).flatten()),
        }
    }

    /// The values from `at` on, an object's keys among them.
    fn children(self, kind: Kind, mut at: usize) -> impl Iterator<Item = Value<'a>> {
        let inside = if self.kind() == kind { &self.bytes[..self.bytes.len() - 1] } else { &[] };
        std::iter::from_fn(move || {
            let start = at + run_length(inside.get(at..)?, is_filler);
            at = value_end(inside, start)?;
            Some(Self::new(&inside[start..at]))
        })
    }
}

/// What stands between keys and values.
fn is_filler(byte: u8) -> bool {
    is_space(byte) || byte == b',' || byte == b':'
}

#[inline]
fn value_end(text: &[u8], start: usize) -> Option<usize> {
    match text.get(start)? {
        b'"' => Some(string::end(text, start)),
        b'{' | b'[' => container_end(text, start),
        _ => Some(start + run_length(&text[start..], |byte| byte != b',' && !is_space(byte))),
    }
}

fn container_end(text: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 0_usize;
    loop {
        match text.get(at)? {
            b'"' => at = string::end(text, at) - 1,
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth == 1 => return Some(at + 1),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}
