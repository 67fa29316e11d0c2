//! `<name>word</name>`.

use crate::text::{is_name_byte, run_length};

#[derive(Clone, Copy)]
pub struct Tag {
    pub closes: bool,
    pub length: usize,
}

/// The opening or closing tag that starts `text`, if it has this name in any case.
#[inline]
pub fn named(text: &[u8], name: &[u8]) -> Option<Tag> {
    let closes = text.strip_prefix(b"<")?.starts_with(b"/");
    let start = 1 + usize::from(closes);
    let end = start + name.len();
    (text.get(end) == Some(&b'>') && text[start..end].eq_ignore_ascii_case(name))
        .then_some(Tag { closes, length: end + 1 })
}

pub fn is_tag_byte(byte: u8) -> bool {
    is_name_byte(byte) || byte == b'.'
}

pub struct Element<'a> {
    pub name: &'a [u8],
    pub content: &'a [u8],
    /// None if the next tag is not its closing tag.
    pub length: Option<usize>,
}

/// The element that starts `text`, up to the next `<`.
pub fn element(text: &[u8]) -> Option<Element<'_>> {
    let name = text.strip_prefix(b"<").map(|rest| &rest[..run_length(rest, is_tag_byte)])?;
    let opening = named(text, name).filter(|_| !name.is_empty())?;
    let inside = &text[opening.length..];
    let (content, rest) = inside.split_at(memchr::memchr(b'<', inside).unwrap_or(inside.len()));
    let closing = named(rest, name).filter(|tag| tag.closes);
    let length = closing.map(|closing| opening.length + content.len() + closing.length);
    Some(Element { name, content: content.trim_ascii(), length })
}
