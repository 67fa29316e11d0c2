//! GitHub Actions: annotations.

use super::coverage::OUTSIDE;
use super::finding;
use super::inert::{self, shorten};
use super::reasons::reason;
use super::result::Report;
use crate::decide::{Finding, Severity};

/// The runner shows ten annotations of each level for a step.
const ANNOTATIONS_PER_LEVEL: usize = 10;
/// Even if each is two UTF-16 units, this is under the runner's limit of 4,096.
const MESSAGE_CHARACTERS: usize = 2000;
/// So that a long description leaves room for the suggestion.
const PART_CHARACTERS: usize = 650;
const PROPERTY_CHARACTERS: usize = 250;

pub fn annotations(report: &Report, is_allowed: bool) -> String {
    let decision = &report.outcome.decision;
    let review = &report.outcome.review;
    let mut lines = String::new();
    if report.needs_own_entry() {
        lines += &command(
            if is_allowed { "warning" } else { "error" },
            &[("title", Some(format!("verdict {}: {}", report.command, report.result())))],
            &reason(decision),
        );
    }
    let mut left_out = review.counts.blocking + review.counts.advisory;
    for severity in [Severity::Error, Severity::Warning] {
        for finding in review.findings.iter().filter(|finding| finding.severity == severity).take(ANNOTATIONS_PER_LEVEL)
        {
            lines += &annotation(finding, report.roots);
            left_out -= 1;
        }
    }
    if left_out > 0 {
        lines += &command("notice", &[], &format!("{left_out} more findings have no annotation; see the step summary"));
    }
    lines
}

fn annotation(finding: &Finding, roots: &[String]) -> String {
    let file = finding.usual_path(roots).map(String::from);
    let line = finding
        .any_line()
        .filter(|&line| line > 0 && file.is_some() && !finding.is_outside_change)
        .map(|line| line.to_string());
    let title = finding.category.as_deref().map(str::to_owned);
    let mut message = shorten(finding::title(finding), PART_CHARACTERS);
    if finding.is_outside_change {
        message += &format!(" ({OUTSIDE})");
    }
    if let Some(description) = finding::description(finding) {
        message += &format!("\n{}", shorten(description, PART_CHARACTERS));
    }
    if let Some(suggestion) = finding::suggestion(finding) {
        message += &format!("\nSuggestion: {}", shorten(suggestion, PART_CHARACTERS));
    }
    command(finding.severity.name(), &[("file", file), ("line", line), ("title", title)], &message)
}

fn command(level: &str, properties: &[(&str, Option<String>)], message: &str) -> String {
    let property = |(name, value): &(&str, Option<String>)| {
        let value = escape(value.as_deref()?, PROPERTY_CHARACTERS).replace(':', "%3A").replace(',', "%2C");
        Some(format!("{name}={value}"))
    };
    let properties: Vec<String> = properties.iter().filter_map(property).collect();
    let gap = if properties.is_empty() { "" } else { " " };
    format!("::{level}{gap}{}::{}\n", properties.join(","), escape(message, MESSAGE_CHARACTERS))
}

/// The runner prints the unescaped message to its log, so each line of it is made inert too.
fn escape(text: &str, characters: usize) -> String {
    let text = shorten(text, characters).replace('%', "%25");
    let lines = text.split('\n').map(|line| line.split('\r').map(inert::line).collect::<Vec<_>>().join("%0D"));
    lines.collect::<Vec<_>>().join("%0A")
}
