//! Recognises what a prompt shows in place of an answer, such as `PASS|FAIL`. An agent that repeats it has not answered.

use crate::decoration;
use crate::sentence::is_in_capitals;
use crate::text::is_name_byte;
use crate::token::Token;
use crate::words::Words;

const MOST_OPTIONS: usize = 8;

/// `A|B`, `PASS or FAIL`, `<anything>`, `...` or `___`: what a prompt shows in place of an answer.
pub fn is_template(text: &str, words: &Words) -> bool {
    let is_run_of = |mark: u8| text.len() >= 3 && text.bytes().all(|byte| byte == mark);
    let is_placeholder = text.starts_with('<') && text.ends_with('>') && !text.contains("</");
    is_placeholder || is_run_of(b'.') || is_run_of(b'_') || text == "…" || is_choice(text, words)
}

fn options(text: &str) -> impl Iterator<Item = &str> {
    let pieces =
        text.split(['|', '/', ',']).flat_map(|piece| piece.split(" or ")).flat_map(|piece| piece.split(" OR "));
    pieces
        .map(|option| decoration::strip_end(decoration::strip_start(option.trim_end_matches('\\'))))
        .filter(|option| !option.is_empty())
}

pub fn offers_pass(text: &str, words: &Words) -> bool {
    words.are_options || options(text).any(|option| words.leaning(option) == Some(Token::Pass))
}

pub fn is_choice(text: &str, words: &Words) -> bool {
    let is_name = |option: &str| !option.is_empty() && option.bytes().all(is_name_byte);
    let is_verdict = |option: &str| {
        words.leaning(option).is_some() || (is_name(option) && option.len() > 1 && is_in_capitals(option))
    };
    let has_bar = text.contains('|');
    if has_bar && text.split('|').all(|option| is_name(option.trim_ascii())) {
        return true;
    }
    (has_bar || text.contains('/') || has_or(text))
        && text.split(['|', '/', ',']).nth(MOST_OPTIONS).is_none()
        && options(text).nth(1).is_some()
        && options(text).all(is_verdict)
        && offers_pass(text, words)
}

fn has_or(text: &str) -> bool {
    text.as_bytes().windows(4).any(|word| matches!(word, b" or " | b" OR "))
}
