//! Reads `"key": value` in loose text, outwards from its colon.
//!
//! Starting at the colon means that no stray quote earlier in the text can hide a vote.

use std::borrow::Cow;
use std::ops::Range;

use super::buffer::SightingBuffer;
use super::json_spans::{JsonSpans, SpanKind};
use super::options::{FindingSearch, ScanOptions};
use super::sighting::{Clue, Pair, Seen};
use super::statement::is_template;
use crate::decoration;
use crate::json::{Str, number, string};
use crate::lexicon::{LIST_KEYS, MESSAGE_KEYS, SEVERITY_KEYS};
use crate::problem::{Form, Problem};
use crate::text::{byte_at, byte_before, first_line, head, is_indent, is_name_byte, is_space, skip, skip_back};
use crate::words::Words;

const LONGEST_KEY: usize = 512;
const LONGEST_BARE_VALUE: usize = 256;

pub fn find<'a>(
    text: &'a str,
    json_spans: &JsonSpans,
    options: &'a ScanOptions,
    buffer: &mut SightingBuffer<'a>,
) -> Result<(), Problem> {
    find_in(text, json_spans.around_whole(0..text.len()), json_spans, options, buffer)
}

/// Like `find`, but it searches only `gaps`.
pub fn find_in<'a>(
    text: &'a str,
    gaps: impl Iterator<Item = Range<usize>>,
    json_spans: &JsonSpans,
    options: &'a ScanOptions,
    buffer: &mut SightingBuffer<'a>,
) -> Result<(), Problem> {
    // A colon may be JSON's if a quote stands on either side of it or a `[` follows. `::` is a path in code.
    let is_in_json = |&colon: &usize| {
        let before = byte_before(text, skip_back(text, colon, |byte| is_space(byte) || is_emphasis(byte)));
        let after = byte_at(text, skip(text, colon + 1, is_indent));
        (matches!(before, Some(b'"' | b'\'')) || matches!(after, Some(b'"' | b'\'' | b'[')))
            && before != Some(b':')
            && after != Some(b':')
    };
    for gap in gaps {
        let colons = memchr::memchr_iter(b':', &text.as_bytes()[gap.clone()]).map(|offset| gap.start + offset);
        for colon in colons.filter(is_in_json) {
            let (key, after, within) = (Key::before(text, colon), &text[colon + 1..], json_spans.at(colon));
            let reads_clues = options.findings != FindingSearch::Ignored && within != Some(SpanKind::Repaired);
            let clue = if reads_clues { clue(&key, after, within) } else { None };
            for (start, seen) in pair(&key, after, within, options).into_iter().chain(clue) {
                buffer.add(start..colon + 1, seen)?;
            }
        }
    }
    Ok(())
}

/// Where the key before `colon` starts, if it is `name`.
pub fn key_start(text: &str, colon: usize, name: &str) -> Option<usize> {
    Key::before(text, colon).start_if(name)
}

fn is_emphasis(byte: u8) -> bool {
    matches!(byte, b'*' | b'_' | b'`')
}

struct Key<'a> {
    /// The text up to the key's end.
    text: &'a str,
    opening_quote: Option<usize>,
}

impl<'a> Key<'a> {
    fn before(text: &'a str, colon: usize) -> Self {
        let end = skip_back(text, colon, |byte| is_space(byte) || is_emphasis(byte));
        let Some(quote @ (b'"' | b'\'')) = byte_before(text, end) else {
            return Self {
                text: &text[..skip_back(text, colon, |byte| is_indent(byte) || is_emphasis(byte))],
                opening_quote: None,
            };
        };
        let from = end.saturating_sub(LONGEST_KEY);
        Self {
            text: &text[..end],
            opening_quote: memchr::memrchr(quote, &text.as_bytes()[from..end - 1]).map(|gap| from + gap),
        }
    }

    /// Where the key starts, if it is `name`.
    fn start_if(&self, name: &str) -> Option<usize> {
        if let Some(start) = self.opening_quote {
            return Str(&self.text[start + 1..self.text.len() - 1]).is_in_any_case(name).then_some(start);
        }
        let (before, key) = self.text.split_at_checked(self.text.len().checked_sub(name.len())?)?;
        let is_whole_word =
            || !before.trim_end_matches('_').ends_with(|character: char| character.is_ascii_alphanumeric());
        (key.eq_ignore_ascii_case(name) && is_whole_word()).then_some(before.len())
    }
}

