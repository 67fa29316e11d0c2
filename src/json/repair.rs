//! Walks text that is not strict JSON to its matching bracket, and mends the slips that have only one reading.
//!
//! It rewrites tokens and nothing else: no bracket, quote or comma is ever added. The strict checker then has the last word.

use super::check::closer;
use super::{Checker, number, string};
use crate::text::{Window, is_indent, is_name_byte, is_space};

/// How much of a comment is looked at to tell whether it is one.
const COMMENT_SAMPLE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Closed,
    BrokenOff,
    Cut,
}

pub struct Span {
    pub end: usize,
    pub ending: Ending,
    /// Strict JSON with the same meaning, if there is such a thing.
    pub mended: Option<Vec<u8>>,
}

/// Says whether the line that starts at a position breaks off a span.
pub type BreaksOff = fn(&mut Window, usize) -> bool;

/// Walks from the bracket at `start`. Nothing is mended if the result would be longer than `mend_limit`.
pub fn walk(window: &mut Window, start: usize, breaks_off: BreaksOff, mend_limit: usize) -> Span {
    let mut walker = Walker {
        window,
        at: start,
        breaks_off,
        mend_limit,
        mended: Some(Vec::new()),
        plausible: true,
        previous: [b':'; 2],
    };
    let ending = walker.walk_to_closer().err().unwrap_or(Ending::Closed);
    let is_strict = |json: &Vec<u8>| Checker::default().check_slice(json) == Ok(json.len());
    let mended = walker.mended.filter(|json| ending == Ending::Closed && is_strict(json));
    Span { end: walker.at, ending, mended }
}

/// What an unquoted key is made of.
pub fn is_word_byte(byte: u8) -> bool {
    is_name_byte(byte) || matches!(byte, b'$' | b'.' | b'+') || !byte.is_ascii()
}

struct Walker<'w, 'a> {
    window: &'w mut Window<'a>,
    at: usize,
    breaks_off: BreaksOff,
    mend_limit: usize,
    mended: Option<Vec<u8>>,
    /// False after the first stray word, when `#` and `//` are more likely prose than comments.
    plausible: bool,
    /// The last two tokens, the latest first: punctuation as it is, `"` for a string and `w` for a word.
    previous: [u8; 2],
}

