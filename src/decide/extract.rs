//! The one object that is the answer, for `extract-json`.

use super::ballot::Ballot;
use super::count::{Chosen, Count};
use super::evidence::Evidence;
use super::outcome::{ChosenBecause, Decision, Outcome, Reason, TaskResult};
use super::pick::Selection;
use super::trace::Trace;
use super::words;
use crate::problem::{Form, Problem};
use crate::scan::FenceKind;
use crate::token::Token;

pub fn decide(evidence: &Evidence, is_field_named: bool) -> Result<TaskResult, Problem> {
    let ballots = words::cast(evidence)?;
    let (selection, trace) = (Selection::of(evidence, &ballots), Trace::of(evidence, &ballots, None));
    let Chosen { sighting, ballot, because } = match Count::new(&selection, &[]).answer() {
        Ok(answer) => answer,
        Err(problem) => match fenced_bystander(&selection) {
            Some(sighting) if !is_field_named => {
                Chosen { sighting, ballot: None, because: ChosenBecause::NothingVotes }
            }
            _ => return Ok(Outcome { trace, ..problem.into() }.into()),
        },
    };
    let passed_over = if ballot.is_some() { 0 } else { others_in_its_array(evidence, sighting) };
    let token = ballot.and_then(Ballot::token).unwrap_or(Token::Insufficient);
    let decision = Decision::new(token, Reason::Found(evidence.place(sighting), because));
    Ok(TaskResult { chosen: Some(sighting), ..Outcome { passed_over, trace, ..decision.into() }.into() })
}

/// With no `--field`, a fenced object such as a plan is still the answer when a sentence only mentions `"verdict": "x"`.
fn fenced_bystander(selection: &Selection) -> Option<usize> {
    let evidence = selection.evidence;
    let has_vote =
        selection.all.iter().any(|ballot| ballot.must_agree() && evidence[ballot.sighting].form() != Form::Pair);
    if has_vote || evidence.fault.is_some() || evidence.cut().is_some() || evidence.settings.pick.is_some() {
        return None;
    }
    selection.first_candidate(|index| evidence[index].fence_kind != FenceKind::Prose)
}

fn others_in_its_array(evidence: &Evidence, sighting: usize) -> usize {
    let place = |index: usize| (evidence[index].part, &evidence[index].span, evidence[index].fence_kind);
    evidence.objects().filter(|&(other, _)| other != sighting && place(other) == place(sighting)).count()
}
