//! All that a decision on findings may know. Actions and unexamined aspects have no way in.

use super::{Severities, Severity};
use crate::extract::{Clue, Damage, DamageKind, Event, Hint, is_template};
use crate::fallback::{Cause, Fallback};
use crate::outcome::Decision;
use crate::text::Place;
use crate::words::Token;

#[derive(Default)]
pub struct Evidence {
    /// The first blocking finding, in words.
    pub blocking: Option<String>,
    /// The first finding that could not be judged.
    doubt: Option<Fallback>,
    /// The first whole result, and the first object that is none.
    result: Option<Place>,
    other_object: Option<Place>,
    /// Pieces of a result outside any candidate.
    loose_list: Option<Place>,
    loose_severity: Option<Place>,
    cut: Option<Damage>,
    /// The span that held those pieces, or else the first damaged span.
    damage: Option<Damage>,
    hint: Option<Hint>,
}

impl Evidence {
    pub(super) fn doubt(&mut self, reason: impl FnOnce() -> Fallback) {
        self.doubt.get_or_insert_with(reason);
    }

    pub(super) fn saw_object(&mut self, place: Place, is_result: bool) {
        if is_result { &mut self.result } else { &mut self.other_object }.get_or_insert(place);
    }

    pub fn has_result(&self) -> bool {
        self.result.is_some()
    }

    /// Takes note of anything but an object.
    pub fn note(&mut self, event: &Event, severities: &Severities) {
        match *event {
            Event::Clue(Clue::List, place) => _ = self.loose_list.get_or_insert(place),
            Event::Clue(Clue::Severity(word), place)
                if severities.of(word) != Some(Severity::Warning) && !is_template(word.as_bytes()) =>
            {
                self.loose_severity.get_or_insert(place);
            }
            Event::Damage(damage) if damage.is_cut() => _ = self.cut.get_or_insert(damage),
            Event::Damage(damage) if damage.kind != DamageKind::Repaired => {
                let holds_list = self.loose_list.is_some_and(|list| list.offset > damage.place.offset);
                self.damage = self.damage.filter(|_| !holds_list).or(Some(damage));
            }
            Event::Retract { from, .. } => _ = self.result.take_if(|result| result.offset >= from),
            Event::Hint(ref hint) => hint.clone().offer(&mut self.hint),
            _ => {}
        }
    }

    /// Why a passing verdict cannot stand beside these findings, short of one that blocks.
    pub fn against_pass(&self) -> Option<Fallback> {
        self.doubt.clone().or_else(|| self.loose_severity.and(self.loose_list).map(|list| self.damaged_result(list)))
    }

    /// The decision of `load-findings`. `run_fault` is what was wrong with the agent's run.
    pub fn decide(&self, run_fault: Option<Fallback>) -> Result<Decision, Fallback> {
        if let Some(finding) = &self.blocking {
            return Ok(Decision::blocked_by(finding));
        }
        let damaged = || self.loose_list.map(|list| self.damaged_result(list));
        if let Some(fallback) =
            run_fault.or_else(|| self.cut.map(|cut| cut.fallback())).or_else(damaged).or_else(|| self.doubt.clone())
        {
            return Err(fallback);
        }
        if self.has_result() {
            return Ok(Decision::new(Token::Pass, "every finding has a known severity and none blocks"));
        }
        Err(self.hinted(match (self.damage, self.other_object) {
            (Some(damage), _) => damage.fallback(),
            (None, Some(place)) => Cause::NoField
                .because(format!("the object at {place} has no \"diagnostics\", \"findings\" or \"issues\"")),
            (None, None) => Cause::NoJson.because("the text holds no list of findings"),
        }))
    }

    fn damaged_result(&self, list: Place) -> Fallback {
        let loose =
            || Cause::Malformed.because(format!("the list of findings at {list} is not part of a whole object"));
        self.hinted(
            self.damage
                .filter(|damage| damage.place.offset < list.offset)
                .map_or_else(loose, |damage| damage.fallback()),
        )
    }

    fn hinted(&self, fallback: Fallback) -> Fallback {
        Hint::apply(self.hint.as_ref(), fallback)
    }
}
