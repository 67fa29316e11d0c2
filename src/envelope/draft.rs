//! A text that arrives in pieces.

use std::borrow::Cow;
use std::collections::TryReserveError;

use crate::input::clean;
use crate::json::{Str, Type, Value};

/// It stays escaped, so a surrogate pair that is split between two pieces joins up.
#[derive(Clone, Default)]
pub struct Draft<'a> {
    spelling: Cow<'a, str>,
    /// It came as a parsed value, not as a string.
    is_json: bool,
}

impl<'a> Draft<'a> {
    pub fn of(value: Value<'a>) -> Self {
        Self {
            spelling: value.string().map_or(value.0, |string| string.0).into(),
            is_json: value.kind() != Type::String,
        }
    }

    pub fn append(&mut self, piece: &'a str) -> Result<(), TryReserveError> {
        // A streamed call opens with an empty object in place of its arguments.
        if !piece.is_empty() && (self.spelling.is_empty() || self.is_json) {
            *self = Self { spelling: piece.into(), is_json: false };
        } else if !piece.is_empty() {
            let spelling = self.spelling.to_mut();
            spelling.try_reserve(piece.len())?;
            spelling.push_str(piece);
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.spelling.is_empty()
    }

    pub fn is_blank(&self) -> bool {
        Str(&self.spelling).is_blank()
    }

    /// Compares without white space, as makers join pieces in different ways.
    pub fn ends_with(&self, other: &Self) -> bool {
        let (own, other) = (Str(&self.spelling).text(), Str(&other.spelling).text());
        let mut own = own.bytes().rev().filter(|byte| !byte.is_ascii_whitespace());
        other.bytes().rev().filter(|byte| !byte.is_ascii_whitespace()).all(|byte| own.next() == Some(byte))
    }

    pub fn into_text(self) -> Result<Cow<'a, str>, TryReserveError> {
        if self.is_json || !self.spelling.contains('\\') {
            return Ok(self.spelling);
        }
        Ok(clean(Str(&self.spelling).try_text()?.into_owned()).into())
    }
}
