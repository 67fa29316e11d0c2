//! The Markdown summary for a GitHub Actions step, or a pull request comment.
//!
//! It is written for the author of the change. What only the gate's owner needs is folded away at the end.

use super::coverage::{self, NOT_SHOWN, OUTSIDE};
use super::markdown::{self, LINE_BREAK, code, prose};
use super::names::{plain_name, without_places};
use super::reasons::{advice, last_words, reason};
use super::result::Report;
use super::{finding, place, review};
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

/// At most `room` bytes; empty if not even the result fits.
pub fn render(report: &Report, room: usize) -> String {
    let outcome = report.outcome;
    let facts = review::closing_facts(outcome, code);
    let facts = if facts.is_empty() { String::new() } else { format!("\n{}\n", facts.join(LINE_BREAK)) };
    let ending = facts + &for_the_owner(report);
    let mut summary = Summary { text: opening(&outcome.decision), room: room.saturating_sub(ending.len() + RESERVE) };
    summary.text.extend(coverage::undecided_parts(outcome).map(|sentence| format!("\n{sentence}\n")));
    if let Some(agent_summary) = &outcome.agent_summary {
        summary.text += &format!("\n> {}\n", markdown::lines(agent_summary, REASON_CHARACTERS, "> "));
    }

    for section in review::sections(report) {
        let items = section.findings.iter().map(|finding| item(finding, section.severity_word(finding), report.roots));
        summary.list(section.heading, section.total, items);
    }
    let (review, counts) = (&outcome.review, outcome.review.counts);
    let not_shown = outcome.coverage.not_shown.iter().take(OTHERS_SHOWN);
    let not_shown = not_shown.map(|file| format!("{}: {}", code(&file.path), coverage::describe(file.why).1));
    summary.list(NOT_SHOWN, outcome.coverage.not_shown.len(), not_shown);
    let unexamined = review.unexamined.iter().map(|entry| prose(&format!("{}: {}", entry.aspect, entry.reason)));
    summary.list("Not examined, by the agent's own account", counts.unexamined, unexamined.take(OTHERS_SHOWN));
    let inputs = report.inputs.iter().map(|(name, token)| format!("{}: {}", plain_name(*token), code(name)));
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
        if total == 0 {
            return;
        }
        self.text += &format!("\n#### {heading} ({total})\n");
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
        text += &format!("\nThe last that it printed:\n\n> {}\n", markdown::lines(&words, TEXT_CHARACTERS, "> "));
    }
    text
}

fn item(finding: &Finding, severity: &str, roots: &[String]) -> String {
    let mut facts = vec![format!("**{}**", prose(severity))];
    let place = place::shown(finding, roots, PATH_CHARACTERS);
    facts.extend((!place.is_empty()).then(|| code(&place)));
    facts.extend(finding.is_outside_change.then(|| OUTSIDE.to_owned()));
    facts.extend(finding.category.as_deref().map(prose));
    facts.extend(finding.action.map(|action| format!("action: {}", action.name())));

    let text = |text: &str| markdown::lines(text, TEXT_CHARACTERS, IN_ITEM);
    let mut lines = vec![facts.join(" · "), text(finding::title(finding))];
    lines.extend(finding::description(finding).map(text));
    lines.extend(finding::suggestion(finding).map(|suggestion| format!("*Suggestion:* {}", text(suggestion))));
    lines.retain(|line| !line.is_empty());
    lines.join(&format!("{LINE_BREAK}{IN_ITEM}"))
}

fn for_the_owner(report: &Report) -> String {
    let decision = &report.outcome.decision;
    let mut text = format!("\n<details>\n<summary>How <code>verdict {}</code> decided</summary>\n\n", report.command);
    text += &format!("Result: `{}`{LINE_BREAK}Why: {}", report.result(), prose(&without_places(&reason(decision))));
    if let Some(advice) = advice(decision) {
        text += &format!("{LINE_BREAK}Next: {}", prose(&advice));
    }
    text + "\n\n</details>\n"
}
