//! The forms of a statement. Each takes what follows the key on its line, and gives the value if the form fits.

use super::margin::Margin;
use crate::dress;
use crate::problem::Form;
use crate::scan::fence::starts_fence;
use crate::text::{head, is_blank, is_name_byte, lines, skip};
use crate::words::{Token, Words, strip_word};

const DASHES: [&str; 9] = ["->", "=>", "--", "- ", "–", "—", "→", "⇒", "−"];
/// Under a heading or a label, these may hold its value.
const INNER_KEYS: [&str; 6] = ["status", "result", "outcome", "verdict", "decision", "value"];
/// How many lines with nothing to say may stand between a label and its value.
const MOST_SKIPPED: usize = 12;
pub const LONGEST_LABEL: usize = 48;

pub struct Written<'a> {
    pub value: &'a str,
    pub form: Form,
    /// False if the form is too loose to be trusted with a pass.
    pub can_answer: bool,
}

type FormReader = for<'a> fn(&'a str, Margin) -> Option<Written<'a>>;

const FORMS: [FormReader; 9] = [
    with_colon,
    with_question_mark,
    with_dash,
    with_equals,
    table_row,
    label,
    with_verb,
    side_by_side,
    with_longer_label,
];

pub fn read(after: &str, margin: Margin) -> Option<Written<'_>> {
    FORMS.iter().find_map(|form| form(after, margin))
}

fn line(value: &str) -> Written<'_> {
    Written { value, form: Form::Line, can_answer: true }
}

fn loose(value: &str) -> Written<'_> {
    Written { can_answer: false, ..line(value) }
}

/// `Verdict: FAIL`, also within a sentence. A key in JSON's quotes is a piece of an object.
fn with_colon(after: &str, _: Margin) -> Option<Written<'_>> {
    let value = after_colon(after)?;
    Some(if after.starts_with(['"', '\'']) { loose(value) } else { line(value) })
}

pub fn after_colon(after: &str) -> Option<&str> {
    let rest = dress::strip_start_until(after, &[':', '(', '[']);
    let rest = if after[..after.len() - rest.len()].ends_with(' ') && dress::strip_start(rest).starts_with(':') {
        dress::strip_start(rest)
    } else {
        rest
    };
    rest.strip_prefix([':', '：'])
        .filter(|value| !value.starts_with([':', '=']) || dress::strip_start(value).len() < value.len())
}

/// `Ready to merge? No`
fn with_question_mark(after: &str, margin: Margin) -> Option<Written<'_>> {
    margin
        .opens_line
        .then(|| dress::strip_start(after))?
        .strip_prefix('?')
        .map(|value| line(value.trim_start_matches(':')))
}

/// `Verdict - FAIL`
fn with_dash(after: &str, margin: Margin) -> Option<Written<'_>> {
    let value = DASHES.iter().find_map(|dash| dress::strip_start(after).strip_prefix(dash))?;
    (margin.opens_line || margin.is_heading || opens_in_capitals(value)).then(|| line(value))
}

/// `VERDICT=FAIL`. With spaces it is code.
fn with_equals(after: &str, margin: Margin) -> Option<Written<'_>> {
    after.strip_prefix('=').filter(|value| margin.opens_line && !value.starts_with([' ', '='])).map(line)
}

/// `| Verdict | FAIL |`. A third cell makes it one row of a larger table.
fn table_row(after: &str, margin: Margin) -> Option<Written<'_>> {
    let cells = margin.opens_line.then(|| dress::strip_start(after))?.strip_prefix('|')?;
    let (value, others) = cells.split_once('|').unwrap_or((cells, ""));
    let value = if value.ends_with('\\') { cells } else { value };
    Some(Written { value, form: Form::Row, can_answer: is_blank(others) })
}

/// `## Verdict`, whose value is below it.
fn label(after: &str, margin: Margin) -> Option<Written<'_>> {
    ((margin.opens_line || margin.is_heading) && dress::is_all_dress(after.trim_end_matches('#')))
        .then(|| line(after.trim_end_matches('#')))
}

/// `My verdict is FAIL`, but not `If the verdict is FAIL`.
fn with_verb(after: &str, margin: Margin) -> Option<Written<'_>> {
    let value = dress::strip_start(after).strip_prefix("is")?.strip_prefix([' ', ':'])?;
    (margin.opens_line || (opens_in_capitals(value) && !margin.is_hypothetical)).then(|| loose(value))
}

/// `**Verdict** FAIL`
fn side_by_side(after: &str, margin: Margin) -> Option<Written<'_>> {
    (margin.opens_line && opens_in_capitals(after)).then(|| loose(after))
}

fn opens_in_capitals(value: &str) -> bool {
    matches!(dress::strip_start(value).as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', ..])
}

/// `Verdict (second round): FAIL`
fn with_longer_label(after: &str, margin: Margin) -> Option<Written<'_>> {
    let colon = (margin.opens_line && after.starts_with(' ')).then(|| head(after, LONGEST_LABEL).find(':'))??;
    after_colon(&after[colon..]).map(loose)
}

pub fn has_no_value(value: &str) -> bool {
    let is_yaml_block =
        matches!(value.trim_ascii(), "|" | "|-" | ">" | ">-") || value.trim_ascii_start().starts_with("# ");
    is_yaml_block || (dress::is_all_dress(value) && !dress::has_cross(value))
}

/// The value in the lines under a heading or a label, and the text after its line.
pub fn below<'a>(text: &'a str, words: &Words) -> Option<(&'a str, &'a str)> {
    let filled = lines(text).filter(|(_, line)| !is_blank(line));
    filled.take(MOST_SKIPPED).find_map(|(start, whole)| {
        let line = whole.trim_start_matches([' ', '\t', '>', '+']);
        let is_rule = line.bytes().all(|byte| matches!(byte, b'-' | b'=' | b' '));
        // In `-5` the mark is a minus sign, and not a bullet or a diff's.
        let unlisted = line
            .strip_prefix('-')
            .filter(|rest| !rest.starts_with(|first: char| first.is_ascii_digit()))
            .unwrap_or(line);
        let value = dress::strip_margin(unlisted);
        let inner = INNER_KEYS.iter().find_map(|key| after_colon(strip_word(value, key)?));
        // `3.5 (10 is best)` is a score, where `4.1 FAIL` is a numbered failure.
        let objects = words.opening(value).is_some_and(|word| word.token != Token::Pass);
        let value = if objects { value } else { dress::strip_margin_to_decimal(unlisted) };
        let is_other_member = whole.starts_with("  ")
            && line.starts_with(|first: char| first.is_ascii_lowercase())
            && line[skip(line, 0, is_name_byte)..].starts_with(':');
        let value =
            inner.unwrap_or(if dress::has_cross(&line[..line.len() - value.len()]) && !line.starts_with(['#', '-']) {
                line
            } else {
                value
            });
        let is_skipped = is_rule
            || starts_fence(line)
            || has_no_value(value)
            || value.starts_with("[ ]")
            || (is_other_member && inner.is_none());
        (!is_skipped).then(|| (value, &text[start + whole.len()..]))
    })
}
