//! Reads the statement that a key makes on its line.

use super::context::ScanContext;
use super::forms::{self, Written};
use super::keys::{self, Key, Lead, is_status_key};
use super::occurrences::occurrences;
use super::outline::Outline;
use super::placed::Placed;
use super::remark;
use super::repeats::Repeats;
use super::value::{self, Reading};
use crate::condition::opens_with_number;
use crate::lexicon::{ADVICE_KEYS, QUESTION};
use crate::problem::{Form, Problem};
use crate::scan::buffer::SightingBuffer;
use crate::scan::fence::starts_fence;
use crate::scan::line::{Line, lines_below};
use crate::scan::sighting::{FenceKind, Role, Scope, Seen, Statement, Strength, ValueKind};
use crate::source::Source;
use crate::text::{first_line, head, is_indent, offset_in, range_in, skip, tail};
use crate::token::Token;
use crate::words::is_same_word;
use crate::{caveat, decoration};

/// How much of a sentence is read after a key in it, and before one.
const MENTION_REACH: usize = 200;
const MOST_FURTHER_LINES: usize = 8;

pub struct Keyed<'a, 'k> {
    context: &'k ScanContext<'a, 'k>,
    outline: &'k Outline,
    pub repeats: Repeats<'a>,
}

impl<'a, 'k> Keyed<'a, 'k> {
    pub fn new(context: &'k ScanContext<'a, 'k>, outline: &'k Outline) -> Self {
        Self { context, outline, repeats: Repeats::default() }
    }

    /// `spelling` is the key where it stands on the line.
    pub fn read(
        &mut self,
        placed: &Placed<'a>,
        spelling: &'a str,
        key: Key<'a>,
        buffer: &mut SightingBuffer<'a>,
    ) -> Result<(), Problem> {
        let (line, context) = (&placed.line, self.context);
        let start = offset_in(line.text, spelling);
        // `:verdict:` looks like an emoji code, so a margin may hold many. All have the same value, so only the last is
        // read.
        let rest_of_margin = start + spelling.len()..line.marks.len();
        if !rest_of_margin.is_empty() && occurrences(line.marks, rest_of_margin, key.name).next().is_some() {
            return Ok(());
        }
        let before = line.text.get(line.marks.len()..start).unwrap_or_default();
        let (lead, text) = (Lead::of(before, key, line), &placed.from(spelling)[spelling.len()..]);
        // `old_verdict` is another key.
        if !lead.opens_line
            && before.trim_end_matches('_').ends_with(|character: char| character.is_ascii_alphanumeric())
        {
            return Ok(());
        }
        let words = &context.options.words;
        let Some(written) = forms::read(if lead.opens_line { text } else { mention(text) }, lead, words) else {
            return Ok(());
        };
        let Some(reading) = read_value(&written, key, context) else { return Ok(()) };
        let closes_reply = !lead.opens_line && self.closes_reply(line, before, &written, &reading);
        let scope =
            self.scope(placed, key, Lead { can_answer: lead.can_answer || closes_reply, ..lead }, &written, &reading);
        let Some(role) = self.role(line, key, lead, scope, &written, &reading) else { return Ok(()) };
        let is_affirmed = || {
            let is_crossed = decoration::has_cross(&placed.onward[..offset_in(placed.onward, reading.value)]);
            !is_crossed && !remark::is_set_below(placed.from(reading.value))
        };
        let is_unaffirmed = scope == Scope::Whole && reading.kind == ValueKind::Known(Token::Pass) && !is_affirmed();
        // `Recommendation: add a test before release` is advice, so its `before` must not count against the work.
        let sums_up_the_work = written.form == Form::Heading || !ADVICE_KEYS.contains(&key.name);
        let statement = Statement {
            value: if scope == Scope::Whole { with_caveat_below(reading.value, placed) } else { reading.value },
            kind: if is_unaffirmed { ValueKind::Qualified } else { reading.kind },
            strength: if lead.is_titled { Strength::Weak } else { key.strength() },
            sounds_negative: reading.is_refusal
                || (reading.kind == ValueKind::Text && sums_up_the_work && remark::sounds_negative(reading.value)),
            is_final: lead.sums_up,
            is_indented: line.margin.is_indented,
            ..reading.statement(
                key.name,
                role,
                scope,
                if lead.opens_line || closes_reply { written.form } else { Form::Sentence },
            )
        };
        let start = context.span_of(if lead.opens_line { line.text.trim_ascii_start() } else { spelling }).start;
        buffer.add(start..context.span_of(written.last_piece).end, Seen::Statement(statement))?;
        if scope != Scope::Whole {
            return Ok(());
        }
        self.repeats.note(&statement, context.is_own(spelling));
        if written.form == Form::Heading {
            self.read_further(statement, placed.from(reading.value), buffer)
        } else {
            Ok(())
        }
    }

    /// Whether the reply ends with a pass after a whole sentence: `All checks are green. Verdict: PASS`. That counts as
    /// a line of its own.
    fn closes_reply(&self, line: &Line, before: &str, written: &Written, reading: &Reading) -> bool {
        let near = tail(before, MENTION_REACH);
        let end = self.context.span_of(written.last_piece.trim_ascii_end()).end;
        if reading.kind != ValueKind::Known(Token::Pass)
            || end != self.context.own_end
            || line.margin.is_row
            || line.margin.is_diff
        {
            return false;
        }
        let sentence_end =
            near.rfind(['.', '!', '。', '|']).map(|at| at + near[at..].chars().next().map_or(0, char::len_utf8));
        let Some((sentence, rest)) = sentence_end.map(|end| near.split_at(end)) else { return false };
        (forms::ends_sentence(sentence) || sentence.ends_with('|'))
            && rest.starts_with([' ', '*'])
            && keys::strip_leads(decoration::strip_start(rest)).0.is_empty()
            && !line.margin.has_empty_box
            && !caveat::has_line_caveat(near)
    }

