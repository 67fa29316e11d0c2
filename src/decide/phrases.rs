//! `--require-text` and `--forbid-text`. JSON's strings are also searched as they read once unescaped.

use memchr::memmem;

use super::evidence::Evidence;
use super::outcome::Reason;
use crate::json::Str;
use crate::problem::{Kind, Problem};
use crate::scan::{Seen, Sighting};
use crate::standing::Standing;

pub fn forbidden(evidence: &Evidence, phrases: &[String]) -> Option<Reason> {
    let is_found = |phrase: &&String| {
        let mut texts =
            evidence.heard.clone().map(|part| &evidence.parts[part].text()[evidence.own_text[part].start..]);
        texts.any(|text| holds(text, phrase))
            || is_in_json(evidence, phrase, |sighting| {
                sighting.object().is_some() || matches!(sighting.seen, Seen::Damage(_))
            })
    };
    phrases.iter().find(is_found).map(|phrase| Reason::Forbidden(phrase.clone()))
}

/// Only the agent's own words count.
pub fn missing(evidence: &Evidence, phrases: &[String]) -> Option<Problem> {
    let is_found = |phrase: &str| {
        let own = |part: usize| {
            evidence.own_text[part].own.iter().map(move |piece| &evidence.parts[part].text()[piece.clone()])
        };
        evidence.heard.clone().flat_map(own).any(|text| holds(text, phrase))
            || is_in_json(evidence, phrase, |sighting| {
                sighting.object().is_some() && sighting.standing == Standing::Own
            })
    };
    phrases.iter().find(|phrase| !is_found(phrase)).map(|phrase| Kind::LacksText(phrase.clone()).into())
}

fn is_in_json(evidence: &Evidence, phrase: &str, is_wanted: impl Fn(&Sighting) -> bool) -> bool {
    evidence.sightings.iter().filter(|sighting| is_wanted(sighting)).any(|sighting| {
        let json = sighting.object().map_or_else(|| evidence.text(sighting), |object| &object.json);
        holds(&Str(json).text(), phrase)
    })
}

fn holds(text: &str, phrase: &str) -> bool {
    memmem::find(text.as_bytes(), phrase.as_bytes()).is_some()
}
