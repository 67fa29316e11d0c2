//! The option on which all votes agree, for `choose`.

use super::count::{Choice, Count};
use super::evidence::Evidence;
use super::outcome::{Decision, Outcome, Reason, Ruling};
use super::outputs;
use super::trace::Trace;
use super::vote::{Poll, Source};
use crate::problem::{Kind, Problem};
use crate::words::Token;

pub fn decide(evidence: &Evidence) -> Result<Ruling, Problem> {
    let poll = Poll::take(evidence)?;
    let count = Count { evidence, poll: &poll };
    let outcome = count.choose().and_then(|Choice { sighting, vote, rule }| {
        let vote = vote.ok_or_else(|| count.lacks_field(sighting))?;
        let option =
            vote.meaning.and(vote.word.as_deref()).and_then(|word| evidence.settings.rules.words.spelling(word));
        let no_option = if vote.source == Source::Null { Kind::NullVerdict } else { Kind::NotAnOption };
        let answer = option.ok_or_else(|| no_option(vote.cite(evidence)))?.to_owned();
        let decision = Decision::new(Token::Pass, Reason::Answered(vote.cite(evidence), rule));
        Ok(Outcome { answer: Some(answer), remark: outputs::remark(sighting, evidence), ..decision.into() })
    });
    Ok(Outcome { trace: Trace::of(evidence, &poll, None), ..outcome.unwrap_or_else(Outcome::from) }.into())
}
