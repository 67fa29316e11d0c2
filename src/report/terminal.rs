//! The review that `ask` shows on standard error.

use textwrap::{Options, WordSplitter};

use super::colour::{BOLD, RED, YELLOW, paint, shade_of};
use super::coverage::{self, NOT_SHOWN, OUTSIDE, UNEXAMINED};
use super::result::Report;
use super::review::{self, Section};
use super::secrets::mask;
use super::{finding, inert};
use crate::decide::{Finding, Severity};
use crate::scan::starts_fence;

const PATH_CHARACTERS: usize = 250;
const INDENT: &str = "    ";

/// What standard error can show.
#[derive(Clone, Copy)]
pub struct Screen {
    pub has_colour: bool,
    /// None in a log, where a line stays whole so that it can be searched for.
    pub width: Option<usize>,
}

pub fn render(report: &Report, screen: Screen) -> String {
    let outcome = report.outcome;
    let token = report.outcome.decision.token;
    let why = review::why(&outcome.decision, inert::quote).map(|why| format!(" {why}")).unwrap_or_default();
    let headline = format!("{}.", review::headline(token));
    let mut text = screen.lines("", &format!("{headline}{why}"));
    text = text.replacen(&headline, &paint(shade_of(token), &headline, screen.has_colour), 1);
    text += &screen.lines("", &coverage::undecided_parts(outcome).unwrap_or_default());
    text += &screen.lines("", outcome.agent_summary.as_deref().unwrap_or_default());
    for section in review::sections(report) {
        text.extend(section.findings.iter().map(|finding| item(finding, &section, report.roots, screen)));
        if section.findings.len() < section.total {
            text += &format!("\n{} more not shown.\n", section.total - section.findings.len());
        }
    }
    let as_name = |name: &str| inert::excerpt(name, PATH_CHARACTERS);
    if !outcome.coverage.not_shown.is_empty() {
        text += &format!(
            "\n{NOT_SHOWN}:\n{}",
            screen.lines(INDENT, &coverage::not_shown(&outcome.coverage, as_name).join("\n"))
        );
    }
    if !outcome.review.unexamined.is_empty() {
        text += &format!("\n{UNEXAMINED}:\n");
    }
    for entry in &outcome.review.unexamined {
        text += &screen.lines(INDENT, &format!("{}: {}", entry.aspect, entry.reason));
    }
    let facts = review::closing_facts(outcome, as_name);
    if !facts.is_empty() {
        text += &format!("\n{}", screen.lines("", &facts.join("\n")));
    }
    text
}

fn item(finding: &Finding, section: &Section, roots: &[String], screen: Screen) -> String {
    let shade = if section.severity == Some(Severity::Error) { RED } else { YELLOW };
    let word = paint(shade, &inert::line(section.severity_word(finding)), screen.has_colour);
    let place = inert::line(&finding::place(finding, roots, PATH_CHARACTERS));
    let place = if place.is_empty() { place } else { format!(" {}", paint(BOLD, &place, screen.has_colour)) };
    let outside = if finding.is_outside_change { format!(" ({OUTSIDE})") } else { String::new() };
    let mut text = format!("\n[{word}]{place}{outside}\n");
    text += &screen.lines(INDENT, finding::title(finding));
    text += &screen.lines(INDENT, finding::description(finding).unwrap_or_default());
    if let Some(suggestion) = finding::suggestion(finding) {
        let gap = if starts_fence(suggestion) { '\n' } else { ' ' };
        text += &screen.lines(INDENT, &format!("Suggestion:{gap}{suggestion}"));
    }
    text
}

impl Screen {
    fn lines(self, indent: &str, text: &str) -> String {
        mask(text.trim()).lines().map(|line| self.wrap(&inert::line(&format!("{indent}{line}")))).collect()
    }

    /// `line` is inert. On a terminal, it is broken between words.
    pub fn wrap(self, line: &str) -> String {
        let words = line.trim_start_matches(' ');
        let indent = &line[..line.len() - words.len()];
        let Some(width) = self.width.filter(|&width| indent.len() < width / 2) else { return format!("{line}\n") };
        let options = Options::new(width).initial_indent(indent).subsequent_indent(indent);
        // A piece may now start with a CI command, and a job can have a terminal too.
        let pieces = textwrap::wrap(words, options.word_splitter(WordSplitter::NoHyphenation));
        pieces.iter().map(|piece| inert::line(piece) + "\n").collect()
    }
}
