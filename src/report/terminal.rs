//! The review that `ask` shows on standard error. Its lines are left for the terminal to wrap, so each can be searched for.

use super::colour::{BOLD, RED, YELLOW, paint, shade_of};
use super::coverage::{self, NOT_SHOWN, OUTSIDE};
use super::result::Report;
use super::secrets::mask;
use super::{finding, inert, place, review};
use crate::decide::Severity;
use crate::diff::NotShown;

const PATH_CHARACTERS: usize = 250;
const FILES_LISTED: usize = 50;
const INDENT: &str = "    ";

pub fn render(report: &Report, colour: bool) -> String {
    let (outcome, token) = (report.outcome, report.outcome.decision.token);
    let why = review::why(&outcome.decision, inert::quote).map(|why| format!(" {why}")).unwrap_or_default();
    let mut text = format!("{}{why}\n", paint(shade_of(token), &format!("{}.", review::headline(token)), colour));
    text += &lines("", &coverage::undecided_parts(outcome).unwrap_or_default());
    text += &lines("", outcome.agent_summary.as_deref().unwrap_or_default());
    for section in review::sections(report) {
        let shade = if section.severity == Some(Severity::Error) { RED } else { YELLOW };
        for finding in &section.findings {
            let (word, place) =
                (inert::line(section.severity_word(finding)), place::shown(finding, report.roots, PATH_CHARACTERS));
            let place =
                if place.is_empty() { place } else { format!(" {}", paint(BOLD, &inert::line(&place), colour)) };
            let outside = if finding.is_outside_change { format!(" ({OUTSIDE})") } else { String::new() };
            text += &format!("\n[{}]{place}{outside}\n", paint(shade, &word, colour));
            text += &lines(INDENT, finding::title(finding));
            text += &lines(INDENT, finding::description(finding).unwrap_or_default());
            if let Some(suggestion) = finding::suggestion(finding) {
                text += &lines(INDENT, &format!("Suggestion: {suggestion}"));
            }
        }
        if section.findings.len() < section.total {
            text += &format!("\n{} more not shown.\n", section.total - section.findings.len());
        }
    }
    text += &not_shown(&outcome.coverage.not_shown);
    for entry in &outcome.review.unexamined {
        text += &format!("\n{}", lines("", &format!("Not examined: {}: {}", entry.aspect, entry.reason)));
    }
    let facts = review::closing_facts(outcome, |name| inert::excerpt(name, PATH_CHARACTERS));
    if !facts.is_empty() {
        text += &format!("\n{}", lines("", &facts.join("\n")));
    }
    text
}

fn not_shown(files: &[NotShown]) -> String {
    if files.is_empty() {
        return String::new();
    }
    let mut text = format!("\n{NOT_SHOWN}:\n");
    for file in files.iter().take(FILES_LISTED) {
        let path = inert::excerpt(&file.path, PATH_CHARACTERS);
        text += &lines(INDENT, &format!("{path}: {}", coverage::describe(file.why).1));
    }
    if files.len() > FILES_LISTED {
        text += &format!("{INDENT}and {} more\n", files.len() - FILES_LISTED);
    }
    text
}

fn lines(indent: &str, text: &str) -> String {
    mask(text.trim()).lines().map(|line| inert::line(&format!("{indent}{line}")) + "\n").collect()
}
