//! JSON strings: checking, skipping and unescaping.

use std::borrow::Cow;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::{Fault, Problem};
use crate::text::block::{BLOCK, LANES, block, lanes};
use crate::text::run_length;

/// The longest spelling of one byte: `\u0041`.
pub const LONGEST_ESCAPE: usize = 6;

/// What stands between a string's quotes, still escaped.
#[derive(Clone, Copy)]
pub struct Str<'a>(pub &'a [u8]);

impl<'a> Str<'a> {
    pub fn text(self) -> Cow<'a, str> {
        if !self.0.contains(&b'\\') {
            return str::from_utf8(self.0).map_or_else(|_| String::from_utf8_lossy(self.0), Cow::Borrowed);
        }
        let mut bytes = self.0.to_vec();
        unescape(&mut bytes);
        Cow::Owned(
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
        )
    }

    /// No more than the first `bytes` of the spelling, for a message.
    pub fn start(self, bytes: usize) -> Cow<'a, str> {
        Self(&self.0[..self.0.len().min(bytes)]).text()
    }

    #[inline]
    pub fn is(self, name: &str) -> bool {
        self.may_be(name) && self.text() == name
    }

    #[inline]
    pub fn is_in_any_case(self, name: &str) -> bool {
        self.may_be(name) && self.text().eq_ignore_ascii_case(name)
    }

    pub fn is_blank(self) -> bool {
        !self.0.first().is_some_and(u8::is_ascii_alphanumeric) && self.text().trim().is_empty()
    }

    /// Rules out most keys without unescaping them.
    #[inline]
    fn may_be(self, name: &str) -> bool {
        let starts_alike = match (self.0.first(), name.as_bytes().first()) {
            (Some(own), Some(wanted)) => *own == b'\\' || own.eq_ignore_ascii_case(wanted),
            _ => true,
        };
        starts_alike && (name.len()..=name.len() * LONGEST_ESCAPE).contains(&self.0.len())
    }
}

/// Checks a string from `at`, somewhere inside it. Returns the position after its closing quote.
/// A cut is placed where checking can carry on.
#[inline(always)]
pub fn check_rest(text: &[u8], mut at: usize) -> Result<usize, Fault> {
    loop {
        at = skip_ordinary(text, at);
        match text.get(at) {
            Some(b'"') => return Ok(at + 1),
            Some(b'\\') => at += escape_length(&text[at..]).map_err(|problem| problem.at(at))?,
            Some(_) => return Err(Problem::Syntax.at(at)),
            None => return Err(Problem::Cut.at(at)),
        }
    }
}

/// The position after the checked string whose opening quote is at `start`.
#[inline]
pub fn end(text: &[u8], start: usize) -> usize {
    check_rest(text, start + 1).unwrap_or(text.len())
}

/// The length of the escape that starts `text`.
#[inline(always)]
pub fn escape_length(text: &[u8]) -> Result<usize, Problem> {
    match text {
        [_, b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => Ok(2),
        [_, b'u', digits @ ..] if digits.iter().take(4).all(u8::is_ascii_hexdigit) => {
            if digits.len() >= 4 {
                Ok(LONGEST_ESCAPE)
            } else {
                Err(Problem::Cut)
            }
        }
        [_] => Err(Problem::Cut),
        _ => Err(Problem::Syntax),
    }
}

/// Finds the next quote, control character or backslash that needs a closer look.
#[inline(always)]
fn skip_ordinary(text: &[u8], mut at: usize) -> usize {
    // Most strings end within one group of lanes, which needs no look at what the processor can do.
    if let Some(group) = text[at..].first_chunk::<LANES>() {
        let found = dispatch!(Level::baseline(), simd => {
            let bytes = lanes(simd, group, 0);
            (bytes.simd_eq(b'"') | bytes.simd_eq(b'\\') | bytes.simd_le(0x1f)).to_bitmask()
        });
        if found != 0 {
            return at + found.trailing_zeros() as usize;
        }
        at += LANES;
    }
    skip_long(text, at)
}

#[inline(never)]
fn skip_long(text: &[u8], at: usize) -> usize {
    dispatch!(Level::new(), simd => skip_blocks(simd, text, at))
}

/// Passes over `\n`, `\t` and `\"` too: logs have one on every line, and stopping for each would triple the time.
#[inline(always)]
fn skip_blocks(simd: impl Simd, text: &[u8], mut at: usize) -> usize {
    while let Some(chunk) = text[at..].first_chunk::<{ BLOCK + 1 }>() {
        let (byte, next) = (block(simd, chunk, 0), block(simd, chunk, 1));
        let is_common_escape = next.simd_eq(b'n') | next.simd_eq(b't') | next.simd_eq(b'"');
        let is_backslash = byte.simd_eq(b'\\');
        let stops = (byte.simd_eq(b'"') | byte.simd_le(0x1f) | (is_backslash & !is_common_escape)).to_bitmask();
        // Before the first stop every backslash starts a common escape, as `\\` is itself a stop.
        let backslashes = is_backslash.to_bitmask();
        match stops & !(backslashes << 1) {
            0 => at += BLOCK + (backslashes >> (BLOCK - 1)) as usize,
            found => return at + found.trailing_zeros() as usize,
        }
    }
    at + run_length(&text[at..], |byte| byte >= b' ' && byte != b'"' && byte != b'\\')
}

/// Unescapes in place, which never needs more room. An invalid escape keeps its backslash.
pub fn unescape(bytes: &mut Vec<u8>) {
    let (mut read, mut write) = (0, 0);
    loop {
        let plain = memchr::memchr(b'\\', &bytes[read..]).unwrap_or(bytes.len() - read);
        bytes.copy_within(read..read + plain, write);
        read += plain;
        write += plain;
        if read == bytes.len() {
            return bytes.truncate(write);
        }
        let (letter, length) = read_escape(&bytes[read..]);
        write += letter.unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut bytes[write..]).len();
        read += length;
    }
}

/// The character that the escape at the start of `text` stands for, or none for a lone surrogate, and its length.
pub fn read_escape(text: &[u8]) -> (Option<char>, usize) {
    if let Some(unit) = code_unit(text) {
        let units = std::iter::once(unit).chain(code_unit(&text[LONGEST_ESCAPE..]));
        let letter = char::decode_utf16(units).next().and_then(Result::ok);
        return (letter, LONGEST_ESCAPE * letter.map_or(1, char::len_utf16));
    }
    let letter = match text.get(1) {
        Some(b'n') => '\n',
        Some(b't') => '\t',
        Some(b'r') => '\r',
        Some(b'b') => '\u{8}',
        Some(b'f') => '\u{c}',
        Some(&byte @ (b'"' | b'\'' | b'\\' | b'/')) => char::from(byte),
        _ => return (Some('\\'), 1),
    };
    (Some(letter), 2)
}

fn code_unit(text: &[u8]) -> Option<u16> {
    let digits = text.strip_prefix(b"\\u")?.get(..4)?;
    digits.iter().try_fold(0, |unit: u16, &digit| Some(unit * 16 + char::from(digit).to_digit(16)? as u16))
}

/// The length of the single- or double-quoted string that starts `text`, if it closes on its line.
pub fn quoted_length(text: &[u8]) -> Option<usize> {
    let quote = *text.first()?;
    let mut at = 1;
    loop {
        at += memchr::memchr3(quote, b'\\', b'\n', text.get(at..)?)?;
        match text[at] {
            b'\\' => at += 2,
            b'\n' => return None,
            _ => return Some(at + 1),
        }
    }
}
