//! A bounded record of what the scan saw, for `--explain`.

use super::{DamageKind, Event, Found, Role, Source, Standing, Vote};
use crate::text::Place;

/// How many sightings are kept from the start of the text, and how many from its end.
const KEPT_AT_EACH_END: usize = 3;

#[derive(Default)]
pub struct Trace {
    enabled: bool,
    /// Votes and damage, which crowd out the rest.
    telling: Vec<(Place, String)>,
    others: Vec<(Place, String)>,
    total: usize,
}

impl Trace {
    pub fn new(enabled: bool) -> Self {
        Self { enabled, ..Self::default() }
    }

    /// The kept sightings in the order of the text, and how many were left out.
    pub fn sightings(&self) -> (Vec<&(Place, String)>, usize) {
        let mut kept: Vec<_> = self.telling.iter().chain(&self.others).take(2 * KEPT_AT_EACH_END).collect();
        kept.sort_by_key(|(place, _)| place.offset);
        let left_out = self.total - kept.len();
        (kept, left_out)
    }

    fn note(&mut self, place: Place, is_telling: bool, describe: impl FnOnce() -> String) {
        if !self.enabled {
            return;
        }
        self.total += 1;
        let list = if is_telling { &mut self.telling } else { &mut self.others };
        if list.len() == 2 * KEPT_AT_EACH_END {
            list.remove(KEPT_AT_EACH_END);
        }
        list.push((place, describe()));
    }

    pub(super) fn object(&mut self, found: &Found, role: Role, vote: Option<&Vote>, dissent: Option<&Vote>) {
        // The pairs of an object in damage are listed by themselves.
        if found.standing == Standing::InDamage {
            return;
        }
        let mended = if found.repaired { "repaired " } else { "" };
        self.note(found.place, role == Role::Voter, || match (vote, dissent) {
            (Some(vote), Some(dissent)) => format!("{mended}{} and also {}", vote.summary(), dissent.shown_word()),
            (Some(vote), None) => format!("{mended}{}", vote.summary()),
            _ if role == Role::Template => format!("{mended}object is a template, so it does not vote"),
            _ => format!("{mended}object lacks the field, so it does not vote"),
        });
    }

    /// `entries` is how many findings the object lists, if it is a result.
    pub fn findings(&mut self, found: &Found, entries: Option<usize>) {
        if found.standing != Standing::InDamage {
            self.note(found.place, entries.is_some(), || match entries {
                Some(1) => "result with 1 finding".to_owned(),
                Some(count) => format!("result with {count} findings"),
                None => "object has no list of findings".to_owned(),
            });
        }
    }

    /// Notes anything but an object.
    pub fn event(&mut self, event: &Event) {
        match event {
            Event::Vote(vote) => {
                self.note(vote.place, vote.source != Source::PairInRepair || !vote.passes(), || vote.summary())
            }
            Event::Damage(damage) if damage.kind != DamageKind::Repaired => {
                self.note(damage.place, true, || damage.summary())
            }
            Event::Retract { from, tag } if *from < tag.offset => {
                self.note(*tag, true, || {
                    "reasoning ends here: what it holds votes, but cannot be the answer".to_owned()
                });
            }
            Event::Skipped(place) => self.note(*place, true, || "reasoning block, skipped".to_owned()),
            _ => {}
        }
    }
}
