//! Findings in a Markdown list: `1. [P1] The preview deletes real files`.

use super::finds::Finds;
use super::json_spans::{JsonSpans, SpanKind};
use super::sighting::Seen;
use crate::dress;
use crate::problem::Problem;
use crate::text::{first_line, line_before};

const MARGIN_REACH: usize = 64;

pub fn find<'a>(text: &'a str, json_spans: &JsonSpans, found: &mut Finds<'a>) -> Result<(), Problem> {
    for at in memchr::memchr_iter(b'[', text.as_bytes()) {
        let [_, b'P' | b'p', b'0'..=b'3', b']', ..] = text.as_bytes()[at..] else { continue };
        let is_margin = |before: &str| {
            dress::strip_margin(before.trim_start_matches(['>', '+', ' '])).trim_start_matches("[ ] ").is_empty()
        };
        if line_before(text, at, MARGIN_REACH).is_some_and(is_margin) && json_spans.at(at) != Some(SpanKind::Whole) {
            let line = first_line(&text[at..]);
            found.add(at..at + line.len(), Seen::Item(&line[1..3], line[4..].trim_matches([' ', '*', ':', '\t'])))?;
        }
    }
    Ok(())
}
