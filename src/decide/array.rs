//! The array that is the answer, for `extract-json --array`.

use super::evidence::Evidence;
use super::outcome::{ChosenBecause, Decision, Reason, TaskResult};
use crate::problem::{Problem, ProblemKind};
use crate::scan::Seen;
use crate::source::Source;
use crate::token::Token;

pub fn decide(evidence: &Evidence) -> Result<TaskResult, Problem> {
    if let Some(problem) = evidence.fault.cloned().or_else(|| evidence.cut()) {
        return Err(problem);
    }
    let array = match (first_array(evidence, false), evidence.broken()) {
        (Some(array), _) => array,
        // An empty array looks clean, so it is not taken beside something that may be the real list.
        (None, Some(broken)) => return Err(broken),
        (None, None) if evidence.objects().any(|(index, _)| evidence[index].source == Source::Own) => {
            return Err(ProblemKind::NoArray.into());
        }
        (None, None) => first_array(evidence, true).ok_or(ProblemKind::NoArray)?,
    };
    if evidence.settings.at_end && !evidence.is_at_end(array) {
        return Err(ProblemKind::NotAtEnd.at(evidence.place(array)));
    }
    let decision = Decision::new(Token::Insufficient, Reason::Found(evidence.place(array), ChosenBecause::FirstArray));
    Ok(TaskResult { chosen: Some(array), ..decision.into() })
}

/// The agent's own arrays: one in a `json` fence, then in another fence, then in prose, and of those the first.
fn first_array(evidence: &Evidence, is_empty: bool) -> Option<usize> {
    let arrays = evidence.sightings.iter().enumerate().filter(|(_, sighting)| {
        sighting.source == Source::Own && matches!(&sighting.seen, Seen::Array(json) if (json == "[]") == is_empty)
    });
    arrays.min_by_key(|(_, sighting)| sighting.fence_kind).map(|(index, _)| index)
}
