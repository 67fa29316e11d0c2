//! Reads from each opening bracket to its match: whole objects, damage, and what can be mended.

use std::borrow::Cow;
use std::ops::Range;

use super::code_span::CodeSpans;
use super::fence::starts_fence;
use super::finds::{Find, Finds};
use super::json_spans::{JsonSpans, SpanKind};
use super::opener::{Opener, Openers};
use super::rules::Rules;
use super::sighting::{Candidate, Damage, Seen};
use crate::json::lenient::{self, Quoting, Stop};
use crate::json::repair::{Mended, mend};
use crate::json::{Checker, Fault, Flaw, Object, Prober, Type, Value, starts_key, string};
use crate::problem::{Opening, Problem};
use crate::text::{byte_at, first_line, head, is_blank, is_space, skip, skip_back, starts_line, with_room};

/// A mended copy can be twice as long.
const LONGEST_MENDED: usize = 32 << 20;
/// Mends that fail may read the text this many times over in all. After that, none reads past its own span.
const SPARE_READINGS: usize = 8;

/// `opening` is the object that starts `text`, if it has been checked already.
pub fn find<'a>(
    text: &'a str,
    opening: Option<Object<'a>>,
    rules: &Rules,
    found: &mut Finds<'a>,
) -> Result<JsonSpans, Problem> {
    let mut finder = Finder::new(text, rules, found);
    let first = skip(text, 0, is_space);
    let is_empty_object =
        text.trim_ascii().strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).is_some_and(is_blank);
    let mut at = match opening {
        Some(object) if object.members().next().is_some() => finder.whole_object(first, object)?,
        _ if is_empty_object => finder.span(first)?,
        _ => first,
    };
    while let Some(gap) = memchr::memchr2(b'{', b'[', &text.as_bytes()[at..]) {
        at = finder.bracket(at + gap)?;
    }
    Ok(finder.json_spans)
}

/// Reads only the objects that open at `braces`, which are in the order of the text.
pub fn find_at<'a>(
    text: &'a str,
    braces: &[usize],
    rules: &Rules,
    found: &mut Finds<'a>,
) -> Result<JsonSpans, Problem> {
    let (mut finder, mut read_to) = (Finder::new(text, rules, found), 0);
    for &brace in braces {
        if brace >= read_to {
            read_to = finder.span(brace)?;
        } else if finder.json_spans.at(brace) == Some(SpanKind::Whole) {
            finder.add_inner_object(brace)?;
        }
    }
    Ok(finder.json_spans)
}

/// What is wrong with the object at `start`, which failed its check. Every command names it alike.
pub fn leading_damage(text: &str, start: usize, fault: Fault) -> Damage {
    if fault.flaw != Flaw::Cut && Openers::default().object(text, start) == Opener::Prose {
        return Damage::Broken(fault.flaw, fault.at - start);
    }
    measure(text, start, fault).1
}

fn measure(text: &str, start: usize, fault: Fault) -> (usize, Damage) {
    let (end, stop) = if fault.flaw == Flaw::Cut {
        (text.len(), Some(Stop::Cut))
    } else {
        lenient::extent(text, start, starts_fence)
    };
    (end, damage(start..end, stop, fault))
}

fn damage(span: Range<usize>, stop: Option<Stop>, fault: Fault) -> Damage {
    match stop {
        Some(Stop::Cut | Stop::CutInString) => Damage::Cut(Opening::Object),
        Some(Stop::BrokenOff) if fault.at >= span.end => Damage::Broken(Flaw::Cut, span.len()),
        _ => Damage::Broken(fault.flaw, fault.at.min(span.end) - span.start),
    }
}

struct Finder<'a, 'f> {
    text: &'a str,
    rules: &'f Rules,
    found: &'f mut Finds<'a>,
    json_spans: JsonSpans,
    openers: Openers,
    prober: Prober,
    code_spans: CodeSpans,
    bare_keys_read_to: usize,
    spare_reading: usize,
}

/// Each step returns the position at which the search goes on.
impl<'a, 'f> Finder<'a, 'f> {
    fn new(text: &'a str, rules: &'f Rules, found: &'f mut Finds<'a>) -> Self {
        Self {
            text,
            rules,
            found,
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
            Opener::BareKey if self.rules.repair || self.is_cut_with_bare_keys(at)? => return self.span(at),
            Opener::Cut => self.found.add(at..self.text.len(), Seen::Damage(Damage::Cut(Opening::Object)))?,
            Opener::Prose if self.rules.arrays && self.is_lone_empty_array(at) => {
                self.found.add(at..at + 2, Seen::Array("[]".into()))?
            }
            Opener::BareKey | Opener::Prose => {}
        }
        Ok(at + 1)
    }

    /// Whether or not it could be mended, a cut must not leave the objects inside it standing.
    fn is_cut_with_bare_keys(&mut self, at: usize) -> Result<bool, Problem> {
        if at < self.bare_keys_read_to {
            return Ok(false);
        }
        let is_open;
        (self.bare_keys_read_to, is_open) = lenient::plausible_extent(self.text, at, starts_fence);
        Ok(is_open && matches!(mend(self.text, at, starts_fence, Quoting::Plain)?, (Mended::Cut, _)))
    }

    fn is_lone_empty_array(&self, at: usize) -> bool {
        self.text[at..].strip_prefix("[]").is_some_and(|rest| starts_line(self.text, at) && is_blank(first_line(rest)))
    }

