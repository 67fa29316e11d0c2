//! The decision of `load-findings`.

use super::findings::{self, Evidence, Reader, Severities};
use super::hearing::Hearing;
use super::outcome::{Decision, Outcome, Reason, Ruling};
use super::trace::Trace;
use super::vote::{Poll, Weight};
use crate::problem::{Kind, Problem};
use crate::standing::Standing;
use crate::words::Token;

pub fn decide(hearing: &Hearing, severities: &Severities) -> Result<Ruling, Problem> {
    let poll = Poll::take(hearing)?;
    let (evidence, review) = findings::collect(hearing, &poll, severities, Reader::LoadFindings, |_| true)?;
    let trace = Trace::of(hearing, &poll, Some(&evidence.results));
    let decision = judge(hearing, &poll, evidence).unwrap_or_else(Decision::from);
    Ok(Outcome { review, trace, ..decision.into() }.into())
}

fn judge(hearing: &Hearing, poll: &Poll, evidence: Evidence) -> Result<Decision, Problem> {
    let failing = || poll.votes.iter().find(|vote| vote.fails()).map(|vote| Reason::FailingVote(vote.cite(hearing)));
    if let Some(reason) = evidence.blocking.or_else(failing).or(evidence.stated_failure) {
        return Ok(Decision::failure(reason));
    }
    if let Some(problem) = hearing.fault.cloned().or_else(|| hearing.cut()).or(evidence.doubt) {
        return Err(problem);
    }
    if !evidence.has_result {
        let broken = hearing.sightings.iter().find(|sighting| sighting.is_broken()).map(|span| hearing.damage(span));
        let other = || {
            hearing
                .objects()
                .find(|(sighting, _)| sighting.standing == Standing::Own)
                .map(|(sighting, _)| Kind::NoList.at(hearing.place(sighting)))
        };
        return Err(broken.or_else(other).unwrap_or_else(|| Kind::NoFindings.into()));
    }
    let words = &hearing.settings.rules.words;
    let objection =
        poll.votes.iter().find(|vote| vote.weight != Weight::Echo && vote.leaning(words) != Some(Token::Pass));
    objection.map_or(Ok(Decision::new(Token::Pass, Reason::NothingBlocks)), |vote| {
        Err(Kind::Objection(vote.cite(hearing)).into())
    })
}