impl Walker<'_, '_> {
    /// Counts only the opener's kind of bracket, so a slip in the other kind does not move the end.
    fn walk_to_closer(&mut self) -> Result<(), Ending> {
        let opener = self.peek()?;
        let mut depth = 0_usize;
        loop {
            let byte = self.peek()?;
            match byte {
                b'"' => self.string(byte)?,
                b'\'' if matches!(self.previous[0], b'{' | b'[' | b',' | b':') => self.string(byte)?,
                b'/' | b'#' if self.plausible && self.comment()? => {}
                b'{' | b'[' | b'}' | b']' | b',' | b':' => self.punctuation(byte),
                _ if is_space(byte) => self.step(byte)?,
                _ => self.word(),
            }
            depth = depth + usize::from(byte == opener) - usize::from(byte == closer(opener));
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn peek(&mut self) -> Result<u8, Ending> {
        self.window.byte(self.at).ok_or(Ending::Cut)
    }

    fn step(&mut self, byte: u8) -> Result<(), Ending> {
        self.at += 1;
        if byte == b'\n' && (self.breaks_off)(self.window, self.at) { Err(Ending::BrokenOff) } else { Ok(()) }
    }

    fn emit(&mut self, bytes: &[u8]) {
        self.mended.take_if(|json| json.len() + bytes.len() > self.mend_limit);
        if let Some(json) = &mut self.mended {
            json.extend_from_slice(bytes);
        }
    }

    /// Emits the text up to `end` as it is.
    fn copy_to(&mut self, end: usize) {
        self.mended.take_if(|json| json.len() + (end - self.at) > self.mend_limit);
        if let Some(json) = &mut self.mended {
            json.extend_from_slice(self.window.slice(self.at..end));
        }
        self.at = end;
    }

    fn finish_token(&mut self, token: u8) {
        self.previous = [token, self.previous[0]];
    }

    fn give_up(&mut self) {
        self.plausible = false;
        self.mended = None;
    }

    fn punctuation(&mut self, byte: u8) {
        let ends_on_comma = matches!((byte, self.previous), (b'}' | b']', [b',', b'"' | b'w' | b'}' | b']']));
        if ends_on_comma && let Some(json) = &mut self.mended {
            json.pop();
        }
        self.copy_to(self.at + 1);
        self.finish_token(byte);
    }

    fn string(&mut self, quote: u8) -> Result<(), Ending> {
        self.at += 1;
        self.emit(b"\"");
        loop {
            let plain_end = self.window.skip(self.at, |byte| !matches!(byte, b'"' | b'\'' | b'\\' | b'\n' | b'\t'));
            self.copy_to(plain_end);
            let byte = self.peek()?;
            if byte == b'\\' {
                self.escape(quote);
                continue;
            }
            self.step(byte)?;
            // In stray prose a single quote is more likely an apostrophe, so its reach ends with the line.
            if byte == quote || (byte == b'\n' && quote == b'\'' && !self.plausible) {
                self.emit(b"\"");
                self.finish_token(b'"');
                return Ok(());
            }
            self.emit(match byte {
                b'"' => b"\\\"",
                b'\n' => b"\\n",
                b'\t' => b"\\t",
                _ => b"'",
            });
        }
    }

    fn escape(&mut self, quote: u8) {
        let text = self.window.peek(self.at, string::LONGEST_ESCAPE);
        match string::escape_length(text) {
            Ok(length) => self.copy_to(self.at + length),
            Err(_) if text.get(1) == Some(&quote) => {
                self.at += 1;
                self.copy_to(self.at + 1);
            }
            Err(_) => {
                self.emit(b"\\\\");
                self.at += 1;
            }
        }
    }

    /// Skips the comment that starts here, if one does.
    fn comment(&mut self) -> Result<bool, Ending> {
        let terminator: &[u8] = match *self.window.peek(self.at, 2) {
            [b'/', b'*'] => b"*/",
            // An unquoted `#fff` is a value gone wrong.
            [b'#', next] if self.previous[0] == b':' && !is_space(next) => return Ok(false),
            [b'/', b'/'] | [b'#', ..] => b"\n",
            _ => return Ok(false),
        };
        if self.previous[0] == b'"' && is_rest_of_string(self.window.peek(self.at - 1, COMMENT_SAMPLE), terminator) {
            return Ok(false);
        }
        if terminator == b"\n" {
            self.at = self.window.skip(self.at, |byte| byte != b'\n');
            return Ok(true);
        }
        self.at += 2;
        while self.window.peek(self.at, 2) != terminator {
            let byte = self.peek()?;
            self.step(byte)?;
        }
        self.at += 2;
        Ok(true)
    }

    fn word(&mut self) {
        let start = self.at;
        let end = self.window.skip(start, is_word_byte);
        let next = self.window.skip(end, is_indent);
        let is_key = matches!(self.previous[0], b'{' | b',') && self.window.byte(next) == Some(b':');
        // White space is not emitted, so two words in a row would run together.
        let follows_word = self.previous[0] == b'w';
        match self.window.slice(start..end) {
            [] => self.give_up(),
            _ if follows_word => self.give_up(),
            _ if is_key => {
                self.emit(b"\"");
                self.copy_to(end);
                self.emit(b"\"");
            }
            b"True" | b"true" => self.emit(b"true"),
            b"False" | b"false" => self.emit(b"false"),
            b"None" | b"null" => self.emit(b"null"),
            word if number::is_number(word) => self.copy_to(end),
            _ => self.give_up(),
        }
        self.at = end.max(start + 1);
        self.finish_token(b'w');
    }
}

/// In `"see "#12" too"` the string did not end where it seemed to, and dropping the "comment" would change its value.
/// `text` starts one byte before the comment.
fn is_rest_of_string(text: &[u8], terminator: &[u8]) -> bool {
    let end = memchr::memchr_iter(terminator[0], text).find(|&at| at > 0 && text[at..].starts_with(terminator));
    match &text[..end.unwrap_or(text.len())] {
        [quote @ (b'"' | b'\''), comment @ ..] => comment.contains(quote),
        comment => memchr::memchr_iter(b'"', comment).count() % 2 == 1,
    }
}
