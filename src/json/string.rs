//! JSON strings: where one ends, and what it says.

use std::borrow::Cow;
use std::collections::TryReserveError;

use memchr::memmem::Finder;

use super::error::{JsonError, JsonErrorKind};
use crate::text::{head, is_unfilled, with_room};

/// The longest spelling of one byte: `\u0041`.
const LONGEST_ESCAPE: usize = 6;
const WINDOW: usize = 16 << 10;

/// What stands between a string's quotes, still escaped.
#[derive(Clone, Copy)]
pub struct Str<'a>(pub &'a str);

impl<'a> Str<'a> {
    pub fn text(self) -> Cow<'a, str> {
        if self.is_plain() { self.0.into() } else { unescape(self.0, String::with_capacity(self.0.len())).into() }
    }

    /// For a string that may be as long as the input.
    pub fn try_text(self) -> Result<Cow<'a, str>, TryReserveError> {
        Ok(if self.is_plain() { self.0.into() } else { unescape(self.0, with_room(self.0.len())?).into() })
    }

    /// No more than the first `bytes` of the spelling.
    pub fn start(self, bytes: usize) -> Cow<'a, str> {
        Self(head(self.0, bytes)).text()
    }

    pub fn is(self, name: &str) -> bool {
        self.may_be(name) && self.text() == name
    }

    pub fn is_in_any_case(self, name: &str) -> bool {
        self.may_be(name) && self.text().eq_ignore_ascii_case(name)
    }

    pub fn is_unfilled(self) -> bool {
        is_unfilled(self.0)
    }

    pub fn is_blank(self) -> bool {
        let mut rest = self.0.trim_start();
        while rest.starts_with('\\') {
            match read_escape(rest.as_bytes()) {
                (Some(character), length) if character.is_whitespace() => rest = rest[length..].trim_start(),
                _ => return false,
            }
        }
        rest.is_empty()
    }

    /// Unescapes a window at a time, as a copy of the whole may be as long as the input.
    pub fn contains(self, phrase: &str) -> bool {
        let (finder, mut window, mut rest) = (Finder::new(phrase), Vec::new(), self.0.as_bytes());
        loop {
            if rest.starts_with(b"\\") {
                let (character, length) = read_escape(rest);
                window.extend(character.unwrap_or(char::REPLACEMENT_CHARACTER).encode_utf8(&mut [0; 4]).bytes());
                rest = &rest[length..];
            }
            let piece = &rest[..rest.len().min(WINDOW)];
            let plain = memchr::memchr(b'\\', piece).unwrap_or(piece.len());
            window.extend_from_slice(&rest[..plain]);
            rest = &rest[plain..];
            if rest.is_empty() || window.len() >= WINDOW + phrase.len() {
                let is_found = finder.find(&window).is_some();
                if is_found || rest.is_empty() {
                    return is_found;
                }
                window.drain(..window.len() - phrase.len());
            }
        }
    }

    fn is_plain(self) -> bool {
        !self.0.contains('\\')
    }

    /// A key may be as long as the input, so one that cannot fit is not unescaped.
    fn may_be(self, name: &str) -> bool {
        (name.len()..=name.len() * LONGEST_ESCAPE).contains(&self.0.len())
    }
}

/// The double-quoted strings of any text that hold an escape. One that is cut ends with its line.
pub fn escaped_in(text: &str) -> impl Iterator<Item = Str<'_>> {
    let mut at = 0;
    let strings = std::iter::from_fn(move || {
        let start = at + memchr::memchr(b'"', &text.as_bytes()[at..])? + 1;
        let end = end_in_line(text.as_bytes(), start, b'"');
        at = end.unwrap_or_else(|stop| stop);
        Some(Str(&text[start..at - usize::from(end.is_ok())]))
    });
    strings.filter(|string| !string.is_plain())
}

/// The position after the closing `quote` of the string that `at` is in, or the first thing that JSON forbids there.
#[inline(always)]
pub fn end(text: &[u8], mut at: usize, quote: u8) -> Result<usize, JsonError> {
    loop {
        at = skip_ordinary(text, at, quote);
        match text.get(at) {
            Some(&byte) if byte == quote => return Ok(at + 1),
            Some(b'\\') => at += escape_length(&text[at..], quote).map_err(|kind| kind.at(at))?,
            Some(_) => return Err(JsonErrorKind::Syntax.at(at)),
            None => return Err(JsonErrorKind::Cut.at(at)),
        }
    }
}

