//! The array that is the answer, for `extract-json --array`.

use super::evidence::Evidence;
use super::outcome::{Decision, Reason, Rule, Ruling};
use crate::problem::{Kind, Problem};
use crate::scan::Seen;
use crate::standing::Standing;
use crate::words::Token;

pub fn decide(evidence: &Evidence) -> Result<Ruling, Problem> {
    if let Some(problem) = evidence.fault.cloned().or_else(|| evidence.cut()) {
        return Err(problem);
    }
    let arrays = |is_empty: bool| {
        let own = evidence.sightings.iter().filter(|sighting| sighting.standing == Standing::Own);
        own.filter(move |sighting| matches!(&sighting.seen, Seen::Array(json) if (json == "[]") == is_empty))
            .min_by_key(|sighting| sighting.rank)
    };
    // An empty array looks clean, so it is not taken beside something that may be the real list.
    let broken = evidence.sightings.iter().find(|sighting| sighting.is_broken());
    let empty = || {
        arrays(true)
            .filter(|_| broken.is_none() && evidence.objects().all(|(sighting, _)| sighting.standing != Standing::Own))
    };
    let sighting = arrays(false)
        .or_else(empty)
        .ok_or_else(|| broken.map_or(Kind::NoArray.into(), |span| evidence.damage(span)))?;
    if evidence.settings.at_end && !evidence.is_at_end(sighting) {
        return Err(Kind::NotAtEnd.at(evidence.place(sighting)));
    }
    let decision = Decision::new(Token::Insufficient, Reason::Found(evidence.place(sighting), Rule::FirstArray));
    Ok(Ruling { chosen: Some(evidence.index(sighting)), ..decision.into() })
}
