//! The array that is the answer, for `extract-json --array`.

use super::hearing::Hearing;
use super::outcome::{Decision, Reason, Rule, Ruling};
use crate::problem::{Kind, Problem};
use crate::scan::Seen;
use crate::standing::Standing;
use crate::words::Token;

pub fn decide(hearing: &Hearing) -> Result<Ruling, Problem> {
    if let Some(problem) = hearing.fault.cloned().or_else(|| hearing.cut()) {
        return Err(problem);
    }
    let arrays = |is_empty: bool| {
        let own = hearing.sightings.iter().filter(|sighting| sighting.standing == Standing::Own);
        own.filter(move |sighting| matches!(&sighting.seen, Seen::Array(json) if (json == "[]") == is_empty))
            .min_by_key(|sighting| sighting.rank)
    };
    // An empty array looks clean, so it is not taken beside something that may be the real list.
    let broken = hearing.sightings.iter().find(|sighting| sighting.is_broken());
    let empty = || {
        arrays(true)
            .filter(|_| broken.is_none() && hearing.objects().all(|(sighting, _)| sighting.standing != Standing::Own))
    };
    let sighting =
        arrays(false).or_else(empty).ok_or_else(|| broken.map_or(Kind::NoArray.into(), |span| hearing.damage(span)))?;
    if hearing.settings.at_end && !hearing.is_at_end(sighting) {
        return Err(Kind::NotAtEnd.at(hearing.place(sighting)));
    }
    let decision = Decision::new(Token::Insufficient, Reason::Found(hearing.place(sighting), Rule::FirstArray));
    Ok(Ruling { chosen: Some(hearing.index(sighting)), ..decision.into() })
}
