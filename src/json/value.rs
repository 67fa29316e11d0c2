//! A view of one checked JSON value.

use std::borrow::Cow;

use super::check::Checker;
use super::string::{self, Str};
use crate::text::{byte_at, head, is_space, skip};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Object,
    Array,
    String,
    Number,
    Boolean,
    Null,
}

/// Exactly one checked value, as it is spelled.
#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a str);

impl<'a> Value<'a> {
    pub fn kind(self) -> Type {
        match byte_at(self.0, 0) {
            Some(b'{') => Type::Object,
            Some(b'[') => Type::Array,
            Some(b'"') => Type::String,
            Some(b't' | b'f') => Type::Boolean,
            Some(b'n') => Type::Null,
            _ => Type::Number,
        }
    }

    pub fn is_container(self) -> bool {
        matches!(self.kind(), Type::Object | Type::Array)
    }

    pub fn string(self) -> Option<Str<'a>> {
        (self.kind() == Type::String).then(|| Str(&self.0[1..self.0.len() - 1]))
    }

    /// A string's text, or another value's spelling without white space.
    pub fn text(self) -> Cow<'a, str> {
        match self.string() {
            Some(string) => string.text(),
            None if self.0.bytes().any(is_space) => tokens(self.0).collect::<String>().into(),
            None => self.0.into(),
        }
    }

    /// A string's text or another value's spelling, from no more than its first `bytes`.
    pub fn start(self, bytes: usize) -> Cow<'a, str> {
        self.string().map_or(head(self.0, bytes).into(), |string| string.start(bytes))
    }

    /// Empty unless this is an array.
    pub fn items(self) -> impl Iterator<Item = Value<'a>> {
        let array = if self.kind() == Type::Array { self.0 } else { "[]" };
        let (mut checker, mut at) = (Checker::default(), 1);
        std::iter::from_fn(move || {
            let start = skip(array, at, |byte| is_space(byte) || byte == b',');
            at = checker.check(array, start).ok()?;
            Some(Self(&array[start..at]))
        })
    }

    /// Whether it is `"..."`, or a list or an object that holds that and no other value.
    pub fn is_unfilled(self) -> bool {
        let (json, mut at, mut has_value) = (self.0, 0, false);
        loop {
            at = skip(json, at, |byte| is_space(byte) || b"[]{},:".contains(&byte));
            let Some((string, rest)) = string::split_quoted(&json[at..]) else { return has_value && at == json.len() };
            let is_key = rest.trim_ascii_start().starts_with(':');
            if !is_key && !string.is_unfilled() {
                return false;
            }
            (at, has_value) = (json.len() - rest.len(), has_value || !is_key);
        }
    }

    /// Reads the text once, however deep it is nested.
    pub fn keys_at_any_depth(self) -> impl Iterator<Item = Str<'a>> {
        let (json, mut at) = (self.0, 0);
        std::iter::from_fn(move || {
            loop {
                let start = at + memchr::memchr(b'"', &json.as_bytes()[at..])? + 1;
                at = string::end(json.as_bytes(), start, b'"').ok()?;
                if byte_at(json, skip(json, at, is_space)) == Some(b':') {
                    return Some(Str(&json[start..at - 1]));
                }
            }
        })
    }

    pub fn equals(self, other: Self) -> bool {
        match (self.string(), other.string()) {
            (Some(own), Some(other)) => own.text() == other.text(),
            _ => tokens(self.0).flat_map(str::bytes).eq(tokens(other.0).flat_map(str::bytes)),
        }
    }
}

/// The runs between the white space of `json`, a piece of a checked value that starts and ends outside its strings.
pub fn tokens(json: &str) -> impl Iterator<Item = &str> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at = skip(json, at, is_space);
        let start = at;
        while let Some(byte) = byte_at(json, at).filter(|&byte| !is_space(byte)) {
            at = if byte == b'"' { string::end(json.as_bytes(), at + 1, byte).unwrap_or(json.len()) } else { at + 1 };
        }
        (at > start).then(|| &json[start..at])
    })
}
