//! Pass, fail or undecided. Everything here can only lower what the votes chose.

use super::count::{Choice, Count};
use super::evidence::Evidence;
use super::findings::{self, Reader, Tally};
use super::outcome::{Decision, Outcome, Reason, Ruling};
use super::requirements::{self, Examined};
use super::settings::Gate;
use super::trace::Trace;
use super::vote::{Poll, Source, Vote};
use super::{expression, outputs, phrases};
use crate::problem::{Cause, Kind, Problem, Remedy, Test};
use crate::scan::Sighting;
use crate::words::Token;

pub fn decide(evidence: &Evidence, gate: &Gate) -> Result<Ruling, Problem> {
    let (poll, unjudged) = match &gate.pass_if {
        Some(condition) => expression::poll(evidence, condition)?,
        None => (Poll::take(evidence)?, None),
    };
    let count = Count { evidence, poll: &poll };
    let (choice, fatal) = (count.choose(), count.fatal_vote());
    let chosen = choice.as_ref().ok().map(|choice| choice.sighting);
    // A verdict that `--pick` passes over takes its findings and its figures with it.
    let is_heard = |sighting: &Sighting| {
        let is_chosen = chosen.is_some_and(|chosen| std::ptr::eq(chosen, sighting));
        evidence.settings.pick.is_none() || is_chosen || evidence.is_outside(sighting) || poll.of(sighting).is_empty()
    };
    let (tally, review) = findings::collect(evidence, &poll, &gate.severities, Reader::Gate, is_heard)?;
    let examined = requirements::examine(evidence, &poll, &gate.requirements, is_heard);
    let case = Case { count: &count, gate, tally, examined, unjudged };
    let decision = case.decide(choice, fatal).unwrap_or_else(Decision::from);

    let speaker = fatal.map(|vote| vote.sighting).into_iter().chain(chosen);
    let outcome = Outcome {
        remark: chosen
            .filter(|chosen| chosen.object().is_some())
            .into_iter()
            .chain(speaker)
            .find_map(|sighting| outputs::remark(sighting, evidence)),
        outputs: outputs::outputs(
            &gate.outputs,
            chosen.filter(|_| decision.problem().is_none()),
            decision.token,
            evidence,
            &poll,
        ),
        trace: Trace::of(evidence, &poll, None),
        review,
        ..decision.into()
    };
    Ok(Ruling { outcome, chosen: chosen.map(|sighting| evidence.index(sighting)) })
}

struct Case<'a> {
    count: &'a Count<'a>,
    gate: &'a Gate,
    tally: Tally<'a>,
    examined: Examined,
    /// Why `--pass-if` is unknown for something that votes.
    unjudged: Option<Problem>,
}

impl Case<'_> {
    fn decide(mut self, choice: Result<Choice, Problem>, fatal: Option<&Vote>) -> Result<Decision, Problem> {
        let evidence = self.count.evidence;
        let failure = (fatal.map(|vote| self.judged(vote).unwrap_or_else(|| Reason::FailingVote(vote.cite(evidence)))))
            .or(self.tally.blocking.take())
            .or(self.examined.failure.take())
            .or_else(|| phrases::forbidden(evidence, &self.gate.forbidden_text));
        if let Some(reason) = failure {
            return Ok(Decision::failure(reason));
        }
        if let Some(unjudged) = self.unjudged.take().filter(|_| evidence.fault.is_none()) {
            return Err(evidence.cut().unwrap_or(unjudged));
        }
        let Choice { sighting, vote, rule } = choice?;
        let vote = vote.ok_or_else(|| self.lacks_verdict(sighting))?;
        let no_word = if vote.source == Source::Null { Kind::NullVerdict } else { Kind::UnknownWord };
        let token = vote.meaning.ok_or_else(|| no_word(vote.cite(evidence)))?;
        let reason = self.judged(vote).unwrap_or_else(|| Reason::Answered(vote.cite(evidence), rule));
        let obstacle = || {
            self.tally.doubt.or(self.examined.unmet).or_else(|| phrases::missing(evidence, &self.gate.required_text))
        };
        (token == Token::Pass).then(obstacle).flatten().map_or(Ok(Decision::new(token, reason)), Err)
    }

    fn judged(&self, vote: &Vote) -> Option<Reason> {
        let test =
            Test::PassIf(self.gate.pass_if.as_ref().filter(|_| vote.source == Source::Expression)?.source.clone());
        let (at, is_in_object) = (self.count.evidence.place(vote.sighting), vote.sighting.object().is_some());
        Some(Reason::Judged { test, holds: vote.passes(), at, is_in_object })
    }

    fn lacks_verdict(&self, sighting: &Sighting) -> Problem {
        let problem = self.count.lacks_field(sighting);
        match &self.gate.pass_if {
            _ if problem.cause() != Cause::NoField => problem,
            Some(condition) => Kind::NoSubject(condition.fields()).at(self.count.evidence.place(sighting)),
            None if self.tally.has_result && self.tally.doubt.is_none() => problem.remedied_by(Remedy::LoadFindings),
            None => problem,
        }
    }
}
