//! Strict checks that do not repeat themselves.
//!
//! Trying a parse at each `{` is quadratic. But when a check fails, so would one at any bracket that was still open.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::check::Checker;
use super::error::{JsonError, JsonErrorKind};
use super::object::Object;
use crate::text::{byte_at, is_space, skip};

/// Calls come in the order of the text.
#[derive(Default)]
pub struct Prober {
    pub checker: Checker,
    /// The brackets that were open at a fault, each with that fault.
    doomed: BinaryHeap<Reverse<(usize, JsonError)>>,
}

impl Prober {
    /// The end of the value at `start`.
    pub fn check(&mut self, text: &str, start: usize) -> Result<usize, JsonError> {
        while let Some(&Reverse((bracket, error))) = self.doomed.peek().filter(|next| next.0.0 <= start) {
            if bracket == start {
                return Err(error);
            }
            self.doomed.pop();
        }
        self.checker.check(text, start).inspect_err(|&error| {
            let open = &self.checker.open[..];
            // The inner half of something too deep may be shallow enough by itself.
            let doomed = if error.kind == JsonErrorKind::TooDeep { &open[..open.len() / 2] } else { open };
            self.doomed.extend(doomed.iter().map(|&bracket| Reverse((bracket, error))));
        })
    }

    /// The object at the `{` at `start`.
    pub fn object<'a>(&mut self, text: &'a str, start: usize) -> Result<Object<'a>, JsonError> {
        let end = self.check(text, start)?;
        Ok(Object::checked(text[start..end].into(), &mut self.checker))
    }

    /// The same, if it is whole and has anything in it.
    pub fn filled_object<'a>(&mut self, text: &'a str, start: usize) -> Option<Object<'a>> {
        if byte_at(text, skip(text, start + 1, is_space)) != Some(b'"') {
            return None;
        }
        self.object(text, start).ok()
    }
}
