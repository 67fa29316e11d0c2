//! What may follow a pass word: it must be affirmed, and have no caveat.

use super::template::is_template;
use crate::lexicon::{CAVEAT_LABELS, HARMLESS_ENDINGS, NEGATIONS, Vocabulary, WARNINGS};
use crate::scan::line::lines_below;
use crate::scan::sighting::{Statement, ValueKind};
use crate::sentence::{REMARK_MARKS, after_decoration, is_none, is_plain_no, is_refusal, starts_remark, with_amounts};
use crate::text::{head, is_one_of, offset_in};
use crate::token::Token;
use crate::words::{Words, ends_word, is_same_word, opens_with, strip_phrase};
use crate::{caveat, decoration};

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
    } else if caveat::caveat_or_doubt(remark, known).is_some() {
        ValueKind::Qualified
    } else if starts_remark(rest) && remark.trim_ascii_end() != "," && decoration::strip_empty_box(remark).is_none() {
        // `PASS (two nits)` passes. `PASS,` does not: that comma ends a member in code, or a sentence that was cut.
        ValueKind::Known(Token::Pass)
    } else {
        ValueKind::RunsOn
    }
}

/// Whether `text` is a YAML comment that leaves the pass before it as it is.
pub fn is_plain_comment(text: &str, known: &Words) -> bool {
    let Some(comment) = text.strip_prefix("# ") else { return false };
    !comment.trim_ascii_end().contains('\n')
        && (!caveat::is_in_comment(comment) || is_template(comment.trim_ascii(), known))
}

/// What follows `with nits` or `as is`, if `rest` opens with such an ending.
fn without_ending<'a>(rest: &'a str, known: &Words) -> &'a str {
    let ending = strip_phrase(rest.trim_start_matches(['*', ' ']), HARMLESS_ENDINGS);
    let ending = ending.filter(|rest| ends_word(rest) && known.has(Vocabulary::Prose));
    caveat::strip_notes(rest).or(ending).unwrap_or(rest)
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
        || NEGATIONS.iter().any(|negation| is_same_word(whole_answer, negation))
        || answer_to_label(remark).is_some_and(is_refusal)
}

fn answer_to_label(remark: &str) -> Option<&str> {
    remark.strip_prefix([':', '：', '=']).map(decoration::strip_start)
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
    caveat::caveat_or_doubt(after_decoration(without_ending(rest, known)), known).or(below.map(|line| line.body))
}

/// Whether the next line with text opens with a caveat. `text` starts on the line of the pass.
pub fn is_set_below(text: &str) -> bool {
    let Some(line) = lines_below(text).next() else { return false };
    let after_label = strip_phrase(line.body, CAVEAT_LABELS).map(|rest| rest.trim_start_matches('*'));
    let lists_caveats = after_label.is_some_and(|rest| {
        let listed = rest.strip_prefix(':').unwrap_or(rest);
        (listed.len() < rest.len() || decoration::fills(rest)) && !is_none(decoration::strip(listed))
    });
    lists_caveats || caveat::opens_next_line(line.body)
}

/// Whether a sentence with no known word at its start still speaks against the work. `no blockers` does not.
pub fn sounds_negative(sentence: &str) -> bool {
    with_amounts(head(sentence, SENTENCE_REACH)).any(|(word, amount)| {
        amount != Some(false) && (is_one_of(word.text, WARNINGS) || opens_with(word.onward, NEGATIONS))
    })
}
