//! A word with no key: a whole reply, or the word that opens or ends a review.

use std::ops::Range;

use super::page::Page;
use super::prose::Outline;
use super::value::{self, Reading, is_in_capitals};
use crate::condition::is_only_score;
use crate::dress;
use crate::problem::{Form, Problem};
use crate::scan::fence::starts_fence;
use crate::scan::finds::Finds;
use crate::scan::sighting::{Rank, Role, Said, Scope, Seen, Statement};
use crate::standing::Standing;
use crate::text::{first_line, is_blank, lines, offset_in};
use crate::words::Token;

const LONGEST_LONE_WORD: usize = 1024;
/// A longer line is not a word alone.
const LONGEST_LONE_LINE: usize = 40;
const OPENING_LINES: usize = 3;

pub fn find<'a>(page: &Page<'a, '_>, outline: &Outline, found: &mut Finds<'a>) -> Result<(), Problem> {
    if let Some((span, statement)) = lone_score(page) {
        return found.add(span, Seen::Statement(statement));
    }
    if let Some((span, statement)) = page.rules.lone_word.then(|| lone_word(page)).flatten() {
        return found.add(span, Seen::Statement(statement));
    }
    if let Some(reading) = outline.title.and_then(|start| failure_in_title(first_line(&page.text[start..]), page)) {
        found.add(span_of(page, reading.value), Seen::Statement(statement(reading, Scope::Whole)))?;
    }
    if page.rules.prose { opening_words(page, outline, found) } else { Ok(()) }
}

fn statement(reading: Reading<'_>, scope: Scope) -> Statement<'_> {
    Statement {
        key: "",
        role: Role::Prose,
        scope,
        form: Form::Word,
        said: reading.said,
        value: reading.value,
        word_length: reading.word_length,
    }
}

fn span_of(page: &Page, part: &str) -> Range<usize> {
    offset_in(page.text, part)..offset_in(page.text, part) + part.len()
}

/// If `--pass-if` reads one field, a reply that is only a number is that field.
fn lone_score<'a>(page: &Page<'a, '_>) -> Option<(Range<usize>, Statement<'a>)> {
    let ([field], text) = (&page.rules.judged[..], page.text.trim_ascii()) else { return None };
    if text.len() > LONGEST_LONE_LINE || !is_only_score(text) {
        return None;
    }
    let keyless = statement(Reading { said: Said::Text, value: text, word_length: 0 }, Scope::Whole);
    Some((span_of(page, text), Statement { key: field.name(), role: Role::Value, ..keyless }))
}

/// Only a known word may be dressed, or have a quotation beside it.
fn lone_word<'a>(page: &Page<'a, '_>) -> Option<(Range<usize>, Statement<'a>)> {
    let (all, words) = (page.text.trim_ascii(), &page.rules.words);
    let text = match page.own {
        [own] => page.text[own.clone()].trim_ascii(),
        _ => all.strip_prefix("> ")?,
    };
    let unfenced = text
        .strip_prefix("```")
        .and_then(|rest| rest.split_once('\n'))
        .map_or(text, |(_, rest)| rest.trim_end_matches('`').trim_ascii());
    let word = (text.len() <= LONGEST_LONE_WORD).then(|| dress::strip_margin(unfenced))?;
    let word = if words.meaning(unfenced).is_some() { unfenced } else { dress::strip_end(word) };
    let is_one_word = text.len() == all.len()
        && !text.is_empty()
        && text.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
    let (said, value) = match words.meaning(word) {
        Some(Token::Pass) if dress::has_cross(text) => return None,
        Some(token) => (Said::Known(token), word),
        None if is_one_word => (Said::Unknown, text),
        None => return None,
    };
    // With a tag asked for, only the tokens of an earlier command are answers.
    let is_token = matches!(said, Said::Known(token) if token.name() == word);
    let scope = if page.rules.tag.is_some() && !is_token { Scope::Mention } else { Scope::Whole };
    Some((span_of(page, text), statement(Reading { said, value, word_length: value.len() }, scope)))
}

/// `# Review of the parser — changes requested`. A pass is never taken from there.
fn failure_in_title<'a>(title: &'a str, page: &Page) -> Option<Reading<'a>> {
    let (_, last_part) = ["—", "–", " - ", ": "].iter().find_map(|mark| title.rsplit_once(mark))?;
    let reading =
        value::read(last_part, &page.rules.words, true).filter(|reading| reading.said == Said::Known(Token::Fail))?;
    let (word, rest) = reading.value.split_at(reading.word_length);
    (dress::is_all_dress(rest) && (is_in_capitals(word) || !value::is_everyday(word))).then_some(reading)
}

fn opening_words<'a>(page: &Page<'a, '_>, outline: &Outline, found: &mut Finds<'a>) -> Result<(), Problem> {
    let own_end = page.own.last().map_or(0, |own| own.start + page.text[own.clone()].trim_ascii_end().len());
    let mut own_lines = 0;
    for passage in page.passages() {
        for line in lines(&page.text[passage]).map(|(_, line)| line.trim_ascii_end()).filter(|line| !is_blank(line)) {
            let span = span_of(page, line);
            let is_opening = own_lines < OPENING_LINES && (outline.body..outline.first_section).contains(&span.start);
            own_lines += usize::from(is_opening && page.regions.standing(span.start) == Standing::Own);
            let is_listed = line.starts_with([' ', '\t', '+', '-'])
                || line.starts_with("* ")
                || line.starts_with(|first: char| first.is_ascii_digit());
            let is_in_text =
                || page.regions.rank(span.start) == Rank::Prose && page.json_spans.at(span.start).is_none();
            let Some(reading) = (!is_listed).then(|| opening_word(line, page)).flatten().filter(|_| is_in_text())
            else {
                continue;
            };
            let scope = match reading.said {
                _ if is_opening || span.end == own_end => Scope::Whole,
                // A section called "Issues found" may well say that there are none.
                _ if line.starts_with(['#', '*']) && !is_in_capitals(&reading.value[..reading.word_length]) => continue,
                Said::Known(token) if token != Token::Pass => Scope::Item,
                _ => continue,
            };
            found.add(span, Seen::Statement(statement(reading, scope)))?;
        }
    }
    Ok(())
}

/// The known word that opens `line`, in capitals or alone.
fn opening_word<'a>(line: &'a str, page: &Page) -> Option<Reading<'a>> {
    let text = dress::strip_margin(line);
    let word = page.rules.words.opening(text).filter(|_| !starts_fence(line))?;
    let (word, rest) = text.split_at(word.length);
    let written = if line.starts_with('#') { text } else { line };
    (is_in_capitals(word) || (text.len() <= LONGEST_LONE_LINE && dress::is_all_dress(rest)))
        .then(|| value::read(written, &page.rules.words, true))?
        .filter(|reading| reading.word_length > 0)
}
