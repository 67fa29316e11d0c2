//! The decision of `load-findings`.

use super::evidence::Evidence;
use super::findings::{self, Reader, Severities, Tally};
use super::outcome::{Decision, Outcome, Reason, Ruling};
use super::trace::Trace;
use super::vote::{Poll, Weight};
use crate::problem::{Kind, Problem};
use crate::standing::Standing;
use crate::words::Token;

pub fn decide(evidence: &Evidence, severities: &Severities) -> Result<Ruling, Problem> {
    let poll = Poll::take(evidence)?;
    let (tally, review) = findings::collect(evidence, &poll, severities, Reader::LoadFindings, |_| true)?;
    let trace = Trace::of(evidence, &poll, Some(&tally.results));
    let decision = judge(evidence, &poll, tally).unwrap_or_else(Decision::from);
    Ok(Outcome { review, trace, ..decision.into() }.into())
}

fn judge(evidence: &Evidence, poll: &Poll, tally: Tally) -> Result<Decision, Problem> {
    let failing = || poll.votes.iter().find(|vote| vote.fails()).map(|vote| Reason::FailingVote(vote.cite(evidence)));
    if let Some(reason) = tally.blocking.or_else(failing).or(tally.stated_failure) {
        return Ok(Decision::failure(reason));
    }
    if let Some(problem) = evidence.fault.cloned().or_else(|| evidence.cut()).or(tally.doubt) {
        return Err(problem);
    }
    if !tally.has_result {
        let broken = evidence.sightings.iter().find(|sighting| sighting.is_broken()).map(|span| evidence.damage(span));
        let other = || {
            evidence
                .objects()
                .find(|(sighting, _)| sighting.standing == Standing::Own)
                .map(|(sighting, _)| Kind::NoList.at(evidence.place(sighting)))
        };
        return Err(broken.or_else(other).unwrap_or_else(|| Kind::NoFindings.into()));
    }
    let words = &evidence.settings.rules.words;
    let objection =
        poll.votes.iter().find(|vote| vote.weight != Weight::Echo && vote.leaning(words) != Some(Token::Pass));
    objection.map_or(Ok(Decision::new(Token::Pass, Reason::NothingBlocks)), |vote| {
        Err(Kind::Objection(vote.cite(evidence)).into())
    })
}
