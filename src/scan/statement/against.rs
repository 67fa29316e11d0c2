//! Finds what speaks against the work without being a verdict, such as `Do not merge` or `Tests: FAIL`.

use super::context::ScanContext;
use super::forms::is_table_head;
use super::items::is_priority_label;
use super::keyless::is_over_none;
use super::occurrences::occurrences;
use super::parents::Parent;
use super::placed::Placed;
use super::value::{self, Reading};
use crate::decoration;
use crate::lexicon::{
    DESCRIBING_VERBS, NEGATIONS, REFUSAL_LEADS, REFUSAL_LINKS, REFUSALS, REFUSED_ACTS, VERBS, VERDICT_KEYS, Vocabulary,
    ZERO,
};
use crate::problem::{Form, Problem};
use crate::scan::buffer::{RawSighting, SightingBuffer};
use crate::scan::line::Line;
use crate::scan::options::FindingSearch;
use crate::scan::sighting::{Role, Scope, Seen, Strength, ValueKind};
use crate::sentence::{is_everyday, is_in_capitals, is_none, is_refusal, says_nothing, starts_remark, words};
use crate::text::{first_line, head, is_one_of, lines, offset_in, tail};
use crate::token::Token;
use crate::words::{Words, is_negation, is_separator, opens_with, strip_phrase};

/// How much of a value is looked at.
pub const REACH: usize = 1024;
/// No refusal is longer.
const LONGEST_REFUSAL: usize = 64;

/// Adds the first failing line if a pass is weak, and the last refusal that could take a pass back.
pub fn add_objections<'a>(context: &ScanContext<'a, '_>, buffer: &mut SightingBuffer<'a>) -> Result<(), Problem> {
    let options = context.options;
    let may_pass = |raw: &&RawSighting| match &raw.seen {
        Seen::Statement(statement) => {
            let passes = statement.kind == ValueKind::Known(Token::Pass) && statement.role != Role::Field;
            statement.scope == Scope::Whole && (passes || options.judged.iter().any(|field| statement.gives(field)))
        }
        Seen::Object(candidate) => {
            // In `load-findings`, a list passes with no verdict beside it.
            options.findings == FindingSearch::InJsonOrLists
                || options.judged.iter().chain([&options.field]).any(|field| field.is_in(&candidate.object))
        }
        _ => false,
    };
    let mut passes: Vec<&RawSighting> = buffer.list.iter().filter(may_pass).collect();
    if !buffer.list.iter().any(|raw| matches!(raw.seen, Seen::Object(_))) {
        // In `load-findings`, `- Minor: a typo` may be all that passes a review.
        passes.extend(
            buffer.list.iter().find(|raw| matches!(raw.seen, Seen::Item(label, _) if !is_priority_label(label))),
        );
    }
    let is_weak = |raw: &&RawSighting| match raw.seen {
        Seen::Statement(statement) => statement.strength == Strength::Weak,
        ref seen => matches!(seen, Seen::Item(..)),
    };
    let is_weak = options.no_answer_may_pass || passes.iter().any(is_weak);
    let Some(from) = (if is_weak { Some(0) } else { passes.iter().map(|raw| raw.at).min() }) else { return Ok(()) };
    let refusal = last_refusal(context, from);
    let reads_lines = is_weak && (options.reads_statements() || options.reads_findings_in_text());
    let failing_line = if reads_lines { first_failing_line(context) } else { None };
    let objections =
        [(failing_line, Role::Objection(Strength::Weak), Form::Line), (refusal, Role::Refusal, Form::Sentence)];
    for (text, role, form) in objections {
        let Some(text) = text else { continue };
        let statement =
            Reading::new(ValueKind::InactiveWord(Token::Fail), text, 0).statement("", role, Scope::Mention, form);
        buffer.add(context.span_of(text), Seen::Statement(statement))?;
    }
    Ok(())
}

