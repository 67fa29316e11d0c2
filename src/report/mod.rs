//! Reports for people and for CI services. Each renders to text; `cli` writes it.

pub mod explain;
pub mod github;
pub mod gitlab;
pub mod summary;

use crate::fallback::Cause;
use crate::findings::Diagnostic;
use crate::outcome::{Decision, Outcome};
use crate::text::inert::shorten;
use crate::words::Token;

/// A command's whole result.
pub struct Report<'a> {
    pub command: &'a str,
    /// The deciding input's, but with the findings of all.
    pub outcome: &'a Outcome,
    /// Each input's name and result, if there were several.
    pub inputs: &'a [(String, Token)],
}

impl Report<'_> {
    /// As in `INSUFFICIENT_EVIDENCE [truncated]`.
    fn result(&self) -> String {
        let decision = &self.outcome.decision;
        decision
            .cause()
            .map_or_else(|| decision.token.name().to_owned(), |cause| format!("{} [{cause}]", decision.token.name()))
    }

    /// Whether it did not pass, and no finding shows why.
    fn needs_own_entry(&self) -> bool {
        self.outcome.decision.token != Token::Pass && self.outcome.review.counts.blocking == 0
    }
}

/// What to change. Where the warning has no certain remedy, this is the likeliest.
fn advice(decision: &Decision) -> Option<&str> {
    decision.advice.as_deref().or_else(|| {
        Some(match decision.fallback.as_ref()?.cause {
            Cause::NoInput | Cause::Unreadable | Cause::TooLarge => "check the step that writes this input",
            Cause::NoJson => "tell the agent to end with one JSON object, after any reasoning",
            Cause::Malformed => "run the agent again, and ask for strict JSON with the quotes inside strings escaped",
            Cause::Truncated => "run the agent again; if it was cut off, raise its token, turn or time limit",
            Cause::NoField => "tell the agent to fill in that field, or name the one it uses with --field",
            Cause::AgentError => "fix the agent's error and run it again",
            Cause::Conflict | Cause::UnknownWord | Cause::Invalid | Cause::Unmet => {
                "tell the agent exactly what form to answer in"
            }
        })
    })
}

/// As in `src/a.rs:3`, or empty.
fn location(finding: &Diagnostic, characters: usize) -> String {
    let path = finding.path.as_deref().map(|path| shorten(path, characters));
    match (path, finding.line) {
        (Some(path), Some(line)) => format!("{path}:{line}"),
        (None, Some(line)) => format!("line {line}"),
        (path, None) => path.unwrap_or_default(),
    }
}

/// A path as CI services want it: from the repository's root, without `./`.
fn repository_path(finding: &Diagnostic) -> Option<&str> {
    finding.path.as_deref().map(|path| path.trim_start_matches("./")).filter(|path| !path.is_empty())
}
