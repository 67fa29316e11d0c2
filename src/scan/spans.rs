//! Finds the JSON in a text: whole objects, broken ones, and those that `--repair` can put right.

use std::borrow::Cow;
use std::ops::Range;

use super::buffer::{RawSighting, SightingBuffer};
use super::code_span::CodeSpans;
use super::fence::starts_fence;
use super::json_spans::{JsonSpans, SpanKind};
use super::opener::{Opener, Openers};
use super::options::ScanOptions;
use super::sighting::{BrokenSpan, Candidate, Seen};
use crate::json::lenient::{self, Quoting, Stop};
use crate::json::repair::{Repaired, repair};
use crate::json::{Checker, JsonError, JsonErrorKind, Object, Prober, Type, Value, starts_key, string};
use crate::problem::{Opening, Problem};
use crate::text::{byte_at, first_line, head, is_blank, is_space, skip, skip_back, starts_line, with_room};

/// This bounds memory, as a repaired copy can be twice as long as its text.
const LONGEST_REPAIRED: usize = 32 << 20;
/// A repair may read past the broken span to find its true end. To keep time linear, those that fail may together read
/// this many times the text's length; later ones stay within their span.
const SPARE_READINGS: usize = 8;

/// `opening` is the object that starts `text`, if it has been checked already.
pub fn find<'a>(
    text: &'a str,
    opening: Option<Object<'a>>,
    options: &ScanOptions,
    buffer: &mut SightingBuffer<'a>,
) -> Result<JsonSpans, Problem> {
    let mut scanner = SpanScanner::new(text, options, buffer);
    let first = skip(text, 0, is_space);
    let is_empty_object =
        text.trim_ascii().strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).is_some_and(is_blank);
    let mut at = match opening {
        Some(object) if object.members().next().is_some() => scanner.whole_object(first, object)?,
        _ if is_empty_object => scanner.span(first)?,
        _ => first,
    };
    while let Some(gap) = memchr::memchr2(b'{', b'[', &text.as_bytes()[at..]) {
        at = scanner.bracket(at + gap)?;
    }
    Ok(scanner.json_spans)
}

/// Reads only the objects that open at `braces`, which are in the order of the text.
pub fn find_at<'a>(
    text: &'a str,
    braces: &[usize],
    options: &ScanOptions,
    buffer: &mut SightingBuffer<'a>,
) -> Result<JsonSpans, Problem> {
    let (mut scanner, mut read_to) = (SpanScanner::new(text, options, buffer), 0);
    for &brace in braces {
        if brace >= read_to {
            read_to = scanner.span(brace)?;
        } else if scanner.json_spans.at(brace) == Some(SpanKind::Whole) {
            scanner.add_inner_object(brace)?;
        }
    }
    Ok(scanner.json_spans)
}

/// Describes the broken object at `start` as the scan would, for the commands that want one object and do not scan.
pub fn leading_damage(text: &str, start: usize, error: JsonError) -> BrokenSpan {
    if error.kind != JsonErrorKind::Cut && Openers::default().object(text, start) == Opener::Prose {
        return BrokenSpan::Broken(error.kind, error.at - start);
    }
    measure(text, start, error).1
}

fn measure(text: &str, start: usize, error: JsonError) -> (usize, BrokenSpan) {
    let (end, stop) = if error.kind == JsonErrorKind::Cut {
        (text.len(), Some(Stop::Cut))
    } else {
        lenient::extent(text, start, starts_fence)
    };
    (end, damage(start..end, stop, error))
}

fn damage(span: Range<usize>, stop: Option<Stop>, error: JsonError) -> BrokenSpan {
    match stop {
        Some(Stop::Cut | Stop::CutInString) => BrokenSpan::Cut(Opening::Object),
        Some(Stop::BrokenOff) if error.at >= span.end => BrokenSpan::Broken(JsonErrorKind::Cut, span.len()),
        _ => BrokenSpan::Broken(error.kind, error.at.min(span.end) - span.start),
    }
}

struct SpanScanner<'a, 'f> {
    text: &'a str,
    options: &'f ScanOptions,
    buffer: &'f mut SightingBuffer<'a>,
    json_spans: JsonSpans,
    openers: Openers,
    prober: Prober,
    code_spans: CodeSpans,
    bare_keys_read_to: usize,
    spare_reading: usize,
}

/// Each step returns the position at which the search goes on.
impl<'a, 'f> SpanScanner<'a, 'f> {
    fn new(text: &'a str, options: &'f ScanOptions, buffer: &'f mut SightingBuffer<'a>) -> Self {
        Self {
            text,
            options,
            buffer,
            json_spans: JsonSpans::default(),
            openers: Openers::default(),
            prober: Prober::default(),
            code_spans: CodeSpans::default(),
            bare_keys_read_to: 0,
            spare_reading: text.len().saturating_mul(SPARE_READINGS),
        }
    }

