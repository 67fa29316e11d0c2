//! `<name>value</name>`.

use super::page::Page;
use super::value;
use crate::dress;
use crate::problem::{Form, Opening, Problem};
use crate::scan::finds::Finds;
use crate::scan::sighting::{Damage, Role, Said, Scope, Seen, Statement};
use crate::text::{
    first_line, head, is_blank, is_name_byte, line_before, offset_in, starts_line, strip_prefix_in_any_case,
};

const ATTRIBUTE_REACH: usize = 512;
const LINE_REACH: usize = 4096;

pub fn is_tag_byte(byte: u8) -> bool {
    is_name_byte(byte) || byte == b'.'
}

/// A tag with the decision field's name can stop a pass, as its line can.
pub fn find<'a>(page: &Page<'a, '_>, found: &mut Finds<'a>) -> Result<(), Problem> {
    let (asked, field) = (page.rules.tag.as_deref(), page.rules.field.last_key());
    let unasked = Some(field).filter(|field| !asked.is_some_and(|name| name.eq_ignore_ascii_case(field)));
    for (name, role) in asked.map(|name| (name, Role::Named)).into_iter().chain(unasked.map(|name| (name, Role::Field)))
    {
        for passage in page.passages() {
            let text = &page.text[passage.clone()];
            for gap in page.json_spans.around_whole(passage.clone()) {
                for at in memchr::memchr_iter(b'<', &page.text.as_bytes()[gap.clone()]) {
                    read(page, text, gap.start + at - passage.start, (name, role), found)?;
                }
            }
        }
    }
    Ok(())
}

/// Reads the element at `at` in `text`, which is a passage of the page.
fn read<'a>(
    page: &Page<'a, '_>,
    text: &'a str,
    at: usize,
    (name, role): (&'a str, Role),
    found: &mut Finds<'a>,
) -> Result<(), Problem> {
    let Some(inside) = after_opening_tag(&text[at..], name) else { return Ok(()) };
    let (content, after) = split_at_closing_tag(inside, name);
    let (start, content) = (offset_in(page.text, &text[at..]), content.trim_ascii());
    // A tag around JSON leaves the voting to the JSON.
    if dress::strip_start(content).starts_with('{') || content.starts_with("```json") || content.is_empty() {
        return Ok(());
    }
    let Some(reading) = value::read(content, &page.rules.words, false) else { return Ok(()) };
    let end = after.map_or(offset_in(page.text, content) + content.len(), |after| offset_in(page.text, after));
    let is_known = !matches!(reading.said, Said::Text | Said::Unknown);
    let scope = match after {
        Some(after) if stands_alone(text, at, after) || ends_text(page, text, at, end) => Scope::Whole,
        None if role == Role::Named && !is_known && starts_line(text, at) => {
            return found.add(start..end, Seen::Damage(Damage::Cut(Opening::Tag)));
        }
        _ if is_known => Scope::Mention,
        _ => return Ok(()),
    };
    let (said, value, word_length) = (reading.said, reading.value, reading.word_length);
    found.add(
        start..end,
        Seen::Statement(Statement { key: name, role, scope, form: Form::Tag, said, value, word_length }),
    )
}

fn after_opening_tag<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let rest = strip_prefix_in_any_case(&text[1..], name).filter(|rest| rest.starts_with(['>', ' ', '\t', '\n']))?;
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

/// Whether its line holds nothing else but dress and other elements.
fn stands_alone(text: &str, at: usize, after: &str) -> bool {
    let is_markup = |side: &str| side.starts_with('<') && side.trim_ascii_end().ends_with('>');
    let is_clear = |side: &str| dress::is_all_dress(side) || is_markup(side);
    let rest = first_line(head(after, LINE_REACH));
    let before = line_before(text, at, LINE_REACH).map(|before| dress::strip_margin(before.trim_start_matches('>')));
    rest.len() < LINE_REACH - 4 && is_clear(rest.trim_ascii_start()) && before.is_some_and(is_clear)
}

/// Whether it follows a whole sentence, and none of the agent's own text follows it.
fn ends_text(page: &Page, text: &str, at: usize, end: usize) -> bool {
    let sentence = text[..at].trim_end_matches([' ', '*', '`']);
    let is_last = |own: &std::ops::Range<usize>| {
        own.end >= end && is_blank(page.text[end..own.end].trim_start_matches(['*', '`']))
    };
    sentence.ends_with(['.', '!', '。'])
        && !sentence.ends_with("..")
        && !sentence.ends_with("e.g.")
        && page.own.last().is_some_and(is_last)
}
