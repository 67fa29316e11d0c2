//! The decision of `load-findings`: a list of findings is the answer, and a verdict can only stop its pass.

use super::ballot::{Ballot, Weight};
use super::count::Count;
use super::evidence::Evidence;
use super::findings::{self, Policy, Severities};
use super::outcome::{Decision, Outcome, TaskResult};
use super::pick::Selection;
use super::trace::Trace;
use super::words;
use crate::problem::Problem;
use crate::token::Token;

pub fn decide(evidence: &Evidence, severities: &Severities) -> Result<TaskResult, Problem> {
    let mut verdicts = words::cast(evidence)?;
    let found = findings::collect(&Selection::of(evidence, &verdicts), severities, Policy::LoadFindings);
    let trace = Trace::of(evidence, &verdicts, Some(&found.results));
    let words = &evidence.settings.scan.words;
    verdicts.retain(|ballot| ballot.weight != Weight::Ignored && ballot.leaning(words) != Some(Token::Pass));
    let objections: Vec<Ballot> =
        verdicts.into_iter().map(|ballot| Ballot { weight: Weight::StopsPass, ..ballot }).collect();
    let selection = Selection::of(evidence, &found.ballots);
    let decision = Count::new(&selection, &objections).decide().unwrap_or_else(Decision::from);
    Ok(Outcome { review: found.review, trace, ..decision.into() }.into())
}
