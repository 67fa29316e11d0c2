//! What may follow a pass word: it must be affirmed, and have no caveat.

use super::template::is_template;
use crate::decoration;
use crate::lexicon::{
    CLAUSE_CAVEATS, FAILURES, HARMLESS_ENDINGS, LIMITS, LINE_CAVEATS, NEGATIONS, NEXT_LINE_CAVEATS, NOTE_ADJECTIVES,
    NOTES, OPEN_CAVEATS, SENTENCE_CAVEATS, Vocabulary, WARNINGS, ZERO,
};
use crate::scan::line::lines_below;
use crate::scan::sighting::{Statement, ValueKind};
use crate::sentence::{
    REMARK_MARKS, SentenceWord, after_decoration, is_everyday, is_in_capitals, is_none, is_plain_no, is_refusal,
    starts_remark, with_amounts, words,
};
use crate::text::{head, is_one_of, offset_in};
use crate::token::Token;
use crate::words::{Words, ends_with_not, ends_word, is_separator, opens_with, strip_phrase, strip_word};

const SENTENCE_REACH: usize = 400;

pub fn after_pass(rest: &str, known: &Words) -> ValueKind {
    let rest = without_ending(rest, known);
    let remark = after_decoration(rest);
    // `☑ Approve ☐ Request changes`
    let other_option =
        decoration::strip_empty_box(remark).and_then(|option| known.opening(decoration::strip_start(option)));
    let is_only_choice =
        other_option.is_some_and(|word| word.token != Token::Pass) && decoration::find_tick(remark).is_none();
    if is_denied(rest) {
        ValueKind::Qualified
    } else if answer_to_label(remark).is_some_and(|answer| answer.starts_with(|first: char| first.is_ascii_digit())) {
        // `Passed: 12` counts something.
        ValueKind::RunsOn
    } else if remark.is_empty() || is_plain_comment(remark, known) || is_only_choice {
        ValueKind::Known(Token::Pass)
    } else if caveat_in(remark, known).is_some() {
        ValueKind::Qualified
    } else if starts_remark(rest) && remark.trim_ascii_end() != "," && decoration::strip_empty_box(remark).is_none() {
        // A last comma is that of a member in code, or of a sentence that was cut.
        ValueKind::Known(Token::Pass)
    } else {
        ValueKind::RunsOn
    }
}

/// A YAML comment often lists the other verdicts or tells of an earlier one, so only the surest caveats count in it.
pub fn is_plain_comment(text: &str, known: &Words) -> bool {
    let Some(comment) = text.strip_prefix("# ") else { return false };
    let has_caveat =
        opens_with(comment, SENTENCE_CAVEATS) || opens_with(comment, OPEN_CAVEATS) || has_line_caveat(comment);
    !comment.trim_ascii_end().contains('\n') && (!has_caveat || is_template(comment.trim_ascii(), known))
}

/// What follows `with nits` or `as is`, if `rest` opens with such an ending.
fn without_ending<'a>(rest: &'a str, known: &Words) -> &'a str {
    let ending = strip_phrase(rest.trim_start_matches(['*', ' ']), HARMLESS_ENDINGS);
    let ending = ending.filter(|rest| ends_word(rest) && known.has(Vocabulary::Prose));
    strip_notes(rest).or(ending).unwrap_or(rest)
}

/// `PASS?`, `Approved ❌`, `Approved: No` or `Approved (not!)`.
fn is_denied(rest: &str) -> bool {
    let remark = after_decoration(rest);
    let answer = answer_to_label(remark).unwrap_or(decoration::strip_start(remark.trim_start_matches(REMARK_MARKS)));
    let whole_answer = decoration::strip(head(answer, SENTENCE_REACH));
    remark.starts_with('?')
        || decoration::has_cross(&rest[..rest.len() - answer.len()])
        || is_plain_no(answer)
        || whole_answer.eq_ignore_ascii_case("false")
        || is_one_of(whole_answer, NEGATIONS)
        || answer_to_label(remark).is_some_and(is_refusal)
}

fn answer_to_label(remark: &str) -> Option<&str> {
    remark.strip_prefix([':', '：', '=']).map(decoration::strip_start)
}

/// What follows `with notes`, if `text` opens with that.
fn strip_notes(text: &str) -> Option<&str> {
    let next = |text| str::trim_start_matches(text, |mark| is_separator(mark) || mark == '*');
    let mut rest = next(strip_word(next(text), "with")?);
    while let Some(after) = strip_phrase(rest, NOTE_ADJECTIVES) {
        rest = next(after);
    }
    strip_phrase(rest.trim_start_matches(|character: char| character.is_ascii_digit() || character == ' '), NOTES)
}