    fn bracket(&mut self, at: usize) -> Result<usize, Problem> {
        let opener = match byte_at(self.text, at) {
            Some(b'{') => self.openers.object(self.text, at),
            _ => self.openers.array(self.text, &mut self.prober.checker, at),
        };
        match opener {
            Opener::Span => return self.span(at),
            Opener::BareKey if self.options.repair || self.is_cut_with_bare_keys(at)? => return self.span(at),
            Opener::Cut => self.buffer.add(at..self.text.len(), Seen::Damage(BrokenSpan::Cut(Opening::Object)))?,
            Opener::Prose if self.options.arrays && self.is_lone_empty_array(at) => {
                self.buffer.add(at..at + 2, Seen::Array("[]".into()))?
            }
            Opener::BareKey | Opener::Prose => {}
        }
        Ok(at + 1)
    }

    /// `{results: [{"verdict": "PASS"}` is cut off, so the object inside it must not pass, even without `--repair`.
    fn is_cut_with_bare_keys(&mut self, at: usize) -> Result<bool, Problem> {
        if at < self.bare_keys_read_to {
            return Ok(false);
        }
        let is_open;
        (self.bare_keys_read_to, is_open) = lenient::plausible_extent(self.text, at, starts_fence);
        Ok(is_open && matches!(repair(self.text, at, starts_fence, Quoting::Plain)?, (Repaired::Cut, _)))
    }

    fn is_lone_empty_array(&self, at: usize) -> bool {
        self.text[at..].strip_prefix("[]").is_some_and(|rest| starts_line(self.text, at) && is_blank(first_line(rest)))
    }

    fn span(&mut self, start: usize) -> Result<usize, Problem> {
        let checked = match byte_at(self.text, start) {
            Some(b'{') => self.prober.object(self.text, start).map(|object| self.whole_object(start, object)),
            _ => self.prober.check(self.text, start).map(|end| self.whole_array(start..end)),
        };
        checked.unwrap_or_else(|error| self.damaged(start, error))
    }

    fn whole_object(&mut self, start: usize, object: Object<'a>) -> Result<usize, Problem> {
        let end = start + object.json.len();
        if let Some(comma) = remnant(self.text, start..end) {
            return self.closed_too_early(start, comma);
        }
        self.buffer.add(start..end, Seen::Object(Candidate { object, is_in_array: false }))?;
        self.json_spans.push(start..end, SpanKind::Whole);
        Ok(end)
    }

    fn whole_array(&mut self, span: Range<usize>) -> Result<usize, Problem> {
        let json = &self.text[span.clone()];
        if self.options.arrays && holds_only_objects(json) {
            self.buffer.add(span.clone(), Seen::Array(json.into()))?;
        }
        for (offset, object) in objects_in(json) {
            let seen = Seen::Object(Candidate { object, is_in_array: true });
            self.buffer.push(RawSighting { at: span.start + offset, ..RawSighting::new(span.clone(), seen) })?;
        }
        self.json_spans.push(span.clone(), SpanKind::Whole);
        Ok(span.end)
    }

    fn closed_too_early(&mut self, start: usize, comma: usize) -> Result<usize, Problem> {
        let text = self
            .code_spans
            .around(self.text, start)
            .filter(|code| code.end > comma)
            .map_or(self.text, |code| &self.text[..code.end]);
        let (end, stop) = lenient::rest_of_object(text, comma, starts_fence);
        // If the text was narrowed to inline code, running out of it does not mean that the reply was cut off.
        let stop = if text.len() == self.text.len() { stop } else { None };
        self.add_damage(start..end, damage(start..end, stop, JsonErrorKind::Syntax.at(comma)))
    }

    fn damaged(&mut self, start: usize, error: JsonError) -> Result<usize, Problem> {
        if let Some(code) = self.code_spans.around(self.text, start).filter(|code| error.at <= code.end)
            && let (end, Some(Stop::Cut)) = lenient::extent(&self.text[..code.end], start, starts_fence)
        {
            return self.add_damage(start..end, BrokenSpan::Fragment);
        }
        let (end, damage) = measure(self.text, start, error);
        let repaired =
            if self.options.repair && error.kind == JsonErrorKind::Syntax { self.repair(start..end)? } else { None };
        let Some((json, end)) = repaired else {
            return self.add_damage(start..end, damage);
        };
        if json.starts_with('{')
            && let Some(comma) = remnant(self.text, start..end)
        {
            return self.closed_too_early(start, comma);
        }
        self.add_repaired(start..end, json)?;
        self.add_damage(start..end, BrokenSpan::Repaired)
    }

