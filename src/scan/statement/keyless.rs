//! A word with no key: a whole reply, or the word that opens or ends a review.

use std::ops::Range;

use super::context::ScanContext;
use super::outline::Outline;
use super::placed::Placed;
use super::remark;
use super::value::{self, Reading};
use crate::condition::is_only_score;
use crate::decoration;
use crate::problem::{Form, Problem};
use crate::scan::buffer::SightingBuffer;
use crate::scan::fence::{fenced_content, starts_fence};
use crate::scan::line::{Line, lines_below};
use crate::scan::sighting::{FenceKind, Role, Scope, Seen, Statement, Strength, ValueKind};
use crate::sentence::{is_everyday, is_in_capitals, says_nothing};
use crate::token::Token;

const LONGEST_LONE_WORD: usize = 1024;
/// A longer line is not a word alone.
const LONGEST_LONE_LINE: usize = 40;
const OPENING_LINES: usize = 3;

/// The statement that is the whole reply, if it is one word or one number.
pub fn lone_answer<'a>(context: &ScanContext<'a, '_>) -> Option<(Range<usize>, Statement<'a>)> {
    lone_score(context).or_else(|| lone_word(context))
}

fn statement(reading: Reading<'_>, scope: Scope) -> Statement<'_> {
    reading.statement("", Role::Prose, scope, Form::Word)
}

/// If `--pass-if` reads one field, a reply that is only a number is that field.
fn lone_score<'a>(context: &ScanContext<'a, '_>) -> Option<(Range<usize>, Statement<'a>)> {
    let ([field], text) = (&context.options.judged[..], context.text.trim_ascii()) else { return None };
    if text.len() > LONGEST_LONE_LINE || !is_only_score(text) {
        return None;
    }
    Some((
        context.span_of(text),
        Reading::new(ValueKind::Text, text, 0).statement(field.name(), Role::Value, Scope::Whole, Form::Word),
    ))
}

/// A known word may be decorated, or have a quotation beside it. An unknown one counts only if it is all of the reply.
fn lone_word<'a>(context: &ScanContext<'a, '_>) -> Option<(Range<usize>, Statement<'a>)> {
    if !context.options.lone_word {
        return None;
    }
    let (all, words) = (context.text.trim_ascii(), &context.options.words);
    let text = match context.own {
        [own] => context.text[own.clone()].trim_ascii(),
        _ => all.strip_prefix("> ")?,
    };
    let unfenced = fenced_content(text).unwrap_or(text);
    if text.len() > LONGEST_LONE_WORD {
        return None;
    }
    let line = Line::lex(unfenced);
    if line.margin.has_empty_box || line.margin.is_diff || line.margin.is_row {
        return None;
    }
    let word = if words.meaning(unfenced).is_some() { unfenced } else { decoration::strip_end(line.body) };
    let is_one_word = text.len() == all.len()
        && !text.is_empty()
        && text.chars().all(|character| character.is_alphanumeric() || "_-".contains(character));
    let comment = decoration::comment(line.body);
    let has_caveat = !comment.is_empty() && !remark::is_plain_comment(comment, words);
    let (kind, value) = match words.meaning(word) {
        Some(Token::Pass) if decoration::has_cross(text) || has_caveat => return None,
        Some(token) => (ValueKind::Known(token), word),
        None if is_one_word => (ValueKind::Unknown, text),
        None => return None,
    };
    // Under `--tag`, a bare `COMPLETE` lacks the tag that was asked for. A token piped from another `verdict` is still
    // an answer.
    let is_token = matches!(kind, ValueKind::Known(token) if token.name() == word);
    let scope = if context.options.tag.is_some() && !is_token { Scope::Mention } else { Scope::Whole };
    Some((context.span_of(text), statement(Reading::new(kind, value, value.len()), scope)))
}

/// `# Review of the parser — changes requested`. A pass is never taken from there.
fn failure_in_title<'a>(title: &'a str, context: &ScanContext) -> Option<Reading<'a>> {
    let (_, last_part) = ["—", "–", " - ", ": "].iter().find_map(|mark| title.rsplit_once(mark))?;
    let reading = value::read(last_part, &context.options.words, true)
        .filter(|reading| reading.kind == ValueKind::Known(Token::Fail))?;
    let (word, rest) = reading.value.split_at(reading.word_length);
    (decoration::fills(rest) && (is_in_capitals(word) || !is_everyday(word))).then_some(reading)
}

