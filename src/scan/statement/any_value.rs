//! Looks at every value under any key for words against the work, whether in a line, a table, a tag or JSON.

use super::against::{REACH, refusal_in};
use super::forms::is_table_head;
use super::value::{self, Reading};
use crate::decoration;
use crate::lexicon::AFFIRMATIONS;
use crate::scan::line::{Line, lines_below};
use crate::sentence::{is_none, is_plain_no, says_nothing};
use crate::text::{head, is_one_of, lines, tail};
use crate::token::Token;
use crate::words::Words;

pub fn holds_objection(text: &str, words: &Words) -> bool {
    lines(text).any(|(start, line)| {
        // The first row names the columns, and one may be called `Failed`.
        let names_columns = line.trim_ascii_start().starts_with('|') && is_table_head(&text[start + line.len()..]);
        !names_columns && line_objects(line, &text[start..], words)
    })
}

/// `onward` starts with the line, and runs to the end of the text.
fn line_objects(line: &str, onward: &str, words: &Words) -> bool {
    let pieces = line.split([':', '：', '=', '>', '|', '?', '—', '–']).flat_map(|piece| piece.split(" - "));
    let mut pieces = pieces.filter(|piece| !decoration::fills(piece) || decoration::has_cross(piece)).peekable();
    let mut opens_line = true;
    while let Some(piece) = pieces.next() {
        let (next, lexed) = (pieces.peek().copied(), Line::lex(head(piece, REACH)));
        let value = || match next {
            Some(next) => decoration::strip(head(next, REACH).split([',', '}']).next().unwrap_or_default()),
            None => lines_below(onward).next().map_or("", |below| decoration::strip(head(below.body, REACH))),
        };
        let says_no = std::mem::take(&mut opens_line) && is_plain_no(lexed.body);
        if says_no || withholds_pass(tail(piece, REACH), value, words) || opens_against(&lexed, value, words) {
            return true;
        }
    }
    false
}

/// `"approved": false` or `Tests pass? No`, but not `Breaking change: no`.
fn withholds_pass<'a>(key: &str, value: impl Fn() -> &'a str, words: &Words) -> bool {
    let last_word = key.rsplit(|character: char| !character.is_alphanumeric()).find(|word| !word.is_empty());
    let would_pass = |word| words.leaning(word) == Some(Token::Pass) || is_one_of(word, AFFIRMATIONS);
    last_word.is_some_and(would_pass) && (is_plain_no(value()) || value().eq_ignore_ascii_case("false"))
}

/// `value` is what follows the piece, as in `Failed: 0`.
fn opens_against<'a>(piece: &Line, value: impl Fn() -> &'a str, words: &Words) -> bool {
    let is_against = |reading: Reading| {
        let is_zero =
            || says_nothing(value()) || is_none(value()) || says_nothing(&reading.value[reading.word_length..]);
        match reading.kind.leaning() {
            Some(Token::Fail) => !is_zero(),
            // `## Concerns` only names a section.
            Some(Token::Insufficient) => !is_zero() && !piece.margin.is_heading(),
            _ => false,
        }
    };
    let reading = value::read(piece.crossed_body(), words, true).filter(|_| !piece.margin.has_empty_box);
    reading.is_some_and(is_against) || refusal_in(piece.body).is_some()
}