/// The word or phrase with which `remark` sets a caveat.
fn caveat_in<'a>(remark: &'a str, known: &Words) -> Option<&'a str> {
    let (mut sentences, mut follows_not) = (0, false);
    for (index, (word, amount)) in with_amounts(remark).enumerate() {
        sentences += usize::from(word.opens_sentence);
        let is_negated = std::mem::replace(&mut follows_not, is_one_of(word.text, NEGATIONS)) || amount == Some(false);
        if let Some(phrase) = opening_phrase(word.onward, LINE_CAVEATS)
            && !(is_negated && is_one_of(word.text, OPEN_CAVEATS))
        {
            return Some(phrase);
        }
        if sentences > 1 && !word.opens_clause {
            continue;
        }
        if let Some(phrase) = opening_phrase(word.onward, SENTENCE_CAVEATS).or_else(|| contracted_caveat(word)) {
            return Some(phrase);
        }
        let is_failure_count = amount == Some(true) && is_one_of(word.text, FAILURES);
        if is_failure_count || opens_limit(word, index == 0) || (!is_negated && names_something_open(word, known)) {
            return Some(word.text);
        }
    }
    None
}

/// `didn't run` sets the caveat that `not run` does.
fn contracted_caveat(word: SentenceWord<'_>) -> Option<&str> {
    if !ends_with_not(word.text) {
        return None;
    }
    let mut endings = SENTENCE_CAVEATS.iter().filter_map(|phrase| phrase.strip_prefix("not"));
    let rest = endings.find_map(|ending| strip_phrase(&word.onward[word.text.len()..], &[ending]))?;
    Some(&word.onward[..word.onward.len() - rest.len()])
}

fn opening_phrase<'a>(text: &'a str, phrases: &[&str]) -> Option<&'a str> {
    strip_phrase(text, phrases).map(|rest| &text[..text.len() - rest.len()])
}

/// What keeps the pass word of `statement` from passing, for a message to name. None for a cross beside it.
///
/// `text` holds the statement.
pub fn reservation<'a>(statement: &Statement<'a>, text: &'a str, known: &Words) -> Option<&'a str> {
    let (onward, rest) = (&text[offset_in(text, statement.value)..], &statement.value[statement.word_length..]);
    // `Ready to merge? With fixes`
    if statement.word().eq_ignore_ascii_case("with") {
        return Some(statement.word());
    }
    if is_denied(rest) {
        return Some(rest.trim_start_matches(['*', ' ', ':']));
    }
    let below = lines_below(onward).next().filter(|_| is_set_below(onward));
    caveat_in(after_decoration(without_ending(rest, known)), known).or(below.map(|line| line.body))
}

/// `with changes` or `unit tests only`, but not `with nits`, nor the reason `only comments changed`.
fn opens_limit(word: SentenceWord, is_first: bool) -> bool {
    if word.text.eq_ignore_ascii_case("only") {
        let is_last = starts_remark(word.onward[word.text.len()..].trim_start_matches([')', ']']));
        return is_last || opens_with(word.onward, LIMITS) || (word.opens_clause && !is_first);
    }
    word.opens_clause && opens_with(word.onward, CLAUSE_CAVEATS) && strip_notes(word.onward).is_none()
}

/// `pending`, or a word that does not pass. An everyday one does not count inside a clause, nor any in `failed: 0`.
fn names_something_open(word: SentenceWord, known: &Words) -> bool {
    let other_verdict = known.opening(word.onward).filter(|opening| {
        let spelling = &word.onward[..opening.length];
        let is_other = opening.token != Token::Pass || (known.are_options && opening.is_in_use && spelling.len() > 2);
        is_other && (word.opens_clause || is_in_capitals(spelling) || !is_everyday(spelling))
    });
    let Some(rest) =
        strip_phrase(word.onward, OPEN_CAVEATS).or(other_verdict.map(|opening| &word.onward[opening.length..]))
    else {
        return false;
    };
    let count = rest.trim_start_matches('*').strip_prefix([':', '=']).and_then(|count| words(count).next());
    !count.is_some_and(|count| is_one_of(count.text, ZERO))
}

pub fn has_line_caveat(text: &str) -> bool {
    words(text).any(|word| opens_with(word.onward, LINE_CAVEATS))
}

/// Whether the next line with text opens with a caveat. `text` starts on the line of the pass.
pub fn is_set_below(text: &str) -> bool {
    let Some(line) = lines_below(text).next() else { return false };
    let after_label = strip_phrase(line.body, &["conditions", "condition"]).map(|rest| rest.trim_start_matches('*'));
    let lists_caveats = after_label.is_some_and(|rest| {
        let listed = rest.strip_prefix(':').unwrap_or(rest);
        (listed.len() < rest.len() || decoration::fills(rest)) && !is_none(decoration::strip(listed))
    });
    lists_caveats || opens_with(line.body, LINE_CAVEATS) || opens_with(line.body, NEXT_LINE_CAVEATS)
}

/// Whether a sentence with no known word at its start still speaks against the work. `no blockers` does not.
pub fn sounds_negative(sentence: &str) -> bool {
    with_amounts(head(sentence, SENTENCE_REACH)).any(|(word, amount)| {
        amount != Some(false) && (is_one_of(word.text, WARNINGS) || opens_with(word.onward, NEGATIONS))
    })
}