/// The same, putting up with anything but a line break. The error is where the line or the text ends.
pub fn end_in_line(text: &[u8], mut at: usize, quote: u8) -> Result<usize, usize> {
    loop {
        match end(text, at, quote) {
            Ok(end) => return Ok(end),
            Err(error) if text.get(error.at).is_none_or(|&byte| byte == b'\n') => return Err(error.at),
            Err(error) => at = error.at + 1,
        }
    }
}

/// The single- or double-quoted string that starts `text` and closes on its line, and what follows it.
pub fn split_quoted(text: &str) -> Option<(Str<'_>, &str)> {
    let quote = text.bytes().next().filter(|quote| matches!(quote, b'"' | b'\''))?;
    let end = end_in_line(text.as_bytes(), 1, quote).ok()?;
    Some((Str(&text[1..end - 1]), &text[end..]))
}

/// The length of the escape that starts `text`.
#[inline(always)]
pub fn escape_length(text: &[u8], quote: u8) -> Result<usize, JsonErrorKind> {
    match text {
        [_, b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => Ok(2),
        [_, b'u', digits @ ..] if digits.iter().take(4).all(u8::is_ascii_hexdigit) => {
            if digits.len() >= 4 {
                Ok(LONGEST_ESCAPE)
            } else {
                Err(JsonErrorKind::Cut)
            }
        }
        [_, next, ..] if *next == quote => Ok(2),
        [_] => Err(JsonErrorKind::Cut),
        _ => Err(JsonErrorKind::Syntax),
    }
}

/// Finds the next quote, backslash or control character, eight bytes at a time.
#[inline(always)]
fn skip_ordinary(text: &[u8], mut at: usize, quote: u8) -> usize {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    // The lowest high bit marks the first byte that is less than `bound`.
    let below = |bytes: u64, bound: u8| bytes.wrapping_sub(each(bound)) & !bytes & each(0x80);
    while let Some(&chunk) = text[at..].first_chunk() {
        let bytes = u64::from_le_bytes(chunk);
        match below(bytes, b' ') | below(bytes ^ each(quote), 1) | below(bytes ^ each(b'\\'), 1) {
            0 => at += chunk.len(),
            found => return at + found.trailing_zeros() as usize / 8,
        }
    }
    at + text[at..].iter().take_while(|&&byte| byte >= b' ' && byte != quote && byte != b'\\').count()
}

/// An invalid escape keeps its backslash.
fn unescape(mut spelling: &str, mut text: String) -> String {
    while let Some(plain) = memchr::memchr(b'\\', spelling.as_bytes()) {
        let (character, length) = read_escape(&spelling.as_bytes()[plain..]);
        text.push_str(&spelling[..plain]);
        text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
        spelling = &spelling[plain + length..];
    }
    text + spelling
}

/// The character that the escape at the start of `text` stands for, or none for a lone surrogate, and its length.
pub fn read_escape(text: &[u8]) -> (Option<char>, usize) {
    if let Some(unit) = code_unit(text) {
        let units = std::iter::once(unit).chain(code_unit(&text[LONGEST_ESCAPE..]));
        let character = char::decode_utf16(units).next().and_then(Result::ok);
        return (character, LONGEST_ESCAPE * character.map_or(1, char::len_utf16));
    }
    let character = match text.get(1) {
        Some(b'n') => '\n',
        Some(b't') => '\t',
        Some(b'r') => '\r',
        Some(b'b') => '\u{8}',
        Some(b'f') => '\u{c}',
        Some(&byte @ (b'"' | b'\'' | b'\\' | b'/')) => char::from(byte),
        _ => return (Some('\\'), 1),
    };
    (Some(character), 2)
}

fn code_unit(text: &[u8]) -> Option<u16> {
    let digits = text.strip_prefix(b"\\u")?.get(..4)?;
    digits.iter().try_fold(0, |unit: u16, &digit| Some(unit * 16 + char::from(digit).to_digit(16)? as u16))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_found_across_the_edge_of_a_window() {
        for padding in WINDOW - 8..WINDOW + 8 {
            let spelling = format!("{}é\\n\\ud83d\\ude00b{}", "a".repeat(padding), "c".repeat(WINDOW));
            assert!(Str(&spelling).contains("aé\n😀bc") && !Str(&spelling).contains("ac"));
        }
    }
}