fn first_failing_line<'a>(context: &ScanContext<'a, '_>) -> Option<&'a str> {
    let mut own_texts = context.own.iter().map(|piece| &context.text[piece.clone()]);
    own_texts.find_map(|text| {
        let mut placed = lines(text).map(|(start, line)| Placed {
            line: Line::lex(line),
            parent: Parent::default(),
            onward: &text[start..],
        });
        let failing = placed
            .find(|placed| is_failing(placed, &context.options.words) && !context.is_in_whole_json(placed.line.body))?;
        Some(failing.line.text.trim_ascii_start())
    })
}

/// Whether the line, or a value on it, opens with a failing word or a cross.
fn is_failing(placed: &Placed, known: &Words) -> bool {
    let line = &placed.line;
    let fails = |text: &str| {
        let bare = decoration::strip_start(text);
        let has_failing_word = || known.opening(bare).is_some_and(|word| word.token == Token::Fail);
        let is_no_sentence =
            || value::read(head(text, REACH), known, true).is_some_and(|reading| reading.kind != ValueKind::Text);
        decoration::has_cross(&text[..text.len() - bare.len()]) || (has_failing_word() && is_no_sentence())
    };
    if line.margin.has_empty_box {
        return false;
    } else if line.margin.is_row {
        // The first row names the columns, and one may be called `Failed`.
        return !is_table_head(placed.following()) && line.text.split('|').skip(2).any(fails);
    }
    let value = line.label().map(|label| label.value);
    let is_denied =
        || value.is_some_and(|value| says_nothing(value) || is_none(decoration::strip(value))) || is_over_none(placed);
    value.is_some_and(fails) || (fails(line.crossed_body()) && !is_denied())
}

/// The last refusal in the agent's own words after `from`, to the end of its line.
///
/// Negations are common, so it searches for the words that end a refusal, such as `merge`, and reads back from each.
fn last_refusal<'a>(context: &ScanContext<'a, '_>, from: usize) -> Option<&'a str> {
    let mut last_words: Vec<&str> = REFUSALS.iter().filter_map(|refusal| refusal.rsplit(' ').next()).collect();
    last_words.dedup();
    let mut last: Option<usize> = None;
    for piece in context.own.iter().filter(|piece| piece.end > from) {
        for gap in context.json_spans.around_whole(piece.start.max(from)..piece.end) {
            for hit in
                last_words.iter().chain(REFUSED_ACTS).flat_map(|word| occurrences(context.text, gap.clone(), word))
            {
                let near =
                    tail(&context.text[gap.start..hit.end], LONGEST_REFUSAL).rsplit('\n').next().unwrap_or_default();
                let refusal = refusal_in(near).filter(|_| !decoration::has_empty_box(near));
                last = last.max(refusal.map(|refusal| offset_in(context.text, refusal)));
            }
        }
    }
    last.map(|start| first_line(head(&context.text[start..], REACH)))
}

/// `do not merge`, `should **not** be merged` or `requesting changes`, but not `does not merge` or `not requesting changes`.
pub fn refusal_in(text: &str) -> Option<&str> {
    let mut previous = "";
    for word in words(text) {
        let previous = std::mem::replace(&mut previous, word.text);
        let rest = strip_phrase(word.onward, NEGATIONS).map(decoration::strip_start);
        let rest = rest.map(|rest| strip_phrase(rest, REFUSAL_LINKS).map_or(rest, decoration::strip_start));
        let is_refused =
            rest.is_some_and(|rest| opens_with(rest, REFUSED_ACTS)) && !is_one_of(previous, DESCRIBING_VERBS);
        let is_negated = !word.opens_clause && (is_negation(previous) || is_none(previous));
        if is_refused || (opens_with(word.onward, REFUSALS) && !is_negated) {
            return Some(word.onward);
        }
    }
    None
}

/// `Do not merge this` or `I cannot approve it`, but not `Users cannot approve their own requests`.
pub fn opens_with_refusal(text: &str) -> bool {
    let text = decoration::strip_start(head(text, REACH));
    let after_lead = strip_phrase(text, REFUSAL_LEADS).map(decoration::strip_start);
    [Some(text), after_lead].into_iter().flatten().any(|text| {
        let start = head(text, LONGEST_REFUSAL);
        refusal_in(start).is_some_and(|refusal| refusal.len() == start.len())
    })
}