    fn span(&mut self, start: usize) -> Result<usize, Problem> {
        let checked = match byte_at(self.text, start) {
            Some(b'{') => self.prober.object(self.text, start).map(|object| self.whole_object(start, object)),
            _ => self.prober.check(self.text, start).map(|end| self.whole_array(start..end)),
        };
        checked.unwrap_or_else(|fault| self.damaged(start, fault))
    }

    fn whole_object(&mut self, start: usize, object: Object<'a>) -> Result<usize, Problem> {
        let end = start + object.json.len();
        if let Some(comma) = remnant(self.text, start..end) {
            return self.closed_too_early(start, comma);
        }
        self.found.add(start..end, Seen::Object(Candidate { object, is_in_array: false }))?;
        self.json_spans.push(start..end, SpanKind::Whole);
        Ok(end)
    }

    fn whole_array(&mut self, span: Range<usize>) -> Result<usize, Problem> {
        let json = &self.text[span.clone()];
        if self.rules.arrays && holds_only_objects(json) {
            self.found.add(span.clone(), Seen::Array(json.into()))?;
        }
        for (offset, object) in objects_in(json) {
            let seen = Seen::Object(Candidate { object, is_in_array: true });
            self.found.push(Find { at: span.start + offset, ..Find::new(span.clone(), seen) })?;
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
        // The end of inline code is no cut.
        let stop = if text.len() == self.text.len() { stop } else { None };
        self.add_damage(start..end, damage(start..end, stop, Flaw::Syntax.at(comma)))
    }

    fn damaged(&mut self, start: usize, fault: Fault) -> Result<usize, Problem> {
        if let Some(code) = self.code_spans.around(self.text, start).filter(|code| fault.at <= code.end)
            && let (end, Some(Stop::Cut)) = lenient::extent(&self.text[..code.end], start, starts_fence)
        {
            return self.add_damage(start..end, Damage::Fragment);
        }
        let (end, damage) = measure(self.text, start, fault);
        let mended = if self.rules.repair && fault.flaw == Flaw::Syntax { self.mend(start..end)? } else { None };
        let Some((json, end)) = mended else {
            return self.add_damage(start..end, damage);
        };
        if json.starts_with('{')
            && let Some(comma) = remnant(self.text, start..end)
        {
            return self.closed_too_early(start, comma);
        }
        self.add_mended(start..end, json)?;
        self.add_damage(start..end, Damage::Mended)
    }

    /// A quote that is left out, or left unescaped, moves the end of the span.
    fn mend(&mut self, span: Range<usize>) -> Result<Option<(String, usize)>, Problem> {
        for quoting in [Quoting::Backticks, Quoting::Careless] {
            let text = head(self.text, span.end.saturating_add(self.spare_reading).min(span.start + LONGEST_MENDED));
            match mend(text, span.start, starts_fence, quoting)? {
                (Mended::Whole(json), end) => return Ok(Some((json, end))),
                (mended, end) => {
                    self.spare_reading -= end.saturating_sub(span.end);
                    if matches!(mended, Mended::Cut) {
                        break;
                    }
                }
            }
        }
        Ok(None)
    }

    fn add_mended(&mut self, span: Range<usize>, json: String) -> Result<(), Problem> {
        let (mut checker, is_in_array) = (Checker::default(), json.starts_with('['));
        let mut add = |json: String, found: &mut Finds<'a>| {
            checker.check(&json, 0).expect("mended JSON is checked");
            found.add(
                span.clone(),
                Seen::Object(Candidate { object: Object::checked(json.into(), &mut checker), is_in_array }),
            )
        };
        if !is_in_array {
            return add(json, self.found);
        }
        for (_, object) in objects_in(&json) {
            add(with_room(object.json.len())? + &object.json, self.found)?;
        }
        if self.rules.arrays && holds_only_objects(&json) {
            self.found.add(span, Seen::Array(Cow::Owned(json)))
        } else {
            Ok(())
        }
    }

    /// Also finds the whole objects inside it. One that a stray quote made straddle its end extends it.
    fn add_damage(&mut self, Range { start, mut end }: Range<usize>, damage: Damage) -> Result<usize, Problem> {
        let (index, mut at) = (self.found.list.len(), start);
        self.found.add(start..end, Seen::Damage(damage))?;
        while let Some(gap) = memchr::memchr(b'{', &self.text.as_bytes()[at..end]) {
            at = self.add_inner_object(at + gap)?;
            end = end.max(at);
        }
        self.found.list[index].span.end = end;
        self.json_spans.push(start..end, if damage == Damage::Mended { SpanKind::Mended } else { SpanKind::Damaged });
        Ok(end)
    }

    /// An object within another span can be a failure, and nothing else.
    fn add_inner_object(&mut self, brace: usize) -> Result<usize, Problem> {
        let Some(object) = self.prober.filled_object(self.text, brace) else { return Ok(brace + 1) };
        let end = brace + object.json.len();
        let seen = Seen::Object(Candidate { object, is_in_array: false });
        self.found.push(Find { is_inner: true, ..Find::new(brace..end, seen) })?;
        Ok(end)
    }
}

/// The comma of a `,"key":` that follows an object, which shows that one of its brackets closed too early.
fn remnant(text: &str, object: Range<usize>) -> Option<usize> {
    let comma = skip(text, object.end, |byte| is_space(byte) || matches!(byte, b'}' | b']'));
    let next = text[comma..].strip_prefix(',')?.trim_ascii_start();
    let is_cut_key = || {
        next.starts_with('"')
            && is_blank(&next[string::end_in_line(next.as_bytes(), 1, b'"').unwrap_or_else(|stop| stop)..])
    };
    // An object that is itself some key's value is followed by more keys as a matter of course.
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
