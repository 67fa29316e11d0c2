//! `--require-text` and `--forbid-text`. JSON's strings are also searched as they read once unescaped.

use memchr::memmem;

use super::hearing::Hearing;
use super::outcome::Reason;
use crate::json::Str;
use crate::problem::{Kind, Problem};
use crate::scan::{Seen, Sighting};
use crate::standing::Standing;

pub fn forbidden(hearing: &Hearing, phrases: &[String]) -> Option<Reason> {
    let is_found = |phrase: &&String| {
        let mut texts = hearing.heard.clone().map(|part| &hearing.parts[part].text()[hearing.stretches[part].start..]);
        texts.any(|text| holds(text, phrase))
            || is_in_json(hearing, phrase, |sighting| {
                sighting.object().is_some() || matches!(sighting.seen, Seen::Damage(_))
            })
    };
    phrases.iter().find(is_found).map(|phrase| Reason::Forbidden(phrase.clone()))
}

/// Only the agent's own words count.
pub fn missing(hearing: &Hearing, phrases: &[String]) -> Option<Problem> {
    let is_found = |phrase: &str| {
        let own = |part: usize| {
            hearing.stretches[part].own.iter().map(move |piece| &hearing.parts[part].text()[piece.clone()])
        };
        hearing.heard.clone().flat_map(own).any(|text| holds(text, phrase))
            || is_in_json(hearing, phrase, |sighting| sighting.object().is_some() && sighting.standing == Standing::Own)
    };
    phrases.iter().find(|phrase| !is_found(phrase)).map(|phrase| Kind::LacksText(phrase.clone()).into())
}

fn is_in_json(hearing: &Hearing, phrase: &str, is_wanted: impl Fn(&Sighting) -> bool) -> bool {
    hearing.sightings.iter().filter(|sighting| is_wanted(sighting)).any(|sighting| {
        let json = sighting.object().map_or_else(|| hearing.text(sighting), |object| &object.json);
        holds(&Str(json).text(), phrase)
    })
}

fn holds(text: &str, phrase: &str) -> bool {
    memmem::find(text.as_bytes(), phrase.as_bytes()).is_some()
}