fn pair<'a>(
    key: &Key,
    after: &'a str,
    within: Option<SpanKind>,
    options: &'a ScanOptions,
) -> Option<(usize, Seen<'a>)> {
    let mut fields = std::iter::once(&options.field).chain(&options.judged);
    let (start, field) = fields
        .find_map(|field| Some((key.start_if(field.last_key()).or_else(|| key.start_if(field.name()))?, field)))?;
    let word = value(after, key.opening_quote.is_some(), within.is_some(), &options.words)?;
    let form = match within {
        // The repaired object votes with this value anyway, so one that could not be read before the repair adds
        // nothing.
        Some(SpanKind::Repaired) => word.is_some().then_some(Form::PairBeforeRepair)?,
        Some(_) => Form::PairInDamage,
        None => Form::Pair,
    };
    Some((start, Seen::Pair(Pair { key: field.name(), word, form })))
}

/// The value of `"key": value` or `key: "value"`: none if it is no pair, `Some(None)` if it cannot be read.
fn value<'a>(after: &'a str, has_quoted_key: bool, is_in_damage: bool, words: &Words) -> Option<Option<Cow<'a, str>>> {
    let value = &after[skip(after, 0, if has_quoted_key { is_space } else { is_indent })..];
    match value.bytes().next()? {
        quote @ (b'"' | b'\'') => match string::split_quoted(value) {
            Some((_, rest)) if offers_another(rest) => None,
            Some((string, _)) => Some(Some(string.text())),
            None => (has_quoted_key && (quote == b'"' || is_in_damage)).then_some(None),
        },
        _ if !has_quoted_key => None,
        b'{' | b'[' => Some(None),
        _ => bare_value(first_line(head(value, LONGEST_BARE_VALUE)), words).map(|word| Some(word.into())),
    }
}

/// `"A" | "B"` is a template.
fn offers_another(rest: &str) -> bool {
    let rest = rest.trim_ascii_start();
    rest.strip_prefix('|')
        .or_else(|| rest.strip_prefix("or "))
        .is_some_and(|other| other.trim_ascii_start().starts_with(['"', '\'']))
}

fn bare_value<'a>(line: &'a str, words: &Words) -> Option<&'a str> {
    let word = &line[..skip(line, 0, |byte| is_name_byte(byte) || matches!(byte, b'.' | b'+'))];
    match word {
        "None" => Some("null"),
        "true" | "false" | "null" | "True" | "False" => Some(word),
        _ if number::is_number(word) => Some(word),
        _ => {
            let value = decoration::strip_start(line);
            let known = words.opening(value).filter(|word| word.is_in_use)?;
            let choice = value.split([',', '}']).next().unwrap_or(value);
            (!is_template(decoration::strip_end(choice), words)).then(|| &value[..known.length])
        }
    }
}

fn clue<'a>(key: &Key, after: &'a str, within: Option<SpanKind>) -> Option<(usize, Seen<'a>)> {
    let named = |names: &[&'static str]| names.iter().find_map(|name| Some((key.start_if(name)?, *name)));
    let value = after.trim_ascii_start();
    let (start, clue) = if let Some((start, name)) = named(SEVERITY_KEYS) {
        let word = match string::split_quoted(value) {
            Some((_, rest)) if offers_another(rest) => return None,
            Some((word, _)) => word.text(),
            // `"priority": 1` and `"blocking": true` need no quotes, but only count inside JSON.
            None if within.is_some() && name != "severity" => value[..skip(value, 0, is_name_byte)].into(),
            None => return None,
        };
        (start, Clue::Severity(name, word))
    } else if within.is_some()
        && let Some((start, _)) = named(MESSAGE_KEYS)
    {
        (start, Clue::Message(string::split_quoted(value).map_or(Str(""), |(message, _)| message)))
    } else if within.is_some()
        && let Some((start, _)) = named(&["path", "file", "location", "code_location"])
    {
        (start, Clue::Place)
    } else {
        let holds_objects = value.strip_prefix('[').is_some_and(|rest| rest.trim_ascii_start().starts_with('{'));
        let is_member = within.is_some() && key.opening_quote.is_some();
        if !holds_objects && !is_member {
            return None;
        }
        (named(LIST_KEYS)?.0, Clue::List)
    };
    Some((start, Seen::Clue(clue)))
}
