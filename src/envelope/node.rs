//! A forgiving way into a record: a missing key gives an absent node, not an error.

use std::borrow::Cow;
use std::cell::Cell;

use crate::extract::Found;
use crate::json::{Duplicate, Kind, Value};
use crate::text::Excerpt;

/// More than any type name or reason that is shown needs.
const LONGEST_TEXT: usize = 2048;

pub struct Record<'a> {
    found: &'a Found<'a>,
    /// Set when a key that was read has two different values.
    pub is_ambiguous: Cell<bool>,
}

impl<'a> Record<'a> {
    pub fn new(found: &'a Found<'a>) -> Self {
        Self { found, is_ambiguous: Cell::new(false) }
    }

    pub fn root(&self) -> Node<'_> {
        Node { value: Some(self.found.object), record: self }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    value: Option<Value<'a>>,
    record: &'a Record<'a>,
}

impl<'a> Node<'a> {
    pub fn get(self, key: &str) -> Self {
        let value = self.value.and_then(|object| {
            object.get(key).unwrap_or_else(|Duplicate| {
                self.record.is_ambiguous.set(true);
                object.members().find(|(name, _)| name.is(key)).map(|(_, value)| value)
            })
        });
        Self { value, ..self }
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        self.value.into_iter().flat_map(Value::items).map(move |item| Self { value: Some(item), ..self })
    }

    pub fn first(self) -> Self {
        self.items().next().unwrap_or(Self { value: None, ..self })
    }

    pub fn keys(self) -> usize {
        self.value.map_or(0, |object| object.members().count())
    }

    pub fn has_key(self, key: &str) -> bool {
        self.get(key).value.is_some()
    }

    /// Neither absent nor null.
    pub fn is_set(self) -> bool {
        self.value.is_some_and(|value| value.kind() != Kind::Null)
    }

    pub fn is(self, kind: Kind) -> bool {
        self.value.is_some_and(|value| value.kind() == kind)
    }

    pub fn is_true(self) -> bool {
        self.value.is_some_and(|value| value.bytes() == b"true")
    }

    pub fn has_text(self) -> bool {
        self.value.and_then(Value::string).is_some_and(|string| !string.is_blank())
    }

    /// The start of a string, or of another value's spelling; empty if absent or null.
    pub fn text(self) -> Cow<'a, str> {
        self.value.filter(|_| self.is_set()).map_or(Cow::Borrowed(""), |value| value.start(LONGEST_TEXT))
    }

    /// The words of an error, wherever its maker puts them.
    pub fn reason(self) -> Cow<'a, str> {
        let places = [self.get("message"), self.get("data").get("message"), self.get("name"), self.get("type"), self];
        places.into_iter().find(|place| place.is_set()).map_or(Cow::Borrowed(""), Self::text)
    }

    /// A string's spelling, still escaped.
    pub fn spelling(self) -> Option<&'a [u8]> {
        self.value?.string().map(|string| string.0)
    }

    pub fn json(self) -> Option<&'a [u8]> {
        self.value.map(Value::bytes)
    }

    pub fn keep(self, part: &[u8]) -> Excerpt {
        self.record.found.keep(part)
    }
}