    fn scope(&self, placed: &Placed, key: Key, lead: Lead, written: &Written, reading: &Reading) -> Scope {
        let (margin, at) = (placed.line.margin, self.context.span_of(placed.line.body).start);
        let passes = reading.kind.leaning() == Some(Token::Pass) || reading.kind == ValueKind::RunsOn;
        let can_answer = lead.can_answer
            && written.can_answer
            && !placed.is_diff_context()
            && (!lead.is_titled || reading.kind == ValueKind::Known(Token::Pass));
        let is_summary =
            margin.is_heading() || lead.sums_up || (at < self.outline.first_section && !margin.is_indented);
        match key.role {
            Role::Prose if !can_answer || (is_status_key(key.name) && !is_summary) => return Scope::Item,
            _ if !can_answer => return Scope::Mention,
            _ => {}
        }
        // Only a pass can be an example. A failure after `For example:` still fails, or that line could hide a real
        // one.
        let may_pass = passes || (reading.kind == ValueKind::Text && opens_with_number(reading.value));
        let is_sample = || is_status_key(key.name) && self.context.regions.is_fenced_before_prose(at);
        if may_pass && (placed.parent.is_in_example() || is_sample()) {
            self.context.example_scope()
        } else {
            Scope::Whole
        }
    }

    /// None if the line is only a sentence that happens to hold the key.
    fn role(
        &self,
        line: &Line,
        key: Key,
        lead: Lead,
        scope: Scope,
        written: &Written,
        reading: &Reading,
    ) -> Option<Role> {
        let (options, is_word) = (self.context.options, !matches!(reading.kind, ValueKind::Text | ValueKind::Unknown));
        let (source, fence_kind) = self.context.regions.source_and_fence_kind(self.context.span_of(line.body).start);
        let is_code = source == Source::Quoted && (fence_kind != FenceKind::Prose || line.margin.is_diff);
        let leaning = reading.kind.leaning();
        if !is_word && written.is_table_head {
            None
        } else if key.role == Role::Prose
            && is_status_key(key.name)
            && is_code
            && leaning == Some(Token::Fail)
            && !self.context.regions.is_lone_content(&self.context.span_of(line.text))
        {
            Some(Role::Objection(Strength::OtherKey))
        } else if lead.is_titled && leaning.is_none() && key.role != Role::Field && source == Source::Own {
            Some(Role::Objection(Strength::Weak))
        } else if is_word || matches!(scope, Scope::Whole | Scope::Example) {
            Some(key.role)
        } else {
            // In a sentence, `the score: 3` is no verdict, but it is a value for whatever asks for the score.
            let is_asked_for = options.fields.iter().any(|field| is_same_word(field.name(), key.name));
            (is_asked_for && key.role != Role::Prose).then_some(Role::Value)
        }
    }

    /// Under `## Verdict`, a later `- [x] Reject` or `Tests: FAIL` stops the pass on the first line. `text` starts at
    /// that pass.
    fn read_further(
        &self,
        first: Statement<'a>,
        text: &'a str,
        buffer: &mut SightingBuffer<'a>,
    ) -> Result<(), Problem> {
        let further = lines_below(text).take(MOST_FURTHER_LINES);
        let section = further.take_while(|line| !line.margin.is_heading() && !starts_fence(line.text));
        for line in [Line::lex(first_line(text))].into_iter().chain(section).filter(|line| !line.margin.has_empty_box) {
            let label = line.label_with_colon().filter(|_| self.context.options.prose && !line.margin.is_indented);
            let is_option = line.margin.is_listed || decoration::find_tick(line.marks).is_some();
            let values = label.map(|label| label.value).into_iter().chain(is_option.then(|| line.crossed_body()));
            for reading in values.filter_map(|value| value::read(value, &self.context.options.words, true)) {
                if reading.kind.leaning().is_some_and(|token| token != Token::Pass) {
                    let statement = reading.statement(first.key, first.role, Scope::Item, first.form);
                    buffer.add(self.context.span_of(reading.value), Seen::Statement(statement))?;
                }
            }
        }
        Ok(())
    }
}

/// A score is judged later, from its value alone, so a caveat that opens the next line is made part of that value.
fn with_caveat_below<'a>(value: &'a str, placed: &Placed<'a>) -> &'a str {
    let onward = placed.from(value);
    if !opens_with_number(value) || !remark::is_set_below(onward) {
        return value;
    }
    let end = lines_below(onward).next().map_or(0, |below| range_in(onward, below.text).end);
    &onward[..end.max(value.len())]
}

fn read_value<'a>(written: &Written<'a>, key: Key, context: &ScanContext) -> Option<Reading<'a>> {
    let words = &context.options.words;
    let reading = if key.name == QUESTION {
        value::read_answer(written.value, words)?
    } else {
        value::read(written.value, words, written.form == Form::Heading)?
    };
    let kind = match reading.kind {
        ValueKind::Known(Token::Fail) | ValueKind::InactiveWord(Token::Fail) if written.is_sentence => {
            ValueKind::InactiveWord(Token::Fail)
        }
        _ if written.is_sentence => return None,
        ValueKind::Known(Token::Pass) if written.heads_list && reading.is_label() => ValueKind::RunsOn,
        kind => kind,
    };
    Some(Reading { kind, ..reading })
}

/// As much of the text after a key in a sentence as is read. White space after its colon is not counted.
fn mention(text: &str) -> &str {
    let near = head(text, MENTION_REACH);
    if near.ends_with([' ', '\t']) && !near.contains(char::is_alphanumeric) {
        return head(text, skip(text, near.len(), is_indent) + MENTION_REACH);
    }
    near
}