/// `FAIL: data loss`, but not `fail-safe`, `Failed tests were fixed` or `failed: 0`.
pub fn is_failure_with_reason(text: &str, words: &Words) -> bool {
    let text = decoration::strip_start(head(text, REACH));
    let Some(word) = words.opening(text).filter(|word| word.is_in_use && word.token == Token::Fail) else {
        return false;
    };
    let rest = &text[word.length..];
    let is_count = rest.strip_prefix(':').is_some_and(|count| is_one_of(count.trim(), ZERO));
    !is_count && !rest.trim_start_matches(' ').starts_with(char::is_alphanumeric)
}

/// `FAIL: the tests are broken` or `Changes requested.`, but not `Failed uploads are retried` or `Failed: 0 of 12`.
pub fn opens_with_verdict_against(text: &str, words: &Words) -> bool {
    let text = decoration::strip_start(head(text, REACH));
    let after_key = strip_phrase(text, VERDICT_KEYS).and_then(|rest| decoration::strip_start(rest).strip_prefix(':'));
    let text = after_key.map_or(text, decoration::strip_start);
    let Some(known) = words.opening(text).filter(|known| known.token != Token::Pass) else { return false };
    let (word, rest) = text.split_at(known.length);
    let is_count = rest.strip_prefix(':').is_some_and(|count| opens_with(count.trim_start(), ZERO));
    let is_code =
        rest.strip_prefix(['.', '(']).is_some_and(|next| !next.is_empty() && !next.starts_with(char::is_whitespace));
    let is_shouted =
        is_in_capitals(word) && rest.starts_with(' ') && !is_everyday(word) && !opens_with(rest.trim_start(), VERBS);
    let is_set_apart = starts_remark(rest) && (after_key.is_some() || is_in_capitals(word) || !is_everyday(word));
    (is_shouted || is_set_apart) && !is_count && !is_code
}

/// Whether it opens with a failing or undecided word of any vocabulary, as `needs_improvement` does.
pub fn opens_without_pass(text: &str, words: &Words) -> bool {
    words.opening(decoration::strip_start(&spaced(text))).is_some_and(|word| word.token != Token::Pass)
}

/// Whether it is a pass word of any vocabulary, with at most a harmless remark.
pub fn is_plain_pass(text: &str) -> bool {
    let words = Words::new(&[], &[], Vocabulary::Prose);
    value::read(head(text, REACH), &words, false).is_some_and(|reading| reading.kind == ValueKind::Known(Token::Pass))
}

/// Whether it opens with a word that does not pass, or with a cross, or holds a refusal.
fn opens_against(text: &str, words: &Words) -> bool {
    let line = Line::lex(head(text.trim_start(), REACH));
    opens_without_pass(line.body, words)
        || decoration::has_cross(line.marks)
        || is_refusal(line.body)
        || refusal_in(line.body).is_some()
}

/// Whether it opens against the work, is `false`, or passes with a caveat.
pub fn speaks_against(text: &str, words: &Words) -> bool {
    let spaced = spaced(text);
    let reading = value::read(&spaced, &words.with_vocabulary(Vocabulary::Prose), false);
    opens_against(text, words)
        || decoration::strip(&spaced).eq_ignore_ascii_case("false")
        || reading.is_some_and(|reading| reading.kind == ValueKind::Qualified)
}

/// Its start, with a space for each `_` or `-` within a word.
fn spaced(text: &str) -> String {
    let mut follows_alphanumeric = false;
    let space = |character: char| {
        let is_within_word =
            std::mem::replace(&mut follows_alphanumeric, character.is_alphanumeric()) && is_separator(character);
        if is_within_word { ' ' } else { character }
    };
    head(text, REACH).chars().map(space).collect()
}
