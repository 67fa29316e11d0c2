//! Small questions about text that every stage asks.

use std::collections::TryReserveError;
use std::ffi::OsString;
use std::ops::Range;

/// The four characters that JSON allows between tokens.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\t' | b'\r')
}

/// White space within a line.
pub fn is_indent(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// What keys, tag names and single words are made of.
pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

pub fn is_blank(text: &str) -> bool {
    text.bytes().all(is_space)
}

/// What an instruction shows in place of each value.
pub const UNFILLED: &str = "...";

pub fn is_unfilled(text: &str) -> bool {
    text == UNFILLED || text == "…"
}

pub fn byte_at(text: &str, at: usize) -> Option<u8> {
    text.as_bytes().get(at).copied()
}

pub fn byte_before(text: &str, at: usize) -> Option<u8> {
    byte_at(text, at.checked_sub(1)?)
}

/// The first position from `at` whose byte is not `wanted`, or the end of the text.
#[inline]
pub fn skip(text: &str, at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    text.as_bytes()[at..].iter().position(|&byte| !wanted(byte)).map_or(text.len(), |gap| at + gap)
}

/// The start of the run of `wanted` bytes that ends at `at`.
pub fn skip_back(text: &str, at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    text.as_bytes()[..at].iter().rposition(|&byte| !wanted(byte)).map_or(0, |last| last + 1)
}

pub fn line_end(text: &str, at: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |gap| at + gap)
}

pub fn line_start(text: &str, at: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |newline| newline + 1)
}

pub fn first_line(text: &str) -> &str {
    &text[..line_end(text, 0)]
}

/// Each line, with the position at which it starts.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]).map(move |end| {
        let line = (start, &text[start..end]);
        start = end + 1;
        line
    })
}

/// Whether only indentation stands before `at` on its line.
pub fn starts_line(text: &str, at: usize) -> bool {
    matches!(byte_before(text, skip_back(text, at, is_indent)), None | Some(b'\n'))
}

/// What stands before `at` on its line, unless that is more than `reach` bytes.
pub fn line_before(text: &str, at: usize, reach: usize) -> Option<&str> {
    let from = at.saturating_sub(reach);
    match memchr::memrchr(b'\n', &text.as_bytes()[from..at]) {
        Some(gap) => Some(&text[from + gap + 1..at]),
        None => (from == 0).then(|| &text[..at]),
    }
}

/// No more than the first `bytes` of `text`.
pub fn head(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rev().find(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// No more than the last `bytes` of `text`.
pub fn tail(text: &str, bytes: usize) -> &str {
    let start = (text.len().saturating_sub(bytes)..text.len()).find(|&start| text.is_char_boundary(start));
    &text[start.unwrap_or(text.len())..]
}

/// `range`, widened so that it cuts no character.
pub fn whole_characters(text: &str, mut range: Range<usize>) -> Range<usize> {
    while !text.is_char_boundary(range.start) {
        range.start -= 1;
    }
    while !text.is_char_boundary(range.end) {
        range.end += 1;
    }
    range
}

/// What follows `prefix`, in any ASCII case.
#[inline]
pub fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.as_bytes().get(..prefix.len())?.eq_ignore_ascii_case(prefix.as_bytes()).then(|| &text[prefix.len()..])
}

/// What stands before `suffix`, in any ASCII case.
pub fn strip_suffix_in_any_case<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let start = text.len().checked_sub(suffix.len())?;
    text.as_bytes()[start..].eq_ignore_ascii_case(suffix.as_bytes()).then(|| &text[..start])
}

pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Where `part`, a slice of `whole`, starts in it.
pub fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

pub fn range_in(whole: &str, part: &str) -> Range<usize> {
    let start = offset_in(whole, part);
    start..start + part.len()
}

/// An empty string with room for text as long as the input, for which there may be no memory.
pub fn with_room(bytes: usize) -> Result<String, TryReserveError> {
    let mut text = String::new();
    text.try_reserve_exact(bytes).map(|()| text)
}

/// How many objects, statements or findings a text of this length may hold. It keeps memory in step with the input.
pub fn most_items(length: usize) -> usize {
    100_000 + length / 256
}

/// A name as git gives it.
#[cfg(unix)]
pub fn os_string(bytes: Vec<u8>) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(bytes)
}

#[cfg(not(unix))]
pub fn os_string(bytes: Vec<u8>) -> OsString {
    String::from_utf8_lossy(&bytes).into_owned().into()
}
