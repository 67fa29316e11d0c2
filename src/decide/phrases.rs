//! `--require-text` and `--forbid-text`. JSON's strings are also searched as they read once unescaped.

use memchr::memmem;

use super::evidence::Evidence;
use crate::json::Str;
use crate::scan::Seen;
use crate::source::Source;

/// The first forbidden phrase that stands anywhere after the opening reasoning block.
pub fn forbidden<'a>(evidence: &Evidence<'a>) -> Option<&'a String> {
    evidence.settings.forbidden_text.iter().find(|phrase| {
        let mut texts =
            evidence.in_view.clone().map(|part| &evidence.parts[part].text()[evidence.own_text[part].start..]);
        let is_in_damage = |index: usize| {
            matches!(evidence[index].seen, Seen::Damage(_)) && Str(evidence.text(index)).contains(phrase)
        };
        texts.any(|text| holds(text, phrase))
            || evidence.objects().any(|(_, object)| Str(&object.json).contains(phrase))
            || (0..evidence.sightings.len()).any(is_in_damage)
    })
}

/// The first required phrase that the agent's own words lack.
pub fn missing<'a>(evidence: &Evidence<'a>) -> Option<&'a String> {
    evidence.settings.required_text.iter().find(|phrase| {
        let pieces = |part: usize| {
            evidence.own_text[part].own.iter().map(move |piece| &evidence.parts[part].text()[piece.clone()])
        };
        let mut objects = evidence.objects().filter(|(index, _)| evidence[*index].source == Source::Own);
        !evidence.in_view.clone().flat_map(pieces).any(|text| holds(text, phrase))
            && !objects.any(|(_, object)| Str(&object.json).contains(phrase))
    })
}

fn holds(text: &str, phrase: &str) -> bool {
    memmem::find(text.as_bytes(), phrase.as_bytes()).is_some()
}
