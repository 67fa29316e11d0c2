//! The one object that is the answer, for `extract-json`.

use super::count::{Choice, Count};
use super::evidence::Evidence;
use super::outcome::{Decision, Outcome, Reason, Rule, Ruling};
use super::trace::Trace;
use super::vote::Poll;
use crate::problem::{Form, Problem};
use crate::scan::{Rank, Sighting};
use crate::words::Token;

pub fn decide(evidence: &Evidence, is_field_named: bool) -> Result<Ruling, Problem> {
    let poll = Poll::take(evidence)?;
    let count = Count { evidence, poll: &poll };
    let choice = count.choose().or_else(|problem| fenced_bystander(&count).filter(|_| !is_field_named).ok_or(problem));
    let mut ruling = choice.map_or_else(Ruling::from, |Choice { sighting, vote, rule }| {
        let token = vote.and_then(|vote| vote.meaning).unwrap_or(Token::Insufficient);
        let is_sibling = |other: &Sighting| {
            other.part == sighting.part && other.span == sighting.span && other.rank == sighting.rank
        };
        let siblings = evidence.objects().filter(|(other, _)| vote.is_none() && is_sibling(other)).count();
        let decision = Decision::new(token, Reason::Found(evidence.place(sighting), rule));
        Ruling {
            outcome: Outcome { passed_over: siblings.saturating_sub(1), ..decision.into() },
            chosen: Some(evidence.index(sighting)),
        }
    });
    ruling.outcome.trace = Trace::of(evidence, &poll, None);
    Ok(ruling)
}

/// A caller who named no field may want an object that has nothing to do with a verdict that the text mentions.
fn fenced_bystander<'a>(count: &Count<'a>) -> Option<Choice<'a>> {
    let evidence = count.evidence;
    let only_mentions = count.poll.votes.iter().all(|vote| !vote.must_agree() || vote.form == Form::Pair);
    let is_clear =
        only_mentions && evidence.fault.is_none() && evidence.cut().is_none() && evidence.settings.pick.is_none();
    let sighting = count.first_candidate(|sighting| is_clear && sighting.rank != Rank::Prose)?;
    Some(Choice { sighting, vote: None, rule: Rule::NothingVotes })
}
