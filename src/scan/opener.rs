//! Tells a bracket that opens JSON from one that is prose.

use crate::json::lenient::is_word_byte;
use crate::json::{Checker, string};
use crate::text::{byte_at, byte_before, is_indent, is_name_byte, is_space, line_end, skip};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opener {
    Prose,
    Span,
    /// `{key:`, which is more often code than JSON.
    BareKey,
    /// The text ends within the first key.
    Cut,
}

/// Remembers how far it has looked ahead in vain, so that no stretch of text is searched again for each bracket in it.
#[derive(Default, Clone, Copy)]
pub struct Openers {
    comments_read_to: usize,
    arrays_read_to: usize,
}

impl Openers {
    /// Judges the `{` at `at`.
    pub fn object(&mut self, text: &str, at: usize) -> Opener {
        let key = self.skip_comments(text, at + 1);
        match byte_at(text, key) {
            Some(quote @ (b'"' | b'\'')) => quoted_key(text, at, key, quote),
            Some(byte) if is_word_byte(byte) => bare_key(text, key),
            None if matches!(byte_before(text, at), None | Some(b'\n')) => Opener::Cut,
            _ => Opener::Prose,
        }
    }

    /// Judges the `[` at `at`. Other items may come before its first object, or an array that was cut after
    /// `["a", {"verdict":"PASS"}` would leave a passing candidate.
    pub fn array(&mut self, text: &str, checker: &mut Checker, at: usize) -> Opener {
        // `[#12]` is a link, and what follows it no comment.
        let inside = skip(text, at + 1, is_space);
        let is_link = text[inside..].strip_prefix('#').is_some_and(|rest| !rest.starts_with(' '));
        let first = if is_link { inside } else { self.skip_comments(text, inside) };
        if byte_at(text, first) == Some(b'{') && !text[inside..first].contains(']') {
            let opener = self.object_in_array(text, first);
            if opener != Opener::Prose {
                return opener;
            }
        }
        let is_index = byte_before(text, at).is_some_and(is_name_byte);
        let may_be_json =
            matches!(byte_at(text, inside), Some(b'"' | b'[' | b'{' | b'-' | b'0'..=b'9' | b't' | b'f' | b'n'));
        if is_index || !may_be_json || at < self.arrays_read_to {
            return Opener::Prose;
        }
        self.arrays_read_to = checker.check(text, at).unwrap_or_else(|error| error.at);
        checker.first_object.map_or(Opener::Prose, |object| self.object_in_array(text, object))
    }

    /// It takes `self` by value, so the main search still examines this `{` for itself when it gets there.
    fn object_in_array(mut self, text: &str, at: usize) -> Opener {
        match self.object(text, at) {
            Opener::Cut => Opener::Prose,
            opener => opener,
        }
    }

    fn skip_comments(&mut self, text: &str, from: usize) -> usize {
        let mut at = skip(text, from, is_space);
        while at >= self.comments_read_to {
            self.comments_read_to = match text.as_bytes()[at..] {
                [b'/', b'*', ..] => block_comment_end(text, at),
                [b'/', b'/', ..] | [b'#', _, ..] => line_end(text, at),
                _ => break,
            };
            at = skip(text, self.comments_read_to, is_space);
        }
        at
    }
}

/// It stops at the next `{`, so that an unclosed `/*` is not followed through the whole text.
fn block_comment_end(text: &str, start: usize) -> usize {
    let mut at = start + 2;
    loop {
        at = skip(text, at, |byte| !matches!(byte, b'*' | b'{'));
        match text.as_bytes()[at..] {
            [b'*', b'/', ..] => return at + 2,
            [b'*', ..] => at += 1,
            _ => return at,
        }
    }
}

fn quoted_key(text: &str, brace: usize, start: usize, quote: u8) -> Opener {
    let end = string::end_in_line(text.as_bytes(), start + 1, quote);
    match byte_at(text, skip(text, end.unwrap_or_else(|stop| stop), is_space)) {
        Some(b':') if end.is_ok() => Opener::Span,
        // The text ends inside the first key. `a lone '{' is fine` looks the same, but there the brace is itself in
        // quotes.
        None if byte_before(text, brace) != Some(quote) => Opener::Cut,
        _ => Opener::Prose,
    }
}

fn bare_key(text: &str, start: usize) -> Opener {
    match text.as_bytes()[skip(text, skip(text, start, is_word_byte), is_indent)..] {
        [b':', b':', ..] => Opener::Prose,
        [b':', ..] => Opener::BareKey,
        _ => Opener::Prose,
    }
}
