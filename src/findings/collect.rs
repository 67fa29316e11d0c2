//! Takes the findings out of each object: severities go to the evidence, everything else to the review.

use super::evidence::Evidence;
use super::read::{self, Entry, Rating};
use super::{Review, Severities, Severity};
use crate::extract::{Found, LIST_KEYS, Standing, list_name};
use crate::fallback::Cause;
use crate::json::{Kind, Value};
use crate::text::Place;

const UNEXAMINED: &str = "unexamined";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// Every entry must be a finding.
    LoadFindings,
    /// A verdict's `issues` may be plain notes; only an entry with a severity is a finding.
    Gate,
}

pub struct Collector<'s> {
    pub severities: &'s Severities,
    reader: Reader,
    keep: usize,
    pub evidence: Evidence,
    pub review: Review,
}

impl<'s> Collector<'s> {
    pub fn new(severities: &'s Severities, reader: Reader, keep: usize) -> Self {
        Self { severities, reader, keep, evidence: Evidence::default(), review: Review::default() }
    }

    /// Reads `object`, which is `found` or lies in it. Returns how many entries it lists, if it is a result.
    /// A template, like an object in damage, can be a failure and nothing else.
    pub fn object(&mut self, object: Value, found: &Found, is_template: bool) -> Option<usize> {
        if is_template || found.standing == Standing::InDamage {
            // A repaired span's objects are reported twice; one blocking finding is all that this adds.
            if self.evidence.blocking.is_some() || !self.blocks(object) {
                return None;
            }
        }
        let entries = self.result(object, found.place);
        if found.standing == Standing::Candidate {
            self.evidence.saw_object(found.place, entries.is_some());
        }
        entries
    }

    pub fn result(&mut self, object: Value, place: Place) -> Option<usize> {
        if !LIST_KEYS.iter().chain(&[UNEXAMINED]).any(|name| object.may_have(name)) {
            return None;
        }
        let (mut lists, mut entries) = (0, 0);
        for (key, value) in object.members() {
            if let Some(name) = list_name(key) {
                lists += 1;
                entries += self.list(name, value, place);
            } else if key.is_in_any_case(UNEXAMINED) {
                self.unexamined(value, place);
            }
        }
        if let Some(name) = LIST_KEYS.iter().filter(|_| lists > 1).find(|name| object.get(name).is_err()) {
            self.evidence
                .doubt(|| Cause::Conflict.because(format!("the object at {place} has two different {name:?} lists")));
        }
        (lists > 0).then_some(entries)
    }

    fn blocks(&self, object: Value) -> bool {
        let lists = object.members().filter(|(key, _)| list_name(*key).is_some());
        let mut entries = lists.flat_map(|(_, list)| list.items().chain([list]));
        entries.any(|entry| matches!(Entry::read(entry, self.severities).rating, Rating::Known(Severity::Error)))
    }

    fn list(&mut self, name: &str, list: Value, place: Place) -> usize {
        match list.kind() {
            Kind::Null => return 0,
            Kind::Array => return list.items().map(|entry| self.entry(entry, place)).count(),
            kind if self.reader == Reader::LoadFindings => {
                let detail = || format!("in the object at {place}, {name:?} is {}, not a list", kind.description());
                self.evidence.doubt(|| Cause::Invalid.because(detail()));
            }
            _ => {}
        }
        // One finding in place of a list still blocks.
        self.entry(list, place);
        1
    }

    fn entry(&mut self, value: Value, place: Place) {
        let entry = Entry::read(value, self.severities);
        let invalid =
            |problem: &str| Cause::Invalid.because(format!("a finding in the object at {place} has {problem}"));
        match entry.rating {
            Rating::Known(Severity::Warning) if self.reader == Reader::LoadFindings && entry.message().is_none() => {
                self.evidence.doubt(|| invalid("no message"));
            }
            Rating::Known(severity) => self.finding(&entry, severity, place),
            Rating::Unknown(word) => {
                let problem = || format!("the unknown severity {}", read::quoted(word));
                self.evidence.doubt(|| invalid(&problem()).remedy("name it with --fail-on or --advisory"));
                self.review.dropped.note(|| format!("a finding with {}", problem()));
            }
            Rating::Absent if self.reader == Reader::LoadFindings || entry.sounds_blocking(self.severities) => {
                self.evidence.doubt(|| invalid("no \"severity\"").remedy("tell the agent to give every finding one"));
            }
            Rating::Absent => {}
        }
    }

    fn finding(&mut self, entry: &Entry, severity: Severity, place: Place) {
        let action = entry.action(place, &mut self.review.dropped);
        let count = match severity {
            Severity::Error => &mut self.review.counts.blocking,
            Severity::Warning => &mut self.review.counts.advisory,
        };
        *count += 1;
        if *count <= self.keep {
            self.review.diagnostics.push(entry.diagnostic(severity, action));
        }
        if severity == Severity::Error {
            self.evidence.blocking.get_or_insert_with(|| {
                format!("the object at {place} has a blocking finding: {}", entry.quoted_message())
            });
        }
    }

    fn unexamined(&mut self, list: Value, place: Place) {
        let lone = Some(list).filter(|list| !matches!(list.kind(), Kind::Array | Kind::Null));
        for entry in list.items().chain(lone) {
            let Some(unexamined) = read::unexamined(entry) else {
                self.review
                    .dropped
                    .note(|| format!("an unexamined entry without both aspect and reason, in the object at {place}"));
                continue;
            };
            self.review.counts.unexamined += 1;
            if self.review.counts.unexamined <= self.keep {
                self.review.unexamined.push(unexamined);
            }
        }
    }
}
