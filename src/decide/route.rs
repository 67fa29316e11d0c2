//! The option on which all votes agree, for `choose`.

use super::choose::{Choice, Count};
use super::handover;
use super::hearing::Hearing;
use super::outcome::{Decision, Outcome, Reason, Ruling};
use super::trace::Trace;
use super::vote::{Poll, Source};
use crate::problem::{Kind, Problem};
use crate::words::Token;

pub fn decide(hearing: &Hearing) -> Result<Ruling, Problem> {
    let poll = Poll::take(hearing)?;
    let count = Count { hearing, poll: &poll };
    let outcome = count.choose().and_then(|Choice { sighting, vote, rule }| {
        let vote = vote.ok_or_else(|| count.lacks_field(sighting))?;
        let option =
            vote.meaning.and(vote.word.as_deref()).and_then(|word| hearing.settings.rules.words.spelling(word));
        let no_option = if vote.source == Source::Null { Kind::NullVerdict } else { Kind::NotAnOption };
        let answer = option.ok_or_else(|| no_option(vote.cite(hearing)))?.to_owned();
        let decision = Decision::new(Token::Pass, Reason::Answered(vote.cite(hearing), rule));
        Ok(Outcome { answer: Some(answer), remark: handover::remark(sighting, hearing), ..decision.into() })
    });
    Ok(Outcome { trace: Trace::of(hearing, &poll, None), ..outcome.unwrap_or_else(Outcome::from) }.into())
}
