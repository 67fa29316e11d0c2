//! The Markdown summary for a GitHub Actions step, or a pull request comment.
//!
//! It is written for the author of the change. What only the gate's owner needs is folded away at the end.

use super::markdown::{self, LINE_BREAK, code};
use super::names::plain_name;
use super::reasons::{advice, reason};
use super::result::Report;
use super::{finding, place};
use crate::decide::{Decision, Finding, MOST_SHOWN, Reason, Severity};
use crate::problem::{Cause, Kind};
use crate::words::Token;

/// GitHub drops a larger summary whole.
pub const STEP_LIMIT: usize = 1 << 20;
/// A comment may have 65,536 characters, and a caller may want to add some.
pub const COMMENT_LIMIT: usize = 60_000;
const OTHERS_SHOWN: usize = 50;
const REASON_CHARACTERS: usize = 3000;
const TEXT_CHARACTERS: usize = 1000;
const PATH_CHARACTERS: usize = 250;
/// Room for the headings and the lines that say what was left out.
const RESERVE: usize = 1024;
const IN_ITEM: &str = "  ";

/// At most `room` bytes; empty if not even the result fits.
pub fn render(report: &Report, room: usize) -> String {
    let (outcome, ending) = (report.outcome, for_the_owner(report));
    let mut summary = Summary { text: opening(&outcome.decision), room: room.saturating_sub(ending.len() + RESERVE) };
    if let Some(remark) = &outcome.remark {
        summary.text += &format!("\n> {}\n", markdown::lines(remark, REASON_CHARACTERS, "> "));
    }

    let (review, counts) = (&outcome.review, outcome.review.counts);
    let with_severity = |severity| {
        let findings = review.findings.iter().filter(move |finding| finding.severity == severity);
        findings.take(MOST_SHOWN).map(|finding| item(finding, None, report.roots))
    };
    summary.list("Blocking", counts.blocking, with_severity(Severity::Error));
    let unrated = review.unrated.iter().map(|one| item(&one.finding, one.severity.as_deref(), report.roots));
    summary.list("Of unknown severity", counts.unrated, unrated);
    summary.list("Not blocking", counts.advisory, with_severity(Severity::Warning));
    let unexamined = review.unexamined.iter().map(|entry| format!("{}: {}", code(&entry.aspect), code(&entry.reason)));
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
    let headline = match decision.token {
        Token::Pass => "✅ The work passed its review",
        Token::Fail => "❌ The work did not pass its review",
        Token::Insufficient => "⚠️ The review reached no verdict",
    };
    let mut text = format!("\n### {headline}\n");
    if let Some((passed, needed)) = decision.quorum {
        text += &format!("\nReviews that passed it: {passed}, of the {needed} needed.\n");
    }
    match &decision.reason {
        Reason::Problem(problem) if matches!(*problem.kind, Kind::Unfinished) => {
            text += "\nThe review did not finish.\n"
        }
        Reason::Problem(problem) => text += &format!("\n{}\n", in_plain_words(problem.cause())),
        Reason::Judged { test, holds: false, .. } => {
            text += &format!("\nIt does not meet the condition {}.\n", code(test.source()));
        }
        Reason::Forbidden(phrase) => text += &format!("\nThe agent flagged it with {}.\n", code(phrase)),
        _ if decision.token == Token::Insufficient => text += "\nThe agent could not decide.\n",
        _ => {}
    }
    if let Some(words) = &decision.last_words {
        text += &format!("\nThe last that it printed:\n\n> {}\n", markdown::lines(words, TEXT_CHARACTERS, "> "));
    }
    text
}

fn in_plain_words(cause: Cause) -> &'static str {
    match cause {
        Cause::NoInput => "There was nothing to review, or the agent gave no reply.",
        Cause::Unreadable => "The agent's reply could not be opened.",
        Cause::TooLarge => "The change or the agent's reply is too large to check.",
        Cause::NoJson | Cause::NoField => "The agent's reply gives no clear pass or failure.",
        Cause::Malformed => "The agent's reply is damaged.",
        Cause::Truncated => "The agent's reply was cut off.",
        Cause::Conflict => "The agent's reply gives answers that differ.",
        Cause::UnknownWord | Cause::Invalid => "The agent used a word or a value whose meaning is not known.",
        Cause::Unmet => "The agent's reply is not in the form that a pass needs.",
        Cause::AgentError => "The agent stopped with an error.",
        Cause::Timeout => "The review ran out of time.",
    }
}

/// `severity` is the agent's own word, if that is not a known one.
fn item(finding: &Finding, severity: Option<&str>, roots: &[String]) -> String {
    let mut facts = Vec::new();
    let place = place::shown(finding, roots, PATH_CHARACTERS);
    if !place.is_empty() {
        facts.push(format!("at {}", code(&place)));
    }
    facts.extend(severity.map(|word| format!("rated {}", code(word))));
    facts.extend(finding.category.as_deref().map(|category| format!("in {}", code(category))));
    facts.extend(finding.action.map(|action| format!("action: {}", action.name())));

    let text = |text: &str| markdown::lines(text, TEXT_CHARACTERS, IN_ITEM);
    let mut lines = vec![format!("**{}** {}", text(finding::title(finding)), facts.join(", ")).trim_end().to_owned()];
    lines.extend(finding::description(finding).map(text));
    lines.extend(finding::suggestion(finding).map(|suggestion| format!("Suggestion: {}", text(suggestion))));
    lines.join(&format!("{LINE_BREAK}{IN_ITEM}"))
}

fn for_the_owner(report: &Report) -> String {
    let decision = &report.outcome.decision;
    let mut text = format!("\n<details>\n<summary>How <code>verdict {}</code> decided</summary>\n\n", report.command);
    text += &format!("Result: `{}`{LINE_BREAK}Why: {}", report.result(), code(&reason(decision)));
    if let Some(advice) = advice(decision) {
        text += &format!("{LINE_BREAK}Next: {}", code(&advice));
    }
    text + "\n\n</details>\n"
}
