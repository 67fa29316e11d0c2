//! Pass, fail or undecided: the count of the words or `--pass-if`, the findings and the requirements.

use super::ballot::Ballot;
use super::count::Count;
use super::evidence::Evidence;
use super::findings::{self, Policy};
use super::outcome::{Decision, Fields, Outcome, Ruling};
use super::pick::Selection;
use super::settings::Gate;
use super::trace::Trace;
use super::{conditions, remark, words};
use crate::problem::Problem;
use crate::words::Token;

pub fn decide(evidence: &Evidence, gate: &Gate) -> Result<Ruling, Problem> {
    let mut ballots = words::cast(evidence)?;
    if let Some(condition) = &gate.pass_if {
        ballots = conditions::pass_if(evidence, condition, ballots);
    }
    let selection = Selection::of(evidence, &ballots);
    let found = findings::collect(&selection, &gate.severities, Policy::Gate);
    let mut others = found.ballots;
    for requirement in &gate.requirements {
        others.extend(conditions::require(&selection, requirement));
    }
    let count = Count::new(&selection, &others);
    let decision = count.decide().unwrap_or_else(Decision::from);

    let chosen = count.answer().ok().map(|answer| answer.sighting);
    let chosen_object = chosen.filter(|&index| evidence[index].object().is_some());
    let failure = selection.ballots().find(|ballot| ballot.fails()).map(|ballot| ballot.sighting);
    let remark = [chosen_object, failure, chosen].into_iter().flatten().find_map(|index| remark::of(evidence, index));
    let mut answers = count.all(Ballot::can_answer).map(|ballot| ballot.sighting);
    let fields = match chosen_object.or_else(|| answers.find(|&index| evidence[index].object().is_some())) {
        _ if decision.problem().is_some() => Fields::None,
        Some(object) if chosen.is_some() => Fields::InObject(object),
        // A failure that is stated in a sentence has fields all the same.
        _ if chosen.is_some() || decision.token == Token::Fail => Fields::InStatements,
        _ => Fields::None,
    };
    let trace = Trace::of(evidence, &ballots, None);
    Ok(Ruling { outcome: Outcome { remark, trace, review: found.review, ..decision.into() }, chosen, fields })
}
