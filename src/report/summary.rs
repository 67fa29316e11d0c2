//! The Markdown summary for a GitHub Actions step, or a pull request comment.
//!
//! It is written for the author of the change. What only the owner of a `gate` needs is folded away at the end.

use std::ffi::OsStr;
use std::path::Path;

use super::audience::Audience;
use super::blocks::Blocks;
use super::coverage::{self, NOT_SHOWN, OUTSIDE, UNEXAMINED};
use super::markdown::{LINE_BREAK, code, prose};
use super::names::plain_name;
use super::reasons::{advice, last_words, reason_for};
use super::result::Report;
use super::{finding, review};
use crate::decide::{Decision, Finding};
use crate::token::Token;

/// GitHub drops a larger summary whole.
pub const STEP_LIMIT: usize = 1 << 20;
/// A comment may have 65,536 characters, and a caller may want to add some.
pub const COMMENT_LIMIT: usize = 60_000;
const OTHERS_SHOWN: usize = 50;
const REASON_CHARACTERS: usize = 3000;
const TEXT_CHARACTERS: usize = 2000;
const PATH_CHARACTERS: usize = 250;
/// Room for the headings and the lines that say what was left out.
const RESERVE: usize = 1024;
const IN_ITEM: &str = "  ";
const IN_QUOTATION: &str = "> ";

/// At most `room` bytes; empty if not even the result fits.
pub fn render(report: &Report, room: usize) -> String {
    let outcome = report.outcome;
    let facts = review::closing_facts(outcome, code);
    let facts = if facts.is_empty() { String::new() } else { format!("\n{}\n", facts.join(LINE_BREAK)) };
    let decided = how_it_decided(report);
    let ending = if report.is_of_ask() { decided + &facts } else { facts + &decided };
    let mut summary = Summary { text: opening(&outcome.decision), room: room.saturating_sub(ending.len() + RESERVE) };
    summary.text.extend(coverage::undecided_parts(outcome).map(|sentence| format!("\n{sentence}\n")));
    if let Some(agent_summary) = &outcome.agent_summary {
        summary.text += &quotation(agent_summary, REASON_CHARACTERS);
    }

    for section in review::sections(report) {
        let items = section.findings.iter().map(|finding| item(finding, section.severity_word(finding), report.roots));
        summary.list(section.heading, section.total, items);
    }
    let review = &outcome.review;
    let counts = outcome.review.counts;
    let not_shown = coverage::not_shown(&outcome.coverage, code);
    if !not_shown.is_empty() {
        summary.heading(NOT_SHOWN, outcome.coverage.not_shown.len());
        summary.items(not_shown.len(), not_shown.into_iter());
    }
    let unexamined = review.unexamined.iter().map(|entry| prose(&format!("{}: {}", entry.aspect, entry.reason)));
    summary.list(UNEXAMINED, counts.unexamined, unexamined.take(OTHERS_SHOWN));
    let inputs =
        report.inputs.iter().map(|(name, token)| format!("{}: {}", plain_name(*token), code(reviewer(name, report))));
    summary.list("Reviews", report.inputs.len(), inputs.take(OTHERS_SHOWN));

    let text = summary.text + &ending;
    if text.len() <= room { text } else { String::new() }
}

struct Summary {
    text: String,
    room: usize,
}

impl Summary {
    fn list(&mut self, heading: &str, total: usize, items: impl Iterator<Item = String>) {
        if total > 0 {
            self.heading(heading, total);
            self.items(total, items);
        }
    }

    fn heading(&mut self, heading: &str, total: usize) {
        self.text += &format!("\n#### {heading} ({total})\n");
    }

    fn items(&mut self, total: usize, items: impl Iterator<Item = String>) {
        let mut shown = 0;
        for item in items {
            if self.text.len() + item.len() > self.room {
                break;
            }
            self.text += &format!("\n- {item}\n");
            shown += 1;
        }
        if shown < total {
            self.text += &format!("\n{} more not shown.\n", total - shown);
        }
    }
}

fn opening(decision: &Decision) -> String {
    let mark = match decision.token {
        Token::Pass => "✅",
        Token::Fail => "❌",
        Token::Insufficient => "⚠️",
    };
    let mut text = format!("\n### {mark} {}\n", review::headline(decision.token));
    if let Some((passed, needed)) = decision.quorum {
        text += &format!("\nReviews that passed it: {passed}, of the {needed} needed.\n");
    }
    text.extend(review::why(decision, code).map(|why| format!("\n{why}\n")));
    if let Some(words) = last_words(decision) {
        text += &format!("\nThe last that it printed:\n{}", quotation(&words, TEXT_CHARACTERS));
    }
    text
}

fn item(finding: &Finding, severity: &str, roots: &[String]) -> String {
    let mut facts = vec![format!("**{}**", prose(severity))];
    let place = finding::place(finding, roots, PATH_CHARACTERS);
    facts.extend((!place.is_empty()).then(|| code(&place)));
    facts.extend(finding.is_outside_change.then(|| OUTSIDE.to_owned()));
    facts.extend(finding.category.as_deref().map(prose));
    facts.extend(finding.action.map(|action| format!("action: {}", action.name())));

    let mut blocks = Blocks::new(IN_ITEM);
    blocks.add_line(&facts.join(" · "));
    let description = finding::description(finding);
    let suggestion = finding::suggestion(finding);
    for (lead, text) in [("", Some(finding::title(finding))), ("", description), ("*Suggestion:* ", suggestion)] {
        blocks.add_input(lead, text.unwrap_or_default(), TEXT_CHARACTERS);
    }
    blocks.finish()
}

fn quotation(text: &str, characters: usize) -> String {
    let mut blocks = Blocks::new(IN_QUOTATION);
    blocks.add_input("", text, characters);
    format!("\n{IN_QUOTATION}{}\n", blocks.finish())
}

/// The name of its file, without the folder unless another reviewer's file has that name too.
fn reviewer<'a>(path: &'a str, report: &Report) -> &'a str {
    let name = Path::new(path).file_name();
    let is_shared = report.inputs.iter().any(|(other, _)| other != path && Path::new(other).file_name() == name);
    name.and_then(OsStr::to_str).filter(|_| !is_shared).unwrap_or(path)
}

/// In `ask`, the review itself shows why the work passed or failed. If it did neither, the author needs the reason too.
fn how_it_decided(report: &Report) -> String {
    let decision = &report.outcome.decision;
    let why =
        reason_for(decision, Audience::WithoutReply, decision.input.as_deref().map(|name| reviewer(name, report)));
    let mut text = format!("Result: `{}`{LINE_BREAK}Why: {}", report.result(), prose(&why));
    if let Some(advice) = advice(report) {
        text += &format!("{LINE_BREAK}Next: {}", prose(&advice));
    }
    match decision.token {
        _ if !report.is_of_ask() => {
            format!(
                "\n<details>\n<summary>How <code>verdict {}</code> decided</summary>\n\n{text}\n\n</details>\n",
                report.command
            )
        }
        Token::Insufficient => format!("\n{text}\n"),
        Token::Pass | Token::Fail => String::new(),
    }
}
