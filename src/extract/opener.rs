//! Tells a bracket that opens JSON from one that is prose.

use super::probe::Prober;
use crate::json::repair::is_word_byte;
use crate::text::{Window, is_indent, is_name_byte, is_space};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opener {
    Prose,
    Span,
    /// `{key:`, which opens a span only under `--repair`.
    UnquotedKey,
    /// The text ends within the first key.
    Cut,
}

/// Remembers how far it has looked ahead in vain, so that no stretch of text is searched again for each bracket in it.
#[derive(Default)]
pub struct Openers {
    comments_read_to: usize,
    arrays_read_to: usize,
}

impl Openers {
    /// Judges the `{` at `at`.
    pub fn object(&mut self, window: &mut Window, at: usize) -> Opener {
        let key = self.skip_comments(window, at + 1);
        match window.byte(key) {
            Some(quote @ (b'"' | b'\'')) => quoted_key(window, at, key, quote),
            Some(byte) if is_word_byte(byte) => unquoted_key(window, key),
            None if matches!(window.byte_before(at), None | Some(b'\n')) => Opener::Cut,
            _ => Opener::Prose,
        }
    }

    /// Judges the `[` at `at`. Other items may come before its first object, or an array that was cut after
    /// `["a", {"verdict":"PASS"}` would leave a passing candidate.
    pub fn array(&mut self, window: &mut Window, prober: &mut Prober, at: usize) -> Opener {
        let first = window.skip(at + 1, is_space);
        let Some(byte) = window.byte(first) else { return Opener::Prose };
        if byte == b'{' {
            let opener = self.object_in_array(window, first);
            if opener != Opener::Prose {
                return opener;
            }
        }
        let is_index = window.byte_before(at).is_some_and(is_name_byte);
        let may_be_json = matches!(byte, b'"' | b'[' | b'{' | b'-' | b'0'..=b'9' | b't' | b'f' | b'n');
        if is_index || !may_be_json || at < self.arrays_read_to {
            return Opener::Prose;
        }
        self.arrays_read_to = prober.checker.check(window, at).unwrap_or_else(|fault| fault.at);
        prober.checker.first_object().map_or(Opener::Prose, |offset| self.object_in_array(window, at + offset))
    }

    /// Leaves the `{` to be judged afresh when the scan comes to it.
    fn object_in_array(&mut self, window: &mut Window, at: usize) -> Opener {
        let opener = Self { ..*self }.object(window, at);
        if opener == Opener::Cut { Opener::Prose } else { opener }
    }

    fn skip_comments(&mut self, window: &mut Window, from: usize) -> usize {
        let mut at = window.skip(from, is_space);
        while at >= self.comments_read_to && matches!(window.byte(at), Some(b'/' | b'#')) {
            let end = match window.peek(at, 2) {
                b"/*" => block_comment_end(window, at),
                b"//" | [b'#', _] => window.find(at, |text| memchr::memchr(b'\n', text)),
                _ => break,
            };
            self.comments_read_to = end;
            at = window.skip(end, is_space);
        }
        at
    }
}

/// Gives up at the next bracket: a comment before the first key has no need of one.
fn block_comment_end(window: &mut Window, start: usize) -> usize {
    let mut at = start + 2;
    loop {
        at = window.skip(at, |byte| !matches!(byte, b'*' | b'{'));
        match window.peek(at, 2) {
            b"*/" => return at + 2,
            [b'*', ..] => at += 1,
            _ => return at,
        }
    }
}

fn quoted_key(window: &mut Window, brace: usize, start: usize, quote: u8) -> Opener {
    let mut at = start + 1;
    loop {
        at = window.skip(at, |byte| byte != quote && byte != b'\\' && byte != b'\n');
        match window.peek(at, 2) {
            [b'\\', next] if *next != b'\n' => at += 2,
            _ => break,
        }
    }
    let is_closed = window.byte(at) == Some(quote);
    let next = window.skip(at + usize::from(is_closed), is_space);
    match window.byte(next) {
        Some(b':') if is_closed => Opener::Span,
        // `a lone '{' is fine` ends the same way, but its brace is itself in quotes.
        None if window.byte_before(brace) != Some(quote) => Opener::Cut,
        _ => Opener::Prose,
    }
}

fn unquoted_key(window: &mut Window, start: usize) -> Opener {
    let end = window.skip(start, is_word_byte);
    let next = window.skip(end, is_indent);
    match window.peek(next, 2) {
        b"::" => Opener::Prose,
        [b':', ..] => Opener::UnquotedKey,
        _ => Opener::Prose,
    }
}