    /// Gives the repaired JSON and where it ends. A missing or unescaped quote can put that end outside `span`.
    fn repair(&mut self, span: Range<usize>) -> Result<Option<(String, usize)>, Problem> {
        for quoting in [Quoting::Backticks, Quoting::Careless] {
            let text = head(self.text, span.end.saturating_add(self.spare_reading).min(span.start + LONGEST_REPAIRED));
            match repair(text, span.start, starts_fence, quoting)? {
                (Repaired::Whole(json), end) => return Ok(Some((json, end))),
                (repaired, end) => {
                    self.spare_reading -= end.saturating_sub(span.end);
                    if matches!(repaired, Repaired::Cut) {
                        break;
                    }
                }
            }
        }
        Ok(None)
    }

    fn add_repaired(&mut self, span: Range<usize>, json: String) -> Result<(), Problem> {
        let (mut checker, is_in_array) = (Checker::default(), json.starts_with('['));
        let mut add = |json: String, buffer: &mut SightingBuffer<'a>| {
            checker.check(&json, 0).expect("repaired JSON is checked");
            buffer.add(
                span.clone(),
                Seen::Object(Candidate { object: Object::checked(json.into(), &mut checker), is_in_array }),
            )
        };
        if !is_in_array {
            return add(json, self.buffer);
        }
        for (_, object) in objects_in(&json) {
            add(with_room(object.json.len())? + &object.json, self.buffer)?;
        }
        if self.options.arrays && holds_only_objects(&json) {
            self.buffer.add(span, Seen::Array(Cow::Owned(json)))
        } else {
            Ok(())
        }
    }

    /// Adds the broken span and the whole objects inside it. If one of them runs past the span's end, the span grows to
    /// hold it.
    fn add_damage(&mut self, Range { start, mut end }: Range<usize>, damage: BrokenSpan) -> Result<usize, Problem> {
        let (index, mut at) = (self.buffer.list.len(), start);
        self.buffer.add(start..end, Seen::Damage(damage))?;
        while let Some(gap) = memchr::memchr(b'{', &self.text.as_bytes()[at..end]) {
            at = self.add_inner_object(at + gap)?;
            end = end.max(at);
        }
        self.buffer.list[index].span.end = end;
        self.json_spans
            .push(start..end, if damage == BrokenSpan::Repaired { SpanKind::Repaired } else { SpanKind::Damaged });
        Ok(end)
    }

    /// An object inside other JSON is recorded so that it can fail the gate. It can never be the pass.
    fn add_inner_object(&mut self, brace: usize) -> Result<usize, Problem> {
        let Some(object) = self.prober.filled_object(self.text, brace) else { return Ok(brace + 1) };
        let end = brace + object.json.len();
        let seen = Seen::Object(Candidate { object, is_in_array: false });
        self.buffer.push(RawSighting { is_inner: true, ..RawSighting::new(brace..end, seen) })?;
        Ok(end)
    }
}

/// In `{"a": 1}, "b": 2}` a brace closed too early. This gives the position of the comma that shows it.
fn remnant(text: &str, object: Range<usize>) -> Option<usize> {
    let comma = skip(text, object.end, |byte| is_space(byte) || matches!(byte, b'}' | b']'));
    let next = text[comma..].strip_prefix(',')?.trim_ascii_start();
    let is_cut_key = || {
        next.starts_with('"')
            && is_blank(&next[string::end_in_line(next.as_bytes(), 1, b'"').unwrap_or_else(|stop| stop)..])
    };
    // In `"x": {"a": 1}, "b": 2` the object is a value, so more keys after it are normal.
    let is_value = text[..skip_back(text, object.start, is_space)].ends_with("\":");
    (!is_value && (starts_key(next) || is_cut_key())).then_some(comma)
}

fn holds_only_objects(array: &str) -> bool {
    Value(array).items().all(|item| item.kind() == Type::Object)
}

/// The outermost objects in a checked array, and where each starts.
fn objects_in(array: &str) -> impl Iterator<Item = (usize, Object<'_>)> {
    let (mut checker, mut at) = (Checker::default(), 0);
    std::iter::from_fn(move || {
        loop {
            let start = at + memchr::memchr2(b'{', b'"', &array.as_bytes()[at..])?;
            at = checker.check(array, start).ok()?;
            if byte_at(array, start) == Some(b'{') {
                return Some((start, Object::checked(array[start..at].into(), &mut checker)));
            }
        }
    })
}
