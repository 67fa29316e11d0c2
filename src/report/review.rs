//! A review as a person reads it: the result in plain words, and the findings in order. The summary and the terminal both show it.

use std::collections::HashMap;

use super::result::Report;
use super::{coverage, finding, usage};
use crate::decide::{Decision, Finding, MOST_SHOWN, Outcome, Reason, Severity, rank};
use crate::problem::{Cause, Problem, ProblemKind};
use crate::token::Token;

pub struct Section<'a> {
    pub heading: &'static str,
    /// None if their severity is not known.
    pub severity: Option<Severity>,
    pub findings: Vec<&'a Finding>,
    /// With those that were only counted.
    pub total: usize,
}

/// False for a new pass of all the material with no findings.
pub fn has_news(outcome: &Outcome) -> bool {
    let counts = outcome.review.counts;
    outcome.decision.token != Token::Pass
        || counts.blocking + counts.advisory + counts.unrated + counts.unexamined > 0
        || !outcome.coverage.not_shown.is_empty()
        || outcome.cached_parts > 0
}

pub fn headline(token: Token) -> &'static str {
    match token {
        Token::Pass => "The work passed its review",
        Token::Fail => "The work did not pass its review",
        Token::Insufficient => "The review reached no verdict",
    }
}

/// What the findings do not tell. `as_code` sets the caller's own words.
pub fn why(decision: &Decision, as_code: impl Fn(&str) -> String) -> Option<String> {
    Some(match &decision.reason {
        Reason::Problem(problem) => in_plain_words(problem).to_owned(),
        Reason::Judged { test, holds: false, .. } => {
            format!("It does not meet the condition {}.", as_code(test.source()))
        }
        Reason::Forbidden(phrase) => format!("The agent flagged it with {}.", as_code(phrase)),
        _ if decision.token == Token::Insufficient => "The agent could not decide.".to_owned(),
        _ => return None,
    })
}

fn in_plain_words(problem: &Problem) -> &'static str {
    match (&*problem.kind, problem.cause()) {
        (ProblemKind::Unfinished, _) => "It did not finish.",
        (ProblemKind::NoMaterial(_), Cause::NoInput) => "There was nothing to review.",
        (ProblemKind::NoMaterial(_), Cause::TooLarge) => "The change is too large to review.",
        (ProblemKind::NoMaterial(_), Cause::Unreadable) => "The change could not be read.",
        (ProblemKind::NoMaterial(_), Cause::Unseen) => "No file of the change could be sent.",
        (ProblemKind::PassOnlyOnRetry(_), _) => "The agent passed the work only when it was asked again.",
        (ProblemKind::TaskChanged(_) | ProblemKind::NoMaterial(_), Cause::Conflict) => {
            "The change edits the rules of its review."
        }
        (_, Cause::NoInput) => "The agent gave no reply.",
        (_, Cause::Unreadable) => "The agent's reply could not be opened.",
        (_, Cause::TooLarge) => "The agent's reply is too large to check.",
        (_, Cause::NoJson | Cause::NoField) => "The agent's reply gives no clear pass or failure.",
        (_, Cause::Malformed) => "The agent's reply is damaged.",
        (_, Cause::Truncated) => "The agent's reply was cut off.",
        (_, Cause::Conflict) => "The agent's reply gives answers that differ.",
        (_, Cause::UnknownWord | Cause::Invalid) => "The agent used a word or a value whose meaning is not known.",
        (_, Cause::Unmet) => "The agent's reply is not in the form that a pass needs.",
        (_, Cause::AgentError) => "The agent stopped with an error.",
        (_, Cause::Timeout) => "It ran out of time.",
        (_, Cause::Unseen) => "The agent passed what it saw, but it did not see all of the change.",
    }
}

/// What was reviewed, and what that cost.
pub fn closing_facts(outcome: &Outcome, as_code: impl Fn(&str) -> String) -> Vec<String> {
    let usage = outcome.usage.as_ref().and_then(|usage| usage::sentence(usage, &as_code));
    coverage::change(outcome, &as_code).into_iter().chain(usage).collect()
}

/// Those that are not empty, the worst first. A finding that several reviewers share stands once, at its worst.
pub fn sections<'a>(report: &Report<'a>) -> Vec<Section<'a>> {
    let review = &report.outcome.review;
    let counts = report.outcome.review.counts;
    let rated = |severity| review.findings.iter().filter(|finding| finding.severity == severity).collect();
    // Under a failure with no other finding, "Not blocking" would read as if nothing were wrong.
    let is_all = report.outcome.decision.token == Token::Fail && counts.blocking == 0;
    let mut sections = vec![
        Section {
            heading: "Blocking",
            severity: Some(Severity::Error),
            findings: rated(Severity::Error),
            total: counts.blocking,
        },
        Section {
            heading: "Of unknown severity",
            severity: None,
            findings: review.unrated.iter().collect(),
            total: counts.unrated,
        },
        Section {
            heading: if is_all { "Findings" } else { "Not blocking" },
            severity: Some(Severity::Warning),
            findings: rated(Severity::Warning),
            total: counts.advisory,
        },
    ];
    let mut first_reviewers = HashMap::new();
    for Section { findings, total, .. } in &mut sections {
        findings.sort_by_cached_key(|finding| {
            (rank(finding::severity_word(finding).unwrap_or_default()), finding.position)
        });
        findings.truncate(MOST_SHOWN);
        let count = findings.len();
        findings.retain(|finding| {
            let reviewer = finding.details.as_ref().map(|details| details.reviewer);
            *first_reviewers.entry(identity(finding, report.roots)).or_insert(reviewer) == reviewer
        });
        *total -= count - findings.len();
    }
    sections.retain(|section| section.total > 0);
    sections
}

fn identity(finding: &Finding, roots: &[String]) -> (Option<String>, Option<u32>, String) {
    let text = format!(
        "{}\n{}",
        finding::title(finding).trim().trim_end_matches('.'),
        finding::description(finding).unwrap_or_default()
    );
    (finding.usual_path(roots).map(String::from), finding.any_line(), text.to_lowercase())
}

impl Section<'_> {
    /// The agent's own word for it, if it gave one.
    pub fn severity_word<'f>(&self, finding: &'f Finding) -> &'f str {
        finding::severity_word(finding).unwrap_or(match self.severity {
            Some(Severity::Error) => "blocking",
            Some(Severity::Warning) => "advisory",
            None => "unrated",
        })
    }
}
