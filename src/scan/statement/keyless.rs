//! A word with no key: a whole reply, or the word that opens or ends a review.

use std::ops::Range;

use super::items::is_none_or_zero;
use super::outline::Outline;
use super::remark;
use super::scanned::{Placed, Scanned};
use super::value::{self, Reading, is_in_capitals};
use crate::condition::is_only_score;
use crate::decoration;
use crate::problem::{Form, Problem};
use crate::scan::fence::starts_fence;
use crate::scan::finds::Finds;
use crate::scan::line::{Line, bare_words, lines_below};
use crate::scan::sighting::{Rank, Role, Said, Scope, Seen, Statement, Strength};
use crate::words::Token;

const LONGEST_LONE_WORD: usize = 1024;
/// A longer line is not a word alone.
const LONGEST_LONE_LINE: usize = 40;
const OPENING_LINES: usize = 3;

/// The statement that is the whole reply, if it is one word or one number.
pub fn lone_answer<'a>(scanned: &Scanned<'a, '_>) -> Option<(Range<usize>, Statement<'a>)> {
    lone_score(scanned).or_else(|| lone_word(scanned))
}

fn statement(reading: Reading<'_>, scope: Scope) -> Statement<'_> {
    reading.statement("", Role::Prose, scope, Form::Word)
}

/// If `--pass-if` reads one field, a reply that is only a number is that field.
fn lone_score<'a>(scanned: &Scanned<'a, '_>) -> Option<(Range<usize>, Statement<'a>)> {
    let ([field], text) = (&scanned.rules.judged[..], scanned.text.trim_ascii()) else { return None };
    if text.len() > LONGEST_LONE_LINE || !is_only_score(text) {
        return None;
    }
    Some((
        scanned.span_of(text),
        Reading::new(Said::Text, text, 0).statement(field.name(), Role::Value, Scope::Whole, Form::Word),
    ))
}

/// A known word may be decorated, or have a quotation beside it. An unknown one counts only if it is all of the reply.
fn lone_word<'a>(scanned: &Scanned<'a, '_>) -> Option<(Range<usize>, Statement<'a>)> {
    if !scanned.rules.lone_word {
        return None;
    }
    let (all, words) = (scanned.text.trim_ascii(), &scanned.rules.words);
    let text = match scanned.own {
        [own] => scanned.text[own.clone()].trim_ascii(),
        _ => all.strip_prefix("> ")?,
    };
    let unfenced = text
        .strip_prefix("```")
        .and_then(|rest| rest.split_once('\n'))
        .map_or(text, |(_, rest)| rest.trim_end_matches('`').trim_ascii());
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
        && text.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    let comment = decoration::comment(line.body);
    let has_condition = !comment.is_empty() && !remark::is_plain_comment(comment, words);
    let (said, value) = match words.meaning(word) {
        Some(Token::Pass) if decoration::has_cross(text) || has_condition => return None,
        Some(token) => (Said::Known(token), word),
        None if is_one_word => (Said::Unknown, text),
        None => return None,
    };
    // With a tag asked for, only the tokens of an earlier command are answers.
    let is_token = matches!(said, Said::Known(token) if token.name() == word);
    let scope = if scanned.rules.tag.is_some() && !is_token { Scope::Mention } else { Scope::Whole };
    Some((scanned.span_of(text), statement(Reading::new(said, value, value.len()), scope)))
}

/// `# Review of the parser — changes requested`. A pass is never taken from there.
fn failure_in_title<'a>(title: &'a str, scanned: &Scanned) -> Option<Reading<'a>> {
    let (_, last_part) = ["—", "–", " - ", ": "].iter().find_map(|mark| title.rsplit_once(mark))?;
    let reading = value::read(last_part, &scanned.rules.words, true)
        .filter(|reading| reading.said == Said::Known(Token::Fail))?;
    let (word, rest) = reading.value.split_at(reading.word_length);
    (decoration::fills(rest) && (is_in_capitals(word) || !value::is_everyday(word))).then_some(reading)
}

