//! The option on which all votes agree, for `choose`.

use super::count::{Chosen, Count};
use super::evidence::Evidence;
use super::outcome::{Decision, Outcome, Reason, TaskResult};
use super::pick::Selection;
use super::trace::Trace;
use super::{agent_summary, no_answer, words};
use crate::problem::{Problem, ProblemKind};
use crate::token::Token;

pub fn decide(evidence: &Evidence) -> Result<TaskResult, Problem> {
    let ballots = words::cast(evidence)?;
    let outcome = option(&Count::new(&Selection::of(evidence, &ballots), &[])).unwrap_or_else(Outcome::from);
    Ok(Outcome { trace: Trace::of(evidence, &ballots, None), ..outcome }.into())
}

fn option(count: &Count) -> Result<Outcome, Problem> {
    let (evidence, Chosen { sighting, ballot, because }) = (count.evidence, count.answer()?);
    let Some(ballot) = ballot else { return Err(no_answer::lacks_field(count.selection, sighting)) };
    let word = ballot.token().and(ballot.text());
    let Some(option) = word.and_then(|word| evidence.settings.scan.words.spelling(word)) else {
        let kind = if ballot.is_null() { ProblemKind::NullVerdict } else { ProblemKind::NotAnOption };
        return Err(kind(ballot.cite(evidence)).into());
    };
    let decision = Decision::new(Token::Pass, Reason::Answered(ballot.cite(evidence), because));
    Ok(Outcome {
        answer: Some(option.to_owned()),
        agent_summary: agent_summary::of(evidence, sighting),
        ..decision.into()
    })
}
