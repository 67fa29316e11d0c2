//! Finds the end of a string whose inner quotes are not escaped, or whose closing quote is missing.
//!
//! Anything with a second reading is refused: a key that would be swallowed, and a bracket that may be the string's own.

use super::string;
use crate::text::{byte_before, head, is_space};

const LONGEST_KEY: usize = 256;

/// `text` follows an opening quote. Gives the string's spelling, if that is clear, and how much text it takes.
pub fn careless_value(text: &str, breaks_off: fn(&str) -> bool) -> (Option<&str>, usize) {
    let (mut at, mut open_braces) = (0, 0_isize);
    let (mut has_inner_quote, mut is_in_quotation) = (false, false);
    loop {
        let found = string::end_in_line(text.as_bytes(), at, b'"');
        let stop = found.map_or_else(|stop| stop, |end| end - 1);
        open_braces +=
            text[at..stop].bytes().map(|byte| isize::from(byte == b'{') - isize::from(byte == b'}')).sum::<isize>();
        let Some(rest) = text.get(stop + 1..) else { return (None, stop) };
        at = stop + 1;
        if found.is_err() {
            if breaks_off(rest) {
                return (None, at);
            } else if starts_key(rest.trim_start_matches([' ', '\t'])) {
                let spelling = text[..stop].trim_ascii_end();
                return ((open_braces == 0).then(|| spelling.strip_suffix(',').unwrap_or(spelling)), stop);
            }
            continue;
        }
        let before = byte_before(text, stop);
        let may_open = before.is_none_or(|byte| is_space(byte) || b"([{`=*$'\",:/-".contains(&byte));
        // With an inner quote and an open brace, a `}` that follows may belong to the string.
        let is_sure = !has_inner_quote || open_braces <= 0;
        match follower(rest) {
            Follower::Colon => return (None, at),
            Follower::Member => return (is_sure.then_some(&text[..stop]), at),
            Follower::End if !(is_in_quotation || (has_inner_quote && before.is_some_and(is_space))) => {
                return (is_sure.then_some(&text[..stop]), at);
            }
            // In `the '"' mark`, the quote is itself quoted, and neither opens nor closes anything.
            _ if matches!((before, rest.bytes().next()), (Some(b'\''), Some(b'\'')) | (Some(b'`'), Some(b'`')))
                && !is_in_quotation => {}
            _ if is_in_quotation || may_open => is_in_quotation = !is_in_quotation,
            // A quote after a digit is an inch mark (5" disk), not the end of the string.
            _ if before.is_some_and(|byte| byte.is_ascii_digit()) && !rest.starts_with(',') => {}
            _ if rest.starts_with(['\'', '`']) => is_in_quotation = true,
            _ => return (None, at),
        }
        has_inner_quote = true;
    }
}

enum Follower {
    Colon,
    /// The next member, with or without its comma.
    Member,
    /// The object's closing bracket, a member whose key has no quotes, or the string's next piece.
    End,
    Text,
}

fn follower(rest: &str) -> Follower {
    let rest = rest.trim_ascii_start();
    let after_comma = rest.strip_prefix(',').map(str::trim_ascii_start);
    let is_bare_key = |text: &str| {
        text.trim_start_matches(|character: char| character.is_alphanumeric() || character == '_').starts_with(':')
    };
    match after_comma.unwrap_or(rest) {
        _ if rest.starts_with(':') => Follower::Colon,
        next if starts_key(next) => Follower::Member,
        _ if rest.strip_prefix('+').is_some_and(|piece| piece.trim_ascii_start().starts_with('"')) => Follower::End,
        next if next.starts_with('}') || after_comma.is_some_and(is_bare_key) => Follower::End,
        _ => Follower::Text,
    }
}

/// Whether `text` starts with something shaped like `"key":`.
pub fn starts_key(text: &str) -> bool {
    string::split_quoted(head(text, LONGEST_KEY)).is_some_and(|(_, rest)| rest.trim_ascii_start().starts_with(':'))
}
