//! The scan of `--nonce`: only the objects that carry it, each read from its own opening brace.
//!
//! The search starts at the nonce and goes outwards, so no bracket, quote or fence before a failure can hide it.

use std::ops::Range;

use super::buffer::{RawSighting, SightingBuffer};
use super::fence::{starts_fence, strip_fence};
use super::json_spans::SpanKind;
use super::options::{NONCE_KEY, ScanOptions};
use super::part::{OwnText, Scan};
use super::sighting::{BrokenSpan, FenceKind, Role, Scope, Seen, Sighting, Statement, ValueKind};
use super::statement::is_tag_byte;
use super::{pairs, spans};
use crate::envelope::Part;
use crate::invisible;
use crate::json::{Object, lenient, string};
use crate::problem::{Form, Opening, Problem, ProblemKind};
use crate::source::Source;
use crate::text::{byte_before, head, is_space, line_end, line_start, most_items, skip, skip_back, starts_line};
use crate::token::Token;

/// The longest nonce, with every letter escaped and its quotes.
const LONGEST_SPELLING: usize = 64 * 6 + 2;
/// To keep time linear, the backward searches for a `{` may together read this many times the text's length.
const READINGS: usize = 16;
/// A bracket, a quote, a colon or a question mark may show that the pass is not the end, or not meant.
const CLOSING_MARKS: [char; 14] = ['`', '.', '!', ';', ',', ')', '-', '*', '_', '=', '。', '—', '–', '…'];

/// `plain` is the ordinary scan of the same parts, which knows where the agent reasons and what it states in text.
pub fn sightings<'a>(
    parts: &'a [Part],
    plain: &Scan<'a>,
    nonce: &str,
    options: &'a ScanOptions,
) -> Result<Vec<Sighting<'a>>, Problem> {
    let mut buffer = SightingBuffer::for_text_of(parts.iter().map(|part| part.text().len()).sum());
    let mut objection = plain.sightings.iter().find_map(|sighting| Some((sighting.part, objection(sighting, parts)?)));
    for ((part, own_text), index) in parts.iter().zip(&plain.own_text).zip(0..) {
        let text = part.text();
        let json_spans = spans::find_at(text, &openers(text, own_text.start, nonce)?, options, &mut buffer)?;
        let damage = json_spans.0.iter().filter(|(_, kind)| *kind != SpanKind::Whole).map(|(span, _)| span.clone());
        pairs::find_in(text, damage, &json_spans, options, &mut buffer)?;
        let from = |part: u32| plain.sightings.partition_point(|sighting| sighting.part < part);
        mark_enclosed(text, &plain.sightings[from(index)..from(index + 1)], &mut buffer)?;
        if let Some((_, objection)) = objection.take_if(|(part, _)| *part == index) {
            buffer.push(objection)?;
        }
        buffer.close_text(None, |raw| {
            let source = source(&raw, part, own_text, nonce);
            Sighting { part: index, at: raw.at, span: raw.span, source, fence_kind: FenceKind::Prose, seen: raw.seen }
        })?;
    }
    Ok(buffer.into_sightings())
}

/// Whether `text` has no words: only what cannot be seen, punctuation, rules, backticks, fences and closing tags.
pub fn may_follow_pass(mut text: &str) -> bool {
    loop {
        text = invisible::strip_start(text);
        match text.strip_prefix(CLOSING_MARKS).or_else(|| strip_fence(text)).or_else(|| strip_closing_tag(text)) {
            Some(rest) => text = rest,
            None => return text.is_empty(),
        }
    }
}

fn strip_closing_tag(text: &str) -> Option<&str> {
    let name = text.strip_prefix("</")?;
    name[skip(name, 0, |byte| is_tag_byte(byte) || byte == b':')..].strip_prefix('>')
}

/// In `{"example": {"nonce": …}` the outer object never closes, so the inner one cannot be the answer. The broken span
/// is added too, so that the warning can name it.
fn mark_enclosed(text: &str, plain: &[Sighting], buffer: &mut SightingBuffer) -> Result<(), Problem> {
    let mut objects: Vec<&mut RawSighting> =
        buffer.list.iter_mut().filter(|raw| matches!(raw.seen, Seen::Object(_)) && !raw.is_inner).collect();
    let mut enclosing = Vec::new();
    for sighting in plain {
        let Seen::Damage(damage @ (BrokenSpan::Cut(Opening::Object) | BrokenSpan::Broken(..) | BrokenSpan::Fragment)) =
            sighting.seen
        else {
            continue;
        };
        let first = objects.partition_point(|raw| raw.at <= sighting.at);
        let end = reach_of_damage(text, sighting.span.clone());
        let count = objects[first..].partition_point(|raw| raw.at < end);
        objects[first..first + count].iter_mut().for_each(|raw| raw.is_inner = true);
        if count > 0 {
            enclosing.push(RawSighting::new(sighting.span.clone(), Seen::Damage(damage)));
        }
    }
    enclosing.into_iter().try_for_each(|damage| buffer.push(damage))
}

/// Where a broken span ends. A `{` left open in mid-sentence does not swallow the answer on a later line, unless the
/// lines between read as JSON.
fn reach_of_damage(text: &str, span: Range<usize>) -> usize {
    let text = &text[..span.end];
    if opens_line(text, span.start) {
        return span.end;
    }
    line_end(text, span.start).max(lenient::plausible_extent(text, span.start, starts_fence).0)
}

fn opens_line(text: &str, at: usize) -> bool {
    matches!(byte_before(text, at), None | Some(b'\n'))
}

