//! A finding's texts, as people read them.

use super::inert::shorten;
use super::names::NO_MESSAGE;
use crate::decide::Finding;
use crate::text::is_unfilled;

pub fn message(finding: &Finding) -> &str {
    filled(&finding.message).unwrap_or(NO_MESSAGE)
}

/// The message, unless the finding has a title beside it.
pub fn title(finding: &Finding) -> &str {
    let title = finding.details.as_ref().and_then(|details| details.title.as_deref());
    title.and_then(filled).unwrap_or_else(|| message(finding))
}

pub fn severity_word(finding: &Finding) -> Option<&str> {
    finding.details.as_ref()?.severity.as_deref()
}

pub fn description(finding: &Finding) -> Option<&str> {
    finding.details.as_ref()?.description.as_deref()
}

pub fn suggestion(finding: &Finding) -> Option<&str> {
    finding.details.as_ref()?.suggestion.as_deref()
}

fn filled(text: &str) -> Option<&str> {
    (!text.is_empty() && !is_unfilled(text)).then_some(text)
}

/// As in `src/a.rs:3`, or empty.
pub fn place(finding: &Finding, roots: &[String], characters: usize) -> String {
    match (finding.usual_path(roots).map(|path| shorten(&path, characters)), finding.any_line()) {
        (Some(path), Some(line)) => format!("{path}:{line}"),
        (None, Some(line)) => format!("line {line}"),
        (path, None) => path.unwrap_or_default(),
    }
}
