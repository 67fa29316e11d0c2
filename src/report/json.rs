//! What `--json` prints.

use std::io::{self, Write};

use serde::Serialize;

use super::result::Report;
use super::{inert, usage};
use crate::decide::{Output, Review};
use crate::json::Value;
use crate::problem::Cause;
use crate::text::offset_in;

#[derive(Serialize)]
struct NotShown<'a> {
    path: &'a str,
    reason: &'a str,
}

#[derive(Serialize)]
struct Usage {
    model: Option<String>,
    input_tokens: Option<u64>,
    output_tokens: Option<u64>,
    cost_usd: Option<f64>,
}

/// `value` as inert JSON.
pub fn write_value(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    inert::write(&serde_json::to_string(value).map_err(io::Error::other)?, out)
}

/// One item at a time, so that a long list is never held twice.
pub fn write_list(items: impl IntoIterator<Item = impl Serialize>, out: &mut impl Write) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_all(if index > 0 { b"," } else { b"" })?;
        write_value(&item, out)?;
    }
    out.write_all(b"]")
}

/// `file` is for `--each`.
pub fn write_gate(report: &Report, file: Option<&str>, out: &mut impl Write) -> io::Result<()> {
    let outcome = report.outcome;
    write!(out, r#"{{"verdict":"{}","cause":"#, outcome.decision.token.name())?;
    write_value(&outcome.decision.cause().map(Cause::name), out)?;
    if outcome.decision.is_more_than_its_cause() {
        out.write_all(br#","allowable":false"#)?;
    }
    if let Some(file) = file {
        out.write_all(br#","file":"#)?;
        write_value(&file, out)?;
    }
    out.write_all(br#","answer":"#)?;
    inert::write_json(outcome.answer.as_deref().unwrap_or("null"), out)?;
    for (index, (field, output)) in outcome.outputs.iter().enumerate() {
        out.write_all(if index > 0 { b"," } else { br#","outputs":{"# })?;
        write_value(&field.name(), out)?;
        out.write_all(b":")?;
        match output {
            Output::Absent | Output::TooLong | Output::Differs => write_value(&"", out),
            Output::Text(text) => write_value(text, out),
            Output::Json(json) => inert::write_json(json, out),
        }?;
    }
    out.write_all(if outcome.outputs.is_empty() { b"" } else { b"}" })?;
    if !outcome.coverage.not_shown.is_empty() {
        out.write_all(br#","not_shown":"#)?;
        let files = outcome.coverage.not_shown.iter();
        write_list(files.map(|file| NotShown { path: &file.path, reason: file.why.name() }), out)?;
    }
    if let Some(usage) = &outcome.usage {
        let input_tokens = usage.input_tokens;
        let output_tokens = usage.output_tokens;
        let cost_usd = usage.cost_usd;
        out.write_all(br#","usage":"#)?;
        write_value(&Usage { model: usage::model(usage), input_tokens, output_tokens, cost_usd }, out)?;
    }
    out.write_all(b"}")
}

pub fn write_review(review: &Review, out: &mut impl Write) -> io::Result<()> {
    out.write_all(br#"{"diagnostics":"#)?;
    write_list(&review.findings, out)?;
    if !review.unexamined.is_empty() {
        out.write_all(br#","unexamined":"#)?;
        write_list(&review.unexamined, out)?;
    }
    out.write_all(b"}")
}

/// Writes `object` with each of `strings`, which are slices of it, as a list of one.
pub fn write_with_lists(object: &str, mut strings: Vec<Value>, out: &mut impl Write) -> io::Result<()> {
    strings.sort_by_key(|string| offset_in(object, string.0));
    strings.dedup_by_key(|string| offset_in(object, string.0));
    let mut at = 0;
    for Value(string) in strings {
        inert::write_json(&object[at..offset_in(object, string)], out)?;
        out.write_all(b"[")?;
        inert::write_json(string, out)?;
        out.write_all(b"]")?;
        at = offset_in(object, string) + string.len();
    }
    inert::write_json(&object[at..], out)
}
