//! Reads a statement that is written as a tag: `<promise>COMPLETE</promise>`.

use super::context::ScanContext;
use super::forms::ends_sentence;
use super::keys::Key;
use super::parents::supposes_or_cites;
use super::placed::Placed;
use super::{remark, value};
use crate::decoration;
use crate::problem::{Form, Opening, Problem};
use crate::scan::buffer::SightingBuffer;
use crate::scan::fence::starts_json_fence;
use crate::scan::line::Line;
use crate::scan::sighting::{BrokenSpan, Role, Scope, Seen, Statement, Strength, ValueKind};
use crate::text::{first_line, head, is_blank, is_name_byte, offset_in, strip_prefix_in_any_case, tail};
use crate::token::Token;

const ATTRIBUTE_REACH: usize = 512;
const LINE_REACH: usize = 4096;

pub fn is_tag_byte(byte: u8) -> bool {
    is_name_byte(byte) || byte == b'.'
}

/// Reads the element whose name is `spelling`, if a `<` stands before that.
pub fn read<'a>(
    context: &ScanContext<'a, '_>,
    placed: &Placed<'a>,
    spelling: &'a str,
    key: Key<'a>,
    buffer: &mut SightingBuffer<'a>,
) -> Result<(), Problem> {
    let Some(before) = placed.onward[..offset_in(placed.onward, spelling)].strip_suffix('<') else { return Ok(()) };
    let Some(inside) = after_opening_tag(&placed.from(spelling)[spelling.len()..]) else { return Ok(()) };
    let (content, after) = split_at_closing_tag(inside, key.name);
    let (start, content) = (context.span_of(before).end, content.trim_ascii());
    // A tag around JSON leaves the voting to the JSON.
    if decoration::strip_start(content).starts_with('{') || starts_json_fence(content) || content.is_empty() {
        return Ok(());
    }
    let Some(mut reading) = value::read(content, &context.options.words, false) else { return Ok(()) };
    let end = after.map_or(context.span_of(content).end, |after| context.span_of(after).start);
    let is_known = !matches!(reading.kind, ValueKind::Text | ValueKind::Unknown);
    let mut scope = match after {
        Some(after) if stands_alone(&placed.line, before, after) || ends_reply(context, before, end) => Scope::Whole,
        None if key.role == Role::Named && !is_known && is_blank(before) => {
            return buffer.add(start..end, Seen::Damage(BrokenSpan::Cut(Opening::Tag)));
        }
        _ if is_known => Scope::Mention,
        _ => return Ok(()),
    };
    if scope == Scope::Whole && reading.kind == ValueKind::Known(Token::Pass) {
        let (lead, after) = (tail(before, LINE_REACH), after.unwrap_or_default());
        let is_crossed = decoration::has_cross(&lead[lead.rfind(char::is_alphanumeric).unwrap_or(0)..])
            || (placed.line.marks.len() >= before.len() && decoration::has_cross(lead))
            || decoration::has_cross(first_line(head(after, LINE_REACH)));
        if placed.parent.is_in_example() {
            scope = context.example_scope();
        } else if is_crossed || remark::is_set_below(after) {
            reading.kind = ValueKind::Qualified;
        }
    }
    let statement =
        Statement { strength: Strength::Verdict, ..reading.statement(key.name, key.role, scope, Form::Tag) };
    buffer.add(start..end, Seen::Statement(statement))
}

/// `rest` follows the tag's name.
fn after_opening_tag(rest: &str) -> Option<&str> {
    if !rest.starts_with(['>', ' ', '\t', '\n']) {
        return None;
    }
    let mut is_in_quotes = false;
    let ends = |byte: u8| {
        is_in_quotes ^= byte == b'"';
        !is_in_quotes && matches!(byte, b'>' | b'<')
    };
    rest[head(rest, ATTRIBUTE_REACH).bytes().position(ends)?..].strip_prefix('>')
}

/// The content, and what follows the closing tag if that comes before another element of this name.
fn split_at_closing_tag<'a>(inside: &'a str, name: &str) -> (&'a str, Option<&'a str>) {
    let is_own = |at: &usize| strip_prefix_in_any_case(inside[at + 1..].trim_start_matches('/'), name).is_some();
    let closed = memchr::memchr_iter(b'<', inside.as_bytes()).find(is_own).and_then(|at| {
        let after = strip_prefix_in_any_case(inside[at..].strip_prefix("</")?, name)?
            .trim_start_matches(' ')
            .strip_prefix('>')?;
        Some((&inside[..at], Some(after)))
    });
    closed.unwrap_or_else(|| (inside.split('<').next().unwrap_or(inside), None))
}

/// Whether its line holds nothing else but decoration and other elements. `before` is what stands before it on that line.
fn stands_alone(line: &Line, before: &str, after: &str) -> bool {
    let is_markup = |side: &str| side.starts_with('<') && side.trim_ascii_end().ends_with('>');
    let is_clear = |side: &str| decoration::fills(side) || is_markup(side);
    let (lead, rest) = (before.get(line.marks.len()..).unwrap_or_default(), first_line(head(after, LINE_REACH)));
    // A line too long to read whole does not count. `head` may stop up to three bytes early, at a character's start.
    let is_short = rest.len() < LINE_REACH - 4 && lead.len() < LINE_REACH;
    is_short
        && !line.margin.is_diff
        && !line.margin.has_empty_box
        && is_clear(rest.trim_ascii_start())
        && is_clear(lead)
}

/// Whether it follows a whole sentence, an emoji or a bracket, and none of the agent's own text follows it.
fn ends_reply(context: &ScanContext, before: &str, end: usize) -> bool {
    if !context.text.get(end..context.own_end).is_some_and(|rest| rest.trim_start_matches(['*', '`']).is_empty()) {
        return false;
    }
    let sentence = tail(before, LINE_REACH).trim_end_matches([' ', '*', '`']);
    let ends_with_mark = sentence.ends_with(|mark| matches!(mark, ')' | ']') || decoration::is_emoji(mark));
    ends_sentence(sentence) || (ends_with_mark && !supposes_or_cites(sentence.rsplit(". ").next().unwrap_or(sentence)))
}
