//! Makes untrusted text safe to print: one line, no control characters, no CI logging commands.
//!
//! The functions that write are for data, and keep every value. Those that return a string are for people, and also
//! mask secrets.

use std::io::{self, Write};

use super::secrets::mask;
use crate::json::{string, tokens};
use crate::text::strip_prefix_in_any_case;

const QUOTED_CHARACTERS: usize = 48;
/// These work anywhere in a line: GitHub's older form, Azure's and TeamCity's.
const LOGGING_COMMANDS: [&str; 3] = ["##[", "##vso[", "##teamcity["];

/// Writes text that is a whole line, or starts one.
pub fn write_line(text: &str, out: &mut impl Write) -> io::Result<()> {
    // GitHub's runner strips white space, Unicode's too, before it looks for `::name::`.
    let start = text.trim_start_matches(|character: char| character.is_whitespace() && !needs_escape(character));
    if !start.strip_prefix("::").is_some_and(|rest| rest.contains("::")) {
        return write(text, out);
    }
    out.write_all(&text.as_bytes()[..text.len() - start.len()])?;
    write_escape(':', out)?;
    write(&start[1..], out)
}

/// Writes text from within a line. In a JSON string the escapes leave the value as it was.
pub fn write(text: &str, out: &mut impl Write) -> io::Result<()> {
    let (bytes, mut written) = (text.as_bytes(), 0);
    for (at, character) in text.char_indices() {
        if needs_escape(character)
            || LOGGING_COMMANDS.iter().any(|command| strip_prefix_in_any_case(&text[at..], command).is_some())
        {
            out.write_all(&bytes[written..at])?;
            write_escape(character, out)?;
            written = at + character.len_utf8();
        }
    }
    out.write_all(&bytes[written..])
}

/// Writes checked JSON without its white space. Lone surrogates become U+FFFD, as most readers of JSON reject them.
pub fn write_json(json: &str, out: &mut impl Write) -> io::Result<()> {
    for run in tokens(json) {
        let (mut written, mut at) = (0, 0);
        while let Some(gap) = run[at..].find('\\') {
            let (character, length) = string::read_escape(&run.as_bytes()[at + gap..]);
            if character.is_none() {
                write(&run[written..at + gap], out)?;
                out.write_all("\u{fffd}".as_bytes())?;
                written = at + gap + length;
            }
            at += gap + length;
        }
        write(&run[written..], out)?;
    }
    Ok(())
}

pub fn line(text: &str) -> String {
    let mut out = Vec::new();
    write_line(&mask(text), &mut out).expect("writing to memory cannot fail");
    String::from_utf8(out).expect("whole characters were written")
}

/// The start of `text`, at most `characters` long, with an ellipsis if there was more.
pub fn shorten(text: &str, characters: usize) -> String {
    let text = mask(text);
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into_owned(),
    }
}

/// Input as a message shows it. It is cut again once escaped, as an escape is six times as long.
pub fn excerpt(text: &str, characters: usize) -> String {
    shorten(&line(&shorten(text, characters)), characters)
}

pub fn quote(text: &str) -> String {
    format!("\"{}\"", excerpt(text, QUOTED_CHARACTERS))
}

/// Besides control characters: line separators, and the marks that change the direction of text.
fn needs_escape(character: char) -> bool {
    (character.is_control() && character != '\t')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn write_escape(character: char, out: &mut impl Write) -> io::Result<()> {
    match character {
        '\n' => out.write_all(b"\\n"),
        '\r' => out.write_all(b"\\r"),
        '\u{8}' => out.write_all(b"\\b"),
        '\u{c}' => out.write_all(b"\\f"),
        _ => write!(out, "\\u{:04x}", u32::from(character)),
    }
}
