//! Values that speak against the work, though they are more than one known word.

use super::value;
use crate::dress;
use crate::scan::sighting::Said;
use crate::text::{head, is_one_of};
use crate::words::{Token, Vocabulary, Words, is_joint};

/// How much of a value is looked at.
const REACH: usize = 1024;
/// Besides the words that negate, these refuse wherever they stand.
const REFUSALS: [&str; 8] = [
    "not merge",
    "n't merge",
    "not be merged",
    "n't be merged",
    "not approve",
    "n't approve",
    "requesting changes",
    "withdraw my approval",
];

/// `FAIL: data loss`, but not `fail-safe`, `Failed tests were fixed` or `failed: 0`.
pub fn is_failure_with_reason(text: &str, words: &Words) -> bool {
    let text = dress::strip_start(head(text, REACH));
    let Some(word) = words.opening(text).filter(|word| word.is_in_use && word.token == Token::Fail) else {
        return false;
    };
    let rest = &text[word.length..];
    let is_count = rest.strip_prefix(':').is_some_and(|count| is_one_of(count.trim(), &["0", "none", "false"]));
    !is_count && !rest.trim_start_matches(' ').starts_with(char::is_alphanumeric)
}

/// Whether it opens with a failing or undecided word of any vocabulary, as `needs_improvement` does.
pub fn opens_without_pass(text: &str, words: &Words) -> bool {
    words.opening(dress::strip_start(&spaced(text))).is_some_and(|word| word.token != Token::Pass)
}

/// Whether it opens with such a word, a cross or a refusal.
pub fn opens_against(text: &str, words: &Words) -> bool {
    let text = head(text.trim_start(), REACH).replace('’', "'");
    let (bare, lower_case) = (dress::strip_margin(&text), text.to_ascii_lowercase());
    opens_without_pass(bare, words)
        || dress::has_cross(&text[..text.len() - bare.len()])
        || value::is_refusal(bare)
        || REFUSALS.iter().any(|refusal| lower_case.contains(refusal))
}

/// The same, or it is `false`, or passes on a condition.
pub fn speaks_against(text: &str, words: &Words) -> bool {
    let spaced = spaced(text);
    let reading = value::read(&spaced, &words.with_vocabulary(Vocabulary::Prose), false);
    opens_against(text, words)
        || dress::undress(&spaced).eq_ignore_ascii_case("false")
        || reading.is_some_and(|reading| reading.said == Said::Qualified)
}

/// Its start, with a space for each `_` or `-` within a word.
fn spaced(text: &str) -> String {
    let mut follows_letter = false;
    let space = |letter: char| {
        let is_within_word = std::mem::replace(&mut follows_letter, letter.is_alphanumeric()) && is_joint(letter);
        if is_within_word { ' ' } else { letter }
    };
    head(text, REACH).chars().map(space).collect()
}
