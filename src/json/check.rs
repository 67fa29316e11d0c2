//! Checks that a value is strict JSON, and finds its end.

use super::error::{JsonError, JsonErrorKind};
use super::key::Key;
use super::{number, string};
use crate::text::is_space;

const MAX_DEPTH: usize = 128;

/// Reusable, so that many small values cost no allocation each.
#[derive(Default)]
pub struct Checker {
    /// The brackets that are open, outermost first. After a failed check, those that were open at the fault.
    pub open: Vec<usize>,
    /// Where each key of the value checked last starts, from the start of that value.
    pub keys: Vec<Key>,
    /// The first object with anything in it that the last check entered.
    pub first_object: Option<usize>,
}

impl Checker {
    /// The end of the value at `start`.
    pub fn check(&mut self, text: &str, start: usize) -> Result<usize, JsonError> {
        self.open.clear();
        self.keys.clear();
        self.first_object = None;
        let (text, mut at) = (text.as_bytes(), start);
        loop {
            at = self.value(text, at)?;
            loop {
                let Some(&bracket) = self.open.last() else { return Ok(at) };
                let (next, byte) = next_token(text, at)?;
                at = next + 1;
                if byte == b',' {
                    at = if text[bracket] == b'{' { self.key(text, at)? } else { at };
                    break;
                } else if byte != closer(text[bracket]) {
                    return Err(JsonErrorKind::Syntax.at(next));
                }
                self.open.pop();
            }
        }
    }

    /// Enters brackets until it has passed a value with nothing inside it.
    #[inline(always)]
    fn value(&mut self, text: &[u8], mut at: usize) -> Result<usize, JsonError> {
        loop {
            let (start, byte) = next_token(text, at)?;
            match byte {
                b'"' => return string::end(text, start + 1, b'"'),
                b't' => return literal(b"true", text, start),
                b'f' => return literal(b"false", text, start),
                b'n' => return literal(b"null", text, start),
                b'{' | b'[' if self.open.len() == MAX_DEPTH => return Err(JsonErrorKind::TooDeep.at(start)),
                b'{' | b'[' => {}
                _ => return number::check(text, start),
            }
            let (inside, first) = next_token(text, start + 1)?;
            if first == closer(byte) {
                return Ok(inside + 1);
            }
            self.open.push(start);
            at = inside;
            if byte == b'{' {
                self.first_object.get_or_insert(start);
                at = self.key(text, inside)?;
            }
        }
    }

    /// Passes a key and its colon.
    #[inline(always)]
    fn key(&mut self, text: &[u8], at: usize) -> Result<usize, JsonError> {
        let inside = past(b'"', text, at)?;
        let end = string::end(text, inside, b'"')?;
        if let [object] = self.open[..] {
            self.keys.try_reserve(1).map_err(|_| JsonErrorKind::NoMemory.at(at))?;
            self.keys.push(Key::new(inside - object, &text[inside..end - 1]));
        }
        past(b':', text, end)
    }
}

pub fn closer(opener: u8) -> u8 {
    if opener == b'{' { b'}' } else { b']' }
}

#[inline(always)]
fn next_token(text: &[u8], mut at: usize) -> Result<(usize, u8), JsonError> {
    loop {
        match text.get(at) {
            Some(&byte) if byte > b' ' || !is_space(byte) => return Ok((at, byte)),
            Some(_) => at += 1,
            None => return Err(JsonErrorKind::Cut.at(at)),
        }
    }
}

#[inline(always)]
fn past(wanted: u8, text: &[u8], at: usize) -> Result<usize, JsonError> {
    let (at, byte) = next_token(text, at)?;
    if byte == wanted { Ok(at + 1) } else { Err(JsonErrorKind::Syntax.at(at)) }
}

#[inline(always)]
fn literal(word: &[u8], text: &[u8], at: usize) -> Result<usize, JsonError> {
    match &text[at..] {
        rest if rest.starts_with(word) => Ok(at + word.len()),
        rest if word.starts_with(rest) => Err(JsonErrorKind::Cut.at(at)),
        _ => Err(JsonErrorKind::Syntax.at(at)),
    }
}