/// Reads the lines of a review for words with no key.
pub struct Keyless<'a, 'k> {
    context: &'k ScanContext<'a, 'k>,
    outline: &'k Outline,
    /// How many of the agent's own lines have come before its first section.
    opening_lines: usize,
}

impl<'a, 'k> Keyless<'a, 'k> {
    pub fn new(context: &'k ScanContext<'a, 'k>, outline: &'k Outline) -> Self {
        Self { context, outline, opening_lines: 0 }
    }

    pub fn read(&mut self, placed: &Placed<'a>, buffer: &mut SightingBuffer<'a>) -> Result<(), Problem> {
        let (context, line) = (self.context, &placed.line);
        let span = context.span_of(line.text);
        if self.outline.title == Some(span.start)
            && let Some(reading) = failure_in_title(line.text, context)
        {
            buffer.add(context.span_of(reading.value), Seen::Statement(statement(reading, Scope::Whole)))?;
        }
        let is_before_sections = (self.outline.body..self.outline.first_section).contains(&span.start);
        let is_opening = self.opening_lines < OPENING_LINES && is_before_sections;
        self.opening_lines += usize::from(is_opening && context.is_own(line.text));
        let Some(mut reading) = opening_word(line, context) else { return Ok(()) };
        let does_not_pass = reading.kind.leaning().is_some_and(|token| token != Token::Pass);
        let is_heading = line.margin.is_heading() || line.marks.starts_with('*');
        let is_at_an_end = is_opening || span.end == context.own_end;
        // A section called "Issues found" may well say that there are none.
        if !is_at_an_end && is_heading && !is_in_capitals(&reading.value[..reading.word_length]) {
            return Ok(());
        } else if does_not_pass && (is_heading || line.leads_in()) && is_over_none(placed) {
            let objection = reading.statement("", Role::Objection(Strength::OtherKey), Scope::Item, Form::Word);
            return buffer.add(span, Seen::Statement(objection));
        }
        let scope = match reading.kind {
            _ if does_not_pass && !is_at_an_end => Scope::Item,
            _ if !is_at_an_end => return Ok(()),
            _ if does_not_pass || reading.kind == ValueKind::Qualified => Scope::Whole,
            _ if placed.parent.is_just_above || placed.parent.is_in_example() => context.example_scope(),
            _ => Scope::Whole,
        };
        if reading.kind == ValueKind::Known(Token::Pass) && remark::is_set_below(placed.onward) {
            reading.kind = ValueKind::Qualified;
        }
        buffer.add(span, Seen::Statement(statement(reading, scope)))
    }
}

/// Whether the line has no value of its own, and the next one only says `None`.
pub fn is_over_none(placed: &Placed) -> bool {
    let has_value = placed.line.label().is_some_and(|label| !decoration::fills(label.value));
    !has_value && lines_below(placed.following()).next().is_some_and(|next| says_nothing(next.body))
}

/// The verdict word that opens `line`, if it is in capitals or stands alone. One in a list speaks of that item, and is
/// skipped.
fn opening_word<'a>(line: &Line<'a>, context: &ScanContext) -> Option<Reading<'a>> {
    let margin = line.margin;
    let is_item = margin.is_nested() || margin.is_diff || margin.is_row;
    let is_short = line.body.len() <= LONGEST_LONE_LINE;
    let may_open_in_capitals = !line.body.bytes().take(2).any(|byte| byte.is_ascii_lowercase());
    if is_item || margin.has_empty_box || !(is_short || may_open_in_capitals) || starts_fence(line.text) {
        return None;
    }
    let start = context.span_of(line.text).start;
    if context.regions.fence_kind(start) != FenceKind::Prose || context.json_spans.at(start).is_some() {
        return None;
    }
    let (word, rest) = line.body.split_at(context.options.words.opening(line.body)?.length);
    if !(is_in_capitals(word) || (is_short && decoration::fills(rest))) {
        return None;
    }
    value::read(line.crossed_body(), &context.options.words, true).filter(|reading| reading.word_length > 0)
}
