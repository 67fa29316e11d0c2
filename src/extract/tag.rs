//! `<name>word</name>`.

use crate::text::{is_name_byte, run_length};

#[derive(Clone, Copy)]
pub struct Tag {
    pub closes: bool,
    pub length: usize,
}

impl Tag {
    /// `text` starts with this tag.
    pub fn name(self, text: &[u8]) -> &[u8] {
        &text[1 + usize::from(self.closes)..self.length - 1]
    }

    pub fn is(self, text: &[u8], name: impl AsRef<[u8]>) -> bool {
        self.name(text).eq_ignore_ascii_case(name.as_ref())
    }
}

/// The opening or closing tag that starts `text`.
pub fn read(text: &[u8]) -> Option<Tag> {
    let closes = text.strip_prefix(b"<")?.starts_with(b"/");
    let start = 1 + usize::from(closes);
    let end = start + run_length(&text[start..], |byte| is_name_byte(byte) || byte == b'.');
    (end > start && text.get(end) == Some(&b'>')).then_some(Tag { closes, length: end + 1 })
}

pub struct Element<'a> {
    pub name: &'a [u8],
    pub content: &'a [u8],
    /// None if the next tag is not its closing tag.
    pub length: Option<usize>,
}

/// The element that starts `text`, up to the next `<`.
pub fn element(text: &[u8]) -> Option<Element<'_>> {
    let opening = read(text).filter(|tag| !tag.closes)?;
    let name = opening.name(text);
    let inside = &text[opening.length..];
    let (content, rest) = inside.split_at(memchr::memchr(b'<', inside).unwrap_or(inside.len()));
    let closing = read(rest).filter(|tag| tag.closes && tag.is(rest, name));
    let length = closing.map(|closing| opening.length + content.len() + closing.length);
    Some(Element { name, content: content.trim_ascii(), length })
}
