//! The keys under which reviews give their verdict, and the places where each speaks of the whole work.

use std::ops::Range;

use super::forms::LONGEST_LABEL;
use super::margin::{Margin, strip_leads};
use super::page::Page;
use super::remark::is_wary;
use crate::dress;
use crate::problem::Form;
use crate::scan::finds::Find;
use crate::scan::sighting::{Rank, Role, Said, Scope, Seen};
use crate::standing::Standing;
use crate::text::{head, is_blank, is_one_of, lines, offset_in, skip, skip_back};
use crate::words::{Token, strip_word};

const VERDICT_KEYS: [&str; 6] = ["verdict", "decision", "recommendation", "gate", "overall", "readiness"];
/// This key is answered with yes or no.
pub const QUESTION: &str = "ready to merge";
/// Reviews also give these to each check or item.
const STATUS_KEYS: [&str; 5] = ["status", "result", "outcome", "assessment", "conclusion"];

pub fn is_status_key(name: &str) -> bool {
    is_one_of(name, &STATUS_KEYS)
}

/// The key that opens `line`, or that ends its label, as in `Merge decision:`.
pub fn key_in(line: &str) -> Option<(Range<usize>, &'static str)> {
    let opening = |text: &str| {
        let word = &text[..skip(text, 0, |byte| byte.is_ascii_alphanumeric())];
        let key = VERDICT_KEYS.into_iter().chain(STATUS_KEYS).find(|key| key.eq_ignore_ascii_case(word));
        let (key, length) = key
            .map(|key| (key, word.len()))
            .or_else(|| Some((QUESTION, text.len() - strip_word(text, QUESTION)?.len())))?;
        Some((offset_in(line, text)..offset_in(line, text) + length, key))
    };
    let text = dress::strip_margin(&line[skip(line, 0, |byte| matches!(byte, b' ' | b'>' | b'|' | b'+'))..]);
    let ending = || {
        let colon = memchr::memchr(b':', head(text, LONGEST_LABEL).as_bytes());
        let end =
            skip_back(text, colon.or(line.starts_with('#').then_some(text.len()))?, |byte| b"* `\"".contains(&byte));
        opening(&text[skip_back(text, end, |byte| byte.is_ascii_alphanumeric())..end])
    };
    let (led, _) = strip_leads(text);
    // `Overall` and `Gate` are keys, and can also lead one.
    opening(led).or_else(ending).or_else(|| opening(text).filter(|_| led.len() < text.len()))
}

/// How a review is laid out.
#[derive(Default)]
pub struct Outline {
    /// Where its first section starts. A title is none.
    pub first_section: usize,
    /// Where its front matter ends.
    pub body: usize,
    pub title: Option<usize>,
}

impl Outline {
    pub fn of(page: &Page) -> Self {
        let text = page.text;
        let front_matter = text.trim_ascii_start().strip_prefix("---\n").and_then(|rest| rest.split_once("\n---"));
        let body = front_matter.map_or(0, |(_, rest)| offset_in(text, rest));
        let (mut previous, mut is_first) = ((0, ""), true);
        let mut headings = lines(&text[body..]).filter_map(|(start, line)| {
            let (at, level) = heading(std::mem::replace(&mut previous, (start, line)), (start, line)).unzip();
            let is_bold_title = is_first && level == Some(BOLD);
            is_first &= is_blank(line);
            let at = body + at?;
            let is_prose = page.regions.standing(at) == Standing::Own && page.regions.rank(at) == Rank::Prose;
            is_prose.then_some((at, if is_bold_title { 1 } else { level? }))
        });
        let (first, second) = (headings.next(), headings.next());
        let first_section = match (first, second) {
            (Some((_, 1)), None) | (None, _) => text.len(),
            (Some((_, 1)), Some((second, 2..))) => second,
            (Some((first, _)), _) => first,
        };
        Self { first_section, body, title: first.map(|(at, _)| at).filter(|at| *at < first_section) }
    }

    pub fn scope(&self, key: &str, margin: Margin, at: usize, can_answer: bool) -> Scope {
        let is_summary = margin.is_heading || margin.sums_up || (at < self.first_section && !margin.is_indented);
        if margin.can_answer && can_answer && (is_summary || !is_status_key(key)) { Scope::Whole } else { Scope::Item }
    }
}

/// The level of a line in bold that stands for a heading.
const BOLD: usize = 7;

/// Where the heading starts that `line` is or underlines, and its level.
fn heading((above_start, above): (usize, &str), (start, line): (usize, &str)) -> Option<(usize, usize)> {
    let is_underline =
        |mark: u8| line.len() >= 3 && line.bytes().all(|byte| byte == mark) && !is_blank(above) && !above.contains(':');
    let marks = line.bytes().take_while(|&byte| byte == b'#').count();
    let bold = line.trim_ascii_end().strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    match bold {
        _ if marks > 0 && line[marks..].starts_with(' ') => Some((start, marks)),
        _ if is_underline(b'=') => Some((above_start, 1)),
        _ if is_underline(b'-') => Some((above_start, 2)),
        Some(label) if !label.trim_end_matches(':').contains([':', '*']) && !super::value::is_in_capitals(label) => {
            Some((start, BOLD))
        }
        _ => None,
    }
}

/// A review that has `Result` over each of its checks has not summed up under any of them.
pub fn demote_repeated_headings(found: &mut [Find]) {
    for key in STATUS_KEYS {
        let mut headings = found.iter_mut().filter_map(|sighting| match &mut sighting.seen {
            Seen::Statement(one)
                if one.key == key
                    && one.role == Role::Prose
                    && one.form == Form::Heading
                    && one.scope == Scope::Whole =>
            {
                Some(one)
            }
            _ => None,
        });
        if let (Some(first), Some(second)) = (headings.next(), headings.next()) {
            let passing =
                [first, second].into_iter().chain(headings).filter(|one| one.said == Said::Known(Token::Pass));
            passing.for_each(|one| one.scope = Scope::Item);
        }
    }
}

/// A weaker key cannot pass a review whose own summing-up speaks against it, in words that have no row in the table.
pub fn heed_wary_summaries(page: &Page, found: &mut [Find]) {
    let own_whole = |sighting: &Find| {
        matches!(sighting.seen, Seen::Statement(one) if one.scope == Scope::Whole)
            && page.regions.standing(sighting.at) == Standing::Own
    };
    let is_named_pass = |sighting: &Find| matches!(sighting.seen, Seen::Statement(one) if one.role == Role::Named && one.said == Said::Known(Token::Pass));
    if found.iter().any(|sighting| own_whole(sighting) && is_named_pass(sighting)) {
        return;
    }
    for sighting in found.iter_mut().filter(|sighting| own_whole(sighting)) {
        if let Seen::Statement(one) = &mut sighting.seen
            && one.said == Said::Text
            && (one.form == Form::Heading || !is_one_of(one.key, &["recommendation", "gate"]))
            && is_wary(one.value)
        {
            one.said = Said::Qualified;
        }
    }
}

/// Whether `line` makes a statement of its own, though it opens with a pass word.
pub fn is_question(line: &str) -> bool {
    strip_word(line, QUESTION).is_some_and(|rest| rest.trim_start_matches('*').starts_with(['?', ':']))
}
