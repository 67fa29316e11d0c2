//! Finds a caveat in the remark after a pass or a score: `PASS once the build is green`, `9/10 (conditional on the fix)`.
//!
//! A pass is also stopped by a doubt, as in `PASS, but two tests fail`. A score is not, as its number already reflects that.

use crate::lexicon::{
    CLAUSE_CAVEATS, CLAUSE_DOUBTS, FAILURES, LIMITS, LINE_CAVEATS, NEXT_LINE_CAVEATS, NOTE_ADJECTIVES, NOTES,
    OPEN_CAVEATS, SENTENCE_CAVEATS, SENTENCE_DOUBTS, ZERO,
};
use crate::sentence::{SentenceWord, is_everyday, is_in_capitals, starts_remark, with_amounts, words};
use crate::text::is_one_of;
use crate::token::Token;
use crate::words::{Words, is_negation, is_separator, opens_with, strip_phrase, strip_word};

/// A word of a remark, with what the words before it say of it.
#[derive(Clone, Copy)]
struct RemarkWord<'a> {
    word: SentenceWord<'a>,
    is_first: bool,
    /// It is in the first sentence, or opens a clause. Deep in a later sentence, an `if` is about something else.
    is_prominent: bool,
    /// `not` or `no` comes before it.
    is_negated: bool,
    /// A number or `several` comes before it.
    is_counted: bool,
}

fn remark_words(remark: &str) -> impl Iterator<Item = RemarkWord<'_>> {
    let (mut sentences, mut follows_negation) = (0, false);
    with_amounts(remark).enumerate().map(move |(index, (word, amount))| {
        sentences += usize::from(word.opens_sentence);
        RemarkWord {
            word,
            is_first: index == 0,
            is_prominent: sentences == 1 || word.opens_clause,
            is_negated: std::mem::replace(&mut follows_negation, is_negation(word.text)) || amount == Some(false),
            is_counted: amount == Some(true),
        }
    })
}

pub fn has_caveat(remark: &str) -> bool {
    remark_words(remark).any(|word| caveat_at(word).is_some())
}

/// The first words of `remark` that are either.
pub fn caveat_or_doubt<'a>(remark: &'a str, known: &Words) -> Option<&'a str> {
    remark_words(remark).find_map(|word| caveat_at(word).or_else(|| doubt_at(word, known)))
}

fn caveat_at(RemarkWord { word, is_prominent, is_negated, .. }: RemarkWord<'_>) -> Option<&str> {
    if is_negated && is_one_of(word.text, OPEN_CAVEATS) {
        return None;
    }
    if let Some(phrase) = opening_phrase(word.onward, LINE_CAVEATS) {
        return Some(phrase);
    }
    if !is_prominent {
        return None;
    }
    let is_open = !is_negated && strip_phrase(word.onward, OPEN_CAVEATS).is_some_and(|rest| !is_counted_as_zero(rest));
    let opens_clause = word.opens_clause && opens_with(word.onward, CLAUSE_CAVEATS);
    (is_open || opens_clause || opens_with(word.onward, SENTENCE_CAVEATS)).then_some(word.text)
}

fn doubt_at<'a>(placed: RemarkWord<'a>, known: &Words) -> Option<&'a str> {
    let word = placed.word;
    if !placed.is_prominent {
        return None;
    }
    if let Some(phrase) = opening_phrase(word.onward, SENTENCE_DOUBTS).or_else(|| doubt_with_other_negation(word)) {
        return Some(phrase);
    }
    let counts_failures = placed.is_counted && is_one_of(word.text, FAILURES);
    let is_other_verdict = !placed.is_negated && opens_other_verdict(word, known);
    (counts_failures || is_other_verdict || opens_limit(word, placed.is_first)).then_some(word.text)
}

/// `didn't run` is the same doubt as `not run`.
fn doubt_with_other_negation(word: SentenceWord<'_>) -> Option<&str> {
    if !is_negation(word.text) {
        return None;
    }
    let mut endings = SENTENCE_DOUBTS.iter().filter_map(|phrase| phrase.strip_prefix("not"));
    let rest = endings.find_map(|ending| strip_phrase(&word.onward[word.text.len()..], &[ending]))?;
    Some(&word.onward[..word.onward.len() - rest.len()])
}

/// `with changes` or `unit tests only`, but not `with nits`, nor the reason `only comments changed`.
fn opens_limit(word: SentenceWord, is_first: bool) -> bool {
    if word.text.eq_ignore_ascii_case("only") {
        let is_last = starts_remark(word.onward[word.text.len()..].trim_start_matches([')', ']']));
        return is_last || opens_with(word.onward, LIMITS) || (word.opens_clause && !is_first);
    }
    word.opens_clause && opens_with(word.onward, CLAUSE_DOUBTS) && strip_notes(word.onward).is_none()
}

/// A verdict word that does not pass. One that is also an everyday word, such as `empty`, does not count inside a clause.
fn opens_other_verdict(word: SentenceWord, known: &Words) -> bool {
    let Some(opening) = known.opening(word.onward) else { return false };
    let (spelling, rest) = word.onward.split_at(opening.length);
    let is_other = opening.token != Token::Pass || (known.are_options && opening.is_in_use && spelling.len() > 2);
    is_other && (word.opens_clause || is_in_capitals(spelling) || !is_everyday(spelling)) && !is_counted_as_zero(rest)
}

/// `rest` follows a word, as in `failed: 0` or `conditions: none`.
fn is_counted_as_zero(rest: &str) -> bool {
    let count = rest.trim_start_matches('*').strip_prefix([':', '=']).and_then(|count| words(count).next());
    count.is_some_and(|count| is_one_of(count.text, ZERO))
}

fn opening_phrase<'a>(text: &'a str, phrases: &[&str]) -> Option<&'a str> {
    strip_phrase(text, phrases).map(|rest| &text[..text.len() - rest.len()])
}

/// What follows `with notes`, if `text` opens with that.
pub fn strip_notes(text: &str) -> Option<&str> {
    let next = |text| str::trim_start_matches(text, |mark| is_separator(mark) || mark == '*');
    let mut rest = next(strip_word(next(text), "with")?);
    while let Some(after) = strip_phrase(rest, NOTE_ADJECTIVES) {
        rest = next(after);
    }
    strip_phrase(rest.trim_start_matches(|character: char| character.is_ascii_digit() || character == ' '), NOTES)
}

pub fn has_line_caveat(text: &str) -> bool {
    words(text).any(|word| opens_with(word.onward, LINE_CAVEATS))
}

/// A YAML comment often lists the other verdicts or tells of an earlier one, so only the surest words count in it.
pub fn is_in_comment(comment: &str) -> bool {
    [SENTENCE_CAVEATS, SENTENCE_DOUBTS, OPEN_CAVEATS].iter().any(|row| opens_with(comment, row))
        || has_line_caveat(comment)
}

/// Whether a line that follows a pass or a score opens with a caveat on it.
pub fn opens_next_line(line: &str) -> bool {
    opens_with(line, LINE_CAVEATS) || opens_with(line, NEXT_LINE_CAVEATS)
}
