//! Splits English text into words and clauses, and answers small questions about them.

use crate::decoration;
use crate::lexicon::{
    ABSENT, AFFIRMATION_ENDINGS, AFFIRMATION_LEADS, AFFIRMATIONS, AMOUNTS, EVERYDAY, NEGATIONS, NO, NO_FINDING, ZERO,
};
use crate::text::{head, is_one_of, offset_in, strip_suffix_in_any_case};
use crate::words::{is_same_word, is_separator, opens_with, strip_phrase, strip_word};

/// How many words further `no` or a count reaches in its clause.
const REACH_IN_WORDS: usize = 3;
const LONGEST_NOTHING: usize = 256;
pub const REMARK_MARKS: [char; 17] =
    ['-', '–', '—', '(', '[', '（', ',', ':', ';', '.', '!', '。', '，', '：', '→', '·', '\n'];

#[derive(Clone, Copy)]
pub struct SentenceWord<'a> {
    pub text: &'a str,
    /// From this word to the end of the text, for a phrase to be matched on.
    pub onward: &'a str,
    pub opens_clause: bool,
    pub opens_sentence: bool,
}

/// A hyphen or an apostrophe within a word is part of it.
pub fn bare_words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| matches!(character, '_' | '-' | '\'' | '’');
    let pieces = text.split(move |character: char| !character.is_alphanumeric() && !is_separator(character));
    pieces.map(move |word| word.trim_matches(is_separator)).filter(|word| !word.is_empty())
}

/// The same, each with its place in a clause and a sentence. The first word opens a sentence.
pub fn words(text: &str) -> impl Iterator<Item = SentenceWord<'_>> {
    let mut end = 0;
    bare_words(text).map(move |word| {
        let (start, is_first) = (offset_in(text, word), end == 0);
        let gap = &text[std::mem::replace(&mut end, start + word.len())..start];
        // A mark ends a clause only if a space follows it, so `db.rs:7` stays in one clause.
        let is_spaced_after = |marks: &[char]| gap.find(marks).is_some_and(|at| gap[at..].contains([' ', '\n']));
        let opens_sentence = is_first || (is_spaced_after(&['.', '!']) && !gap.contains(".."));
        let opens_clause = opens_sentence
            || is_spaced_after(&['.', ':', '?', '-', '|', '\n'])
            || gap.contains([',', ';', '(', '[', '–', '—', '→', '（', '，', '。']);
        SentenceWord { text: word, onward: &text[start..], opens_clause, opens_sentence }
    })
}

/// Each word, and whether one shortly before it in its clause says that there is none of it, or some.
pub fn with_amounts(text: &str) -> impl Iterator<Item = (SentenceWord<'_>, Option<bool>)> {
    let mut last: Option<(usize, bool)> = None;
    words(text).enumerate().map(move |(index, word)| {
        last = last.filter(|(at, _)| !word.opens_clause && index - at <= REACH_IN_WORDS);
        let is_some = last.map(|(_, is_some)| is_some);
        if is_none(word.text) {
            last = Some((index, false));
        } else if is_one_of(word.text, AMOUNTS) || word.text.bytes().all(|byte| byte.is_ascii_digit()) {
            last = Some((index, true));
        }
        (word, is_some)
    })
}

pub fn is_none(text: &str) -> bool {
    is_one_of(text, ZERO) || is_one_of(text, ABSENT)
}

/// Whether all of `text` says that there is nothing to list: `None found`, `N/A` or `0`.
pub fn says_nothing(text: &str) -> bool {
    let bare = decoration::strip(head(text, LONGEST_NOTHING));
    is_one_of(bare, NO_FINDING) || is_one_of(bare, ZERO)
}

/// Whether all of `text` is a short approval, such as `OK` or `Looks good to me`.
pub fn affirms(text: &str) -> bool {
    let bare = decoration::strip(text);
    let bare = strip_phrase(bare, AFFIRMATION_LEADS).map_or(bare, |rest| rest.trim_start_matches(is_separator));
    let bare = AFFIRMATION_ENDINGS.iter().find_map(|ending| strip_suffix_in_any_case(bare, ending)).unwrap_or(bare);
    AFFIRMATIONS.iter().any(|word| is_same_word(bare, word)) && !decoration::has_cross(text)
}

/// What follows a word's own decoration.
pub fn after_decoration(rest: &str) -> &str {
    decoration::strip_start_until(rest, &['(', '[', '（'])
}

/// Whether a word is followed by nothing, or by a remark that is set apart from it.
pub fn starts_remark(rest: &str) -> bool {
    let rest = after_decoration(rest);
    rest.is_empty() || rest.starts_with(REMARK_MARKS) || rest.starts_with("# ")
}

/// Whether it opens with `No` or a negation.
pub fn is_refusal(value: &str) -> bool {
    is_plain_no(value) || opens_with(value, NEGATIONS)
}

/// `No, it fails`, but not `No issues`.
pub fn is_plain_no(value: &str) -> bool {
    let rest = NO.iter().find_map(|no| strip_word(value, no));
    rest.is_some_and(|rest| !rest.starts_with('-') && starts_remark(rest))
}

pub fn is_everyday(word: &str) -> bool {
    is_one_of(word, EVERYDAY)
}

pub fn is_in_capitals(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_uppercase()) && !word.bytes().any(|byte| byte.is_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_know_where_clauses_and_sentences_open() {
        let marked = |word: SentenceWord| {
            "|".repeat(usize::from(word.opens_clause) + usize::from(word.opens_sentence)) + word.text
        };
        let text: Vec<String> = words("see db.rs:7, a non-issue - it's fine. Go").map(marked).collect();
        assert_eq!(text.join(" "), "||see db rs 7 |a non-issue |it's fine ||Go");
    }
}
