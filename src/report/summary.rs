//! The Markdown summary for a GitHub Actions step, or a pull request comment.
//!
//! Input text goes only into code spans: escaping alone would not stop GitHub from linking URLs and `@mentions`.

use super::inert::excerpt;
use super::names::{message_of, plain_name};
use super::place;
use super::reasons::{advice, reason};
use super::result::Report;
use crate::decide::Diagnostic;

/// GitHub drops a larger summary whole.
pub const STEP_LIMIT: usize = 1 << 20;
/// A comment may have 65,536 characters, and a caller may want to add some.
pub const COMMENT_LIMIT: usize = 60_000;
pub const FINDINGS_SHOWN: usize = 500;
const OTHERS_SHOWN: usize = 50;
const TEXT_CHARACTERS: usize = 500;
/// Room for the headings and the lines that say what was left out.
const RESERVE: usize = 1024;

/// At most `room` bytes; empty if not even the result fits.
pub fn render(report: &Report, room: usize) -> String {
    let (decision, review) = (&report.outcome.decision, &report.outcome.review);
    let mut page =
        format!("\n### verdict {}: `{}`\n\nWhy: {}\n", report.command, report.result(), code(&reason(decision)));
    if let Some(remark) = &report.outcome.remark {
        page += &format!("\nThe agent says: {}\n", code(remark));
    }
    if let Some(advice) = advice(decision) {
        page += &format!("\nNext: {}\n", code(&advice));
    }
    let mut list = |heading: &str, total: usize, items: &mut dyn Iterator<Item = String>| {
        if total == 0 {
            return;
        }
        page += &format!("\n#### {heading}\n\n");
        let mut shown = 0;
        for item in items {
            if page.len() + item.len() + RESERVE > room {
                break;
            }
            page += &format!("- {item}\n");
            shown += 1;
        }
        if shown < total {
            page += &format!("\n{} more not shown.\n", total - shown);
        }
    };
    let counts = review.counts;
    let heading = format!("Findings: {} blocking, {} advisory", counts.blocking, counts.advisory);
    list(
        &heading,
        counts.blocking + counts.advisory,
        &mut review.diagnostics.iter().take(FINDINGS_SHOWN).map(|one| finding(one, report.roots)),
    );
    let unexamined = review.unexamined.iter().map(|entry| format!("{}: {}", code(&entry.aspect), code(&entry.reason)));
    list(
        "Unexamined (the agent's own claim, with no effect on the result)",
        counts.unexamined,
        &mut unexamined.take(OTHERS_SHOWN),
    );
    let inputs = report.inputs.iter().map(|(name, token)| format!("{}: {}", plain_name(*token), code(name)));
    list("Inputs", report.inputs.len(), &mut inputs.take(OTHERS_SHOWN));
    if page.len() <= room { page } else { String::new() }
}

fn finding(finding: &Diagnostic, roots: &[String]) -> String {
    let place = place::shown(finding, roots, TEXT_CHARACTERS / 2);
    let place = if place.is_empty() { place } else { format!(" at {}", code(&place)) };
    let category = finding.category.as_deref().map(|category| format!(" in {}", code(category))).unwrap_or_default();
    let action = finding.action.map(|action| format!(" (action: {})", action.name())).unwrap_or_default();
    format!("**{}**{category}{place}: {}{action}", finding.severity.name(), code(message_of(finding)))
}

fn code(text: &str) -> String {
    // Parsers limit how long a code span's delimiter can be, so long runs of backticks are broken up.
    let text = excerpt(text, TEXT_CHARACTERS).replace("````", "```\\u0060");
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let delimiter = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    format!("{delimiter}{padding}{text}{padding}{delimiter}")
}
