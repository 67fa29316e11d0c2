//! Makes untrusted text safe to print: one line, no control characters, no CI logging commands.

use std::io::{self, Write};

const QUOTED_CHARACTERS: usize = 48;

/// Writes text that is a whole line, or starts one.
pub fn write_line(text: &[u8], out: &mut impl Write) -> io::Result<()> {
    // GitHub's runner strips white space, Unicode's too, before it looks for `::name::`.
    let start = text.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let indent =
        start.len() - start.trim_start_matches(|letter: char| letter.is_whitespace() && !needs_escape(letter)).len();
    match text[indent..].strip_prefix(b"::") {
        Some(rest) if memchr::memmem::find(rest, b"::").is_some() => {
            out.write_all(&text[..indent])?;
            write_escape(':', out)?;
            write(&text[indent + 1..], out)
        }
        _ => write(text, out),
    }
}

/// Writes text from within a line. In a JSON string the escapes leave the value as it was.
pub fn write(text: &[u8], out: &mut impl Write) -> io::Result<()> {
    if let Ok(valid) = str::from_utf8(text) {
        return write_valid(valid, out);
    }
    text.utf8_chunks().try_for_each(|chunk| {
        write_valid(chunk.valid(), out)?;
        if chunk.invalid().is_empty() { Ok(()) } else { out.write_all("\u{fffd}".as_bytes()) }
    })
}

pub fn line(text: &str) -> String {
    let mut out = Vec::new();
    write_line(text.as_bytes(), &mut out).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&out).into_owned()
}

/// The start of `text`, at most `characters` long, with an ellipsis if there was more.
pub fn shorten(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Input as a message shows it. It is cut again once escaped, as an escape is six times as long.
pub fn excerpt(text: &str, characters: usize) -> String {
    shorten(&line(&shorten(text, characters)), characters)
}

pub fn quote(text: &str) -> String {
    format!("\"{}\"", excerpt(text, QUOTED_CHARACTERS))
}

fn write_valid(text: &str, out: &mut impl Write) -> io::Result<()> {
    let bytes = text.as_bytes();
    let (mut written, mut at) = (0, 0);
    while let Some(gap) = find_suspect(&bytes[at..]) {
        at += gap;
        let Some(letter) = text[at..].chars().next() else { break };
        if needs_escape(letter) || starts_logging_command(&bytes[at..]) {
            out.write_all(&bytes[written..at])?;
            write_escape(letter, out)?;
            written = at + letter.len_utf8();
        }
        at += letter.len_utf8();
    }
    out.write_all(&bytes[written..])
}

/// Finds the first byte of anything that may need an escape.
fn find_suspect(bytes: &[u8]) -> Option<usize> {
    let is_suspect = |byte: u8| (byte < 0x20) | (byte == b'#') | (byte == 0x7f) | (byte == 0xc2) | (byte == 0xe2);
    // With no early exit inside a block, the compiler uses vector instructions.
    let is_plain = |block: &&[u8; 16]| !block.iter().fold(false, |any, &byte| any | is_suspect(byte));
    let plain = bytes.as_chunks().0.iter().take_while(is_plain).count() * 16;
    bytes[plain..].iter().position(|&byte| is_suspect(byte)).map(|gap| plain + gap)
}

fn needs_escape(letter: char) -> bool {
    (letter.is_control() && letter != '\t') || matches!(letter, '\u{2028}' | '\u{2029}')
}

fn starts_logging_command(bytes: &[u8]) -> bool {
    bytes.starts_with(b"##[") || bytes.get(..6).is_some_and(|start| start.eq_ignore_ascii_case(b"##vso["))
}

fn write_escape(letter: char, out: &mut impl Write) -> io::Result<()> {
    match letter {
        '\n' => out.write_all(b"\\n"),
        '\r' => out.write_all(b"\\r"),
        '\u{8}' => out.write_all(b"\\b"),
        '\u{c}' => out.write_all(b"\\f"),
        _ => write!(out, "\\u{:04x}", u32::from(letter)),
    }
}