fn source(raw: &RawSighting, part: &Part, own_text: &OwnText, nonce: &str) -> Source {
    let is_whole = match &raw.seen {
        Seen::Object(candidate) => !raw.is_inner && carries(&candidate.object, nonce),
        seen => matches!(seen, Seen::Damage(_) | Seen::Statement(_)),
    };
    if !is_whole {
        return Source::Damaged;
    }
    let regions = own_text.regions.as_ref().expect("they are kept under a nonce");
    let (first, last) = (raw.span.start - own_text.start, raw.span.end - 1 - own_text.start);
    // `"summary": "drop </think>"` would make all before the tag reasoning, so the object's last byte is what is
    // tested.
    if regions.source(last) == Source::Reasoning {
        return Source::Reasoning;
    }
    // An agent that forgets to close a code sample still gives its answer at the margin.
    let follows_open_code = regions.unclosed_code.is_some_and(|code| code < first) && opens_line(part.text(), raw.at);
    let is_quoted = regions.source(first) == Source::Quoted && !regions.starts_lone_content(first);
    if is_quoted && !follows_open_code { Source::Quoted } else { part.source }
}

fn carries(object: &Object, nonce: &str) -> bool {
    let mut values = object.named(NONCE_KEY).peekable();
    values.peek().is_some() && values.all(|(_, value)| value.start(LONGEST_SPELLING) == nonce)
}

/// `Verdict: FAIL` opening a line of the agent's own. It lacks the nonce, so it cannot fail the gate, but it stops a
/// pass.
fn objection<'a>(sighting: &Sighting<'a>, parts: &[Part]) -> Option<RawSighting<'a>> {
    let Seen::Statement(statement) = sighting.seen else { return None };
    let part = &parts[sighting.part as usize];
    let token = statement.kind.leaning().filter(|token| *token != Token::Pass)?;
    let opens_line = statement.scope == Scope::Whole || matches!(statement.form, Form::Line | Form::Heading);
    let is_own = part.source == Source::Own && is_own_line(sighting.source, &part.text()[sighting.at..]);
    if !(statement.role == Role::Field && opens_line && is_own) {
        return None;
    }
    let statement = Statement { kind: ValueKind::InactiveWord(token), scope: Scope::Whole, ..statement };
    Some(RawSighting::new(sighting.span.clone(), Seen::Statement(statement)))
}

/// Whether `line` is neither quoted nor a line of JSON or of a diff.
pub fn is_own_line(source: Source, line: &str) -> bool {
    let is_data = matches!(line.trim_ascii_start().as_bytes(), [b'"' | b'\'', ..] | [b'+' | b'-', b'!'..=u8::MAX, ..]);
    // A bracket that was left open does not make the lines after it any less the agent's own.
    matches!(source, Source::Own | Source::Damaged) && !is_data
}

/// What stands before the last object with the nonce, without the line that opens its fence.
pub fn before_answer<'a>(text: &'a str, nonce: &str) -> Result<&'a str, Problem> {
    let Some(&opener) = openers(text, 0, nonce)?.last() else { return Ok(text) };
    let before = text[..opener].trim_ascii_end();
    let (above, last_line) = before.split_at(line_start(before, before.len()));
    Ok(if starts_fence(last_line) { above } else { before })
}

/// Where each object that has the nonce as a member opens, from `start` on and in the order of the text.
fn openers(text: &str, start: usize, nonce: &str) -> Result<Vec<usize>, Problem> {
    let (mut openers, mut spare) = (Vec::new(), text.len().saturating_mul(READINGS));
    for colon in memchr::memchr_iter(b':', &text.as_bytes()[start..]).map(|gap| start + gap) {
        let Some(key) = member_at(text, colon, nonce).filter(|&key| key >= start) else { continue };
        let opener = enclosing_brace(&text[start..key]).map(|gap| start + gap);
        let too_many = ProblemKind::TooMany(most_items(text.len()));
        spare = spare.checked_sub(key - opener.unwrap_or(start)).ok_or(too_many)?;
        openers.extend(opener);
    }
    openers.sort_unstable();
    openers.dedup();
    Ok(openers)
}

/// Where the key starts, if `colon` is that of `"nonce": VALUE` and no sentence only mentions it.
fn member_at(text: &str, colon: usize, nonce: &str) -> Option<usize> {
    let value = head(&text[skip(text, colon + 1, is_space)..], LONGEST_SPELLING);
    let is_nonce = value.starts_with(nonce) || string::split_quoted(value).is_some_and(|(string, _)| string.is(nonce));
    if !is_nonce {
        return None;
    }
    let key = pairs::key_start(text, colon, NONCE_KEY)?;
    let follows_mark = matches!(byte_before(text, skip_back(text, key, is_space)), Some(b'{' | b','));
    let is_quoted = text[key..].starts_with(['"', '\'']);
    let is_sentence = !is_quoted && value.starts_with(nonce);
    ((follows_mark && !is_sentence) || (is_quoted && starts_line(text, key))).then_some(key)
}

/// The last `{` of `before` that is still open at its end. Strings are passed over, so for valid JSON this is exact.
fn enclosing_brace(before: &str) -> Option<usize> {
    let (mut depth, mut is_in_string) = (0_usize, false);
    for at in memchr::memrchr3_iter(b'{', b'}', b'"', before.as_bytes()) {
        match before.as_bytes()[at] {
            b'"' => is_in_string ^= (at - skip_back(before, at, |byte| byte == b'\\')).is_multiple_of(2),
            _ if is_in_string => {}
            b'}' => depth += 1,
            _ if depth == 0 => return Some(at),
            _ => depth -= 1,
        }
    }
    None
}