/// Reads the lines of a review for words with no key.
pub struct Keyless<'a, 'k> {
    scanned: &'k Scanned<'a, 'k>,
    outline: &'k Outline,
    /// How many of the agent's own lines have come before its first section.
    opening_lines: usize,
}

impl<'a, 'k> Keyless<'a, 'k> {
    pub fn new(scanned: &'k Scanned<'a, 'k>, outline: &'k Outline) -> Self {
        Self { scanned, outline, opening_lines: 0 }
    }

    pub fn read(&mut self, placed: &Placed<'a>, found: &mut Finds<'a>) -> Result<(), Problem> {
        let (scanned, line) = (self.scanned, &placed.line);
        let span = scanned.span_of(line.text);
        if self.outline.title == Some(span.start)
            && let Some(reading) = failure_in_title(line.text, scanned)
        {
            found.add(scanned.span_of(reading.value), Seen::Statement(statement(reading, Scope::Whole)))?;
        }
        let is_before_sections = (self.outline.body..self.outline.first_section).contains(&span.start);
        let is_opening = self.opening_lines < OPENING_LINES && is_before_sections;
        self.opening_lines += usize::from(is_opening && scanned.is_own(line.text));
        let Some(mut reading) = opening_word(line, scanned) else { return Ok(()) };
        if scanned.regions.rank(span.start) != Rank::Prose || scanned.json_spans.at(span.start).is_some() {
            return Ok(());
        }
        let does_not_pass = reading.said.leaning().is_some_and(|token| token != Token::Pass);
        let is_heading = line.margin.is_heading || line.marks.starts_with('*');
        let is_at_an_end = is_opening || span.end == scanned.own_end;
        // A section called "Issues found" may well say that there are none.
        if !is_at_an_end && is_heading && !is_in_capitals(&reading.value[..reading.word_length]) {
            return Ok(());
        } else if does_not_pass && (is_heading || line.leads_in()) && is_over_none(placed) {
            let objection = reading.statement("", Role::Objection(Strength::OtherKey), Scope::Item, Form::Word);
            return found.add(span, Seen::Statement(objection));
        }
        let scope = match reading.said {
            _ if does_not_pass && !is_at_an_end => Scope::Item,
            _ if !is_at_an_end => return Ok(()),
            _ if does_not_pass || reading.said == Said::Qualified => Scope::Whole,
            _ if placed.parent.is_just_above || placed.parent.sets_aside => scanned.aside(),
            _ => Scope::Whole,
        };
        if reading.said == Said::Known(Token::Pass) && remark::is_set_below(placed.onward) {
            reading.said = Said::Qualified;
        }
        found.add(span, Seen::Statement(statement(reading, scope)))
    }
}

/// Whether the line has no value of its own, and the next one only says `None`.
pub fn is_over_none(placed: &Placed) -> bool {
    let has_value = placed.line.label.is_some_and(|label| !decoration::fills(label.value));
    !has_value && lines_below(placed.following()).next().is_some_and(|next| is_none_or_zero(next.body))
}

/// The known word that opens `line`, in capitals or alone. One in a list speaks of one item.
fn opening_word<'a>(line: &Line<'a>, scanned: &Scanned) -> Option<Reading<'a>> {
    let margin = line.margin;
    let is_item = margin.is_nested() || margin.is_diff || margin.is_row;
    let is_short = line.body.len() <= LONGEST_LONE_LINE;
    let opens_in_capitals = || bare_words(line.body).next().is_some_and(is_in_capitals);
    if is_item || margin.has_empty_box || !(is_short || opens_in_capitals()) || starts_fence(line.text) {
        return None;
    }
    let (word, rest) = line.body.split_at(scanned.rules.words.opening(line.body)?.length);
    if !(is_in_capitals(word) || (is_short && decoration::fills(rest))) {
        return None;
    }
    value::read(line.crossed_body(), &scanned.rules.words, true).filter(|reading| reading.word_length > 0)
}
