//! The option on which all votes agree, for `choose`.

use super::count::{Chosen, Count};
use super::evidence::Evidence;
use super::outcome::{Decision, Outcome, Reason, Ruling};
use super::pick::Selection;
use super::trace::Trace;
use super::{no_answer, remark, words};
use crate::problem::{Kind, Problem};
use crate::words::Token;

pub fn decide(evidence: &Evidence) -> Result<Ruling, Problem> {
    let ballots = words::cast(evidence)?;
    let outcome = option(&Count::new(&Selection::of(evidence, &ballots), &[])).unwrap_or_else(Outcome::from);
    Ok(Outcome { trace: Trace::of(evidence, &ballots, None), ..outcome }.into())
}

fn option(count: &Count) -> Result<Outcome, Problem> {
    let (evidence, Chosen { sighting, ballot, rule }) = (count.evidence, count.answer()?);
    let Some(ballot) = ballot else { return Err(no_answer::lacks_field(count, sighting)) };
    let word = ballot.token().and(ballot.text());
    let Some(option) = word.and_then(|word| evidence.settings.rules.words.spelling(word)) else {
        let kind = if ballot.is_null() { Kind::NullVerdict } else { Kind::NotAnOption };
        return Err(kind(ballot.cite(evidence)).into());
    };
    let decision = Decision::new(Token::Pass, Reason::Answered(ballot.cite(evidence), rule));
    Ok(Outcome { answer: Some(option.to_owned()), remark: remark::of(evidence, sighting), ..decision.into() })
}
