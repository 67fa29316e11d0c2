//! Pass, fail or undecided: the count of the words or `--pass-if`, the findings and the requirements.

use super::ballot::Ballot;
use super::count::Count;
use super::evidence::Evidence;
use super::findings::{self, Policy};
use super::outcome::{Decision, Fields, Outcome, TaskResult};
use super::pick::Selection;
use super::settings::Gate;
use super::trace::Trace;
use super::{agent_summary, claims, conditions, earlier_result, mention, words};
use crate::problem::{Problem, ProblemKind};
use crate::token::Token;

pub fn decide(evidence: &Evidence, gate: &Gate) -> Result<TaskResult, Problem> {
    let mut ballots = words::cast(evidence)?;
    if let Some(condition) = &gate.pass_if {
        ballots = conditions::pass_if(evidence, condition, ballots);
    }
    mention::set_aside(&mut ballots, evidence);
    let selection = Selection::of(evidence, &ballots);
    let found = findings::collect(&selection, &gate.severities, Policy::Gate);
    let mut others = found.ballots;
    others.extend(contradiction(&selection));
    for requirement in &gate.requirements {
        others.extend(conditions::require(&selection, requirement));
    }
    let count = Count::new(&selection, &others);
    let decision = count.decide().unwrap_or_else(Decision::from);

    let chosen = count.answer().ok().map(|answer| answer.sighting);
    let chosen_object = chosen.filter(|&index| evidence[index].object().is_some());
    let failure = selection.ballots().find(|ballot| ballot.fails()).map(|ballot| ballot.sighting);
    let mut answers = count.all(Ballot::can_answer).map(|ballot| ballot.sighting);
    let object = match chosen {
        Some(_) => chosen_object.or_else(|| answers.find(|&index| evidence[index].object().is_some())),
        None => only_object(&count),
    };
    let agent_summary = [chosen_object, failure, chosen, object]
        .into_iter()
        .flatten()
        .find_map(|index| agent_summary::of(evidence, index));
    let fields = match object {
        Some(object) => Fields::InObject(object),
        // A failure that is stated in a sentence has fields all the same.
        None if chosen.is_some() || decision.token == Token::Fail => Fields::InStatements,
        None => Fields::None,
    };
    // Under `--pass-if`, a failing verdict keeps its object from being the answer, but not from being shown.
    let chosen = chosen.or(object.filter(|_| decision.token == Token::Fail));
    let trace = Trace::of(evidence, &ballots, None);
    let mut outcome = Outcome { agent_summary, trace, review: found.review, ..decision.into() };
    earlier_result::carry_over(evidence, &mut outcome);
    Ok(TaskResult { outcome, chosen, fields })
}

/// The first passing object whose other fields speak against its pass, or that was not filled in.
fn contradiction<'a>(selection: &Selection<'_, 'a>) -> Option<Ballot<'a>> {
    let evidence = selection.evidence;
    let options = &selection.evidence.settings.scan;
    selection.ballots().filter(|ballot| ballot.passes() && ballot.can_answer()).find_map(|ballot| {
        let object = evidence[ballot.sighting].object()?;
        let claim = claims::beside_verdict(object, &options.field, &options.fields, &options.words).into_iter().next();
        let is_unfilled =
            || options.nonce.is_some() && object.named("summary").any(|(_, summary)| summary.is_unfilled());
        let kind = claim.map(ProblemKind::from).or_else(|| is_unfilled().then_some(ProblemKind::Template))?;
        Some(Ballot::doubt(kind, ballot.sighting, evidence))
    })
}

/// The agent's only voting object in a run that finished. `--output` reads its fields even if it gave no clear verdict.
fn only_object(count: &Count) -> Option<usize> {
    let evidence = count.evidence;
    let sighting = count.find(Ballot::can_answer)?.sighting;
    let has_rival = count.find(|ballot| ballot.must_agree() && ballot.sighting != sighting).is_some();
    let is_whole = evidence.fault.is_none() && evidence.cut().is_none();
    (is_whole && !has_rival && evidence[sighting].object().is_some()).then_some(sighting)
}
