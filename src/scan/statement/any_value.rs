//! Looks at every value under any key for words against the work, whether in a line, a table, a tag or JSON.

use super::against::{REACH, refusal_in};
use super::forms::is_table_head;
use super::items::is_none_or_zero;
use super::remark::is_none;
use super::value::{self, Reading, is_plain_no};
use crate::decoration;
use crate::lexicon::AFFIRMATIONS;
use crate::scan::line::{Line, lines_below};
use crate::text::{head, is_one_of, lines, tail};
use crate::words::{Token, Words};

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
    while let Some(piece) = pieces.next() {
        let value = match pieces.peek() {
            Some(next) => head(next, REACH).split([',', '}']).next(),
            None => lines_below(onward).next().map(|below| head(below.body, REACH)),
        };
        let (key, value) = (tail(piece, REACH), decoration::strip(value.unwrap_or_default()));
        if withholds_pass(key, value, words) || opens_against(&Line::lex(head(piece, REACH)), value, words) {
            return true;
        }
    }
    is_plain_no(Line::lex(head(line, REACH)).body)
}

/// `"approved": false` or `Tests pass? No`, but not `Breaking change: no`.
fn withholds_pass(key: &str, value: &str, words: &Words) -> bool {
    if !is_plain_no(value) && !value.eq_ignore_ascii_case("false") {
        return false;
    }
    let last_word = key.rsplit(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty());
    last_word.is_some_and(|word| words.leaning(word) == Some(Token::Pass) || is_one_of(word, AFFIRMATIONS))
}

/// `value` is what follows the piece, as in `Failed: 0`.
fn opens_against(piece: &Line, value: &str, words: &Words) -> bool {
    let is_against = |reading: Reading| {
        let is_zero =
            is_none_or_zero(value) || is_none(value) || is_none_or_zero(&reading.value[reading.word_length..]);
        match reading.said.leaning() {
            Some(Token::Fail) => !is_zero,
            // `## Concerns` only names a section.
            Some(Token::Insufficient) => !is_zero && !piece.margin.is_heading,
            _ => false,
        }
    };
    let reading = value::read(piece.crossed_body(), words, true).filter(|_| !piece.margin.has_empty_box);
    reading.is_some_and(is_against) || refusal_in(piece.body).is_some()
}
