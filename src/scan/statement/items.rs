//! Findings in text: `1. [P1] It deletes real files`, or `- High: It deletes real files`.

use super::context::ScanContext;
use super::placed::Placed;
use crate::problem::Problem;
use crate::scan::buffer::SightingBuffer;
use crate::scan::line::{Line, lines_below};
use crate::scan::sighting::Seen;
use crate::sentence::{says_nothing, starts_remark};
use crate::text::{head, is_name_byte, offset_in, skip};

/// How far into a line a priority may stand behind a path or a heading's first words.
const REACH: usize = 200;

/// `P0` to `P3`.
pub fn is_priority_label(word: &str) -> bool {
    matches!(word.trim().as_bytes(), [b'P' | b'p', b'0'..=b'3'])
}

/// The number, if `text` is only a count of findings: `2` or `0 (both fixed)`, but not `0-day in the parser`.
pub fn count_in(text: &str) -> Option<&str> {
    let (number, rest) = text.split_at(skip(text, 0, |byte| byte.is_ascii_digit()));
    let runs_on = rest.strip_prefix(['-', '.', ',', ':']).is_some_and(|next| next.starts_with(char::is_alphanumeric));
    (!number.is_empty() && starts_remark(rest) && !runs_on).then_some(number)
}

/// `High: none found` or `High: 0`, in text or in a JSON string. `[P1]` only ever labels one finding, whatever follows.
pub fn reports_none(label: &str, is_bracketed: bool, message: &str) -> bool {
    // `High: 0, Critical: 2` goes on to another count.
    let is_zero = count_in(message) == Some("0") && !message[1..].trim_start_matches('*').starts_with([',', ';']);
    (is_zero || says_nothing(message)) && !(is_bracketed && is_priority_label(label))
}

pub fn read<'a>(
    context: &ScanContext<'a, '_>,
    placed: &Placed<'a>,
    buffer: &mut SightingBuffer<'a>,
) -> Result<(), Problem> {
    let line = &placed.line;
    let Some((label, is_bracketed)) =
        opening_label(line, &context.options.severity_labels).or_else(|| later_priority(line))
    else {
        return Ok(());
    };
    let start = offset_in(line.text, label);
    let is_first = start == line.marks.len();
    // After a path the whole line is the message, so that the finding keeps its place.
    let message = if is_first || line.margin.is_heading() { &line.text[start + label.len()..] } else { line.body };
    let message = message.trim_start_matches(['*', '`', ']']).trim_matches([' ', '*', ':', '：', '\t']);
    let message = if is_bracketed { message } else { message.trim_start_matches([' ', '-', '–', '—']) };
    let is_empty = match message {
        "" => !is_bracketed && lines_below(placed.following()).next().is_none_or(|next| says_nothing(next.body)),
        _ => reports_none(label, is_bracketed, message),
    };
    if is_empty || context.is_in_whole_json(label) {
        return Ok(());
    }
    let at = context.span_of(label).start - usize::from(is_bracketed);
    buffer.add(at..context.span_of(line.text).end, Seen::Item(label, message))
}

/// The severity that labels `line`, and whether it is in square brackets. Only a priority needs no list or heading.
fn opening_label<'a>(line: &Line<'a>, severities: &[String]) -> Option<(&'a str, bool)> {
    let (word, rest) = line.body.split_at(skip(line.body, 0, is_name_byte));
    let is_bracketed = line.marks.ends_with('[') && rest.starts_with(']');
    let is_label = || is_bracketed || line.label().is_some_and(|label| label.name == word && !line.margin.is_row);
    let is_item = line.margin.is_listed || line.margin.is_heading();
    let counts = if is_priority_label(word) {
        let is_bold = line.marks.ends_with("**");
        is_bracketed || ((is_item || is_bold) && is_label()) || (is_item && is_bold && rest.starts_with("**"))
    } else {
        is_item && severities.iter().any(|severity| severity.eq_ignore_ascii_case(word)) && is_label()
    };
    counts.then_some((word, is_bracketed))
}

/// `### Finding 1: [P0] …` or `- src/db.rs:7 [P1] …`.
fn later_priority<'a>(line: &Line<'a>) -> Option<(&'a str, bool)> {
    let start = head(line.body, REACH);
    let is_path = |word: &str| word.bytes().any(|byte| matches!(byte, b'.' | b'/'));
    let open = memchr::memchr(b'[', start.as_bytes())?;
    let label =
        start.get(open + 1..open + 3).filter(|label| is_priority_label(label) && start[open + 3..].starts_with(']'))?;
    let before = start[..open].trim_end_matches([' ', '*', '`', ':', '-', '–', '—']);
    (line.margin.is_heading() || (is_path(before) && !before.contains(' '))).then_some((label, true))
}
