//! The sightings that one decision is made from, and what every decision asks of them.

use std::ops::Range;

use super::settings::Settings;
use crate::envelope::{self, Part, Wrapping};
use crate::json::{Flaw, Object};
use crate::place::Place;
use crate::problem::{Kind, Problem};
use crate::scan::{Damage, OwnText, Seen, Sighting};
use crate::standing::Standing;
use crate::text::{is_blank, most_items};

#[derive(Clone)]
pub struct Evidence<'a> {
    pub settings: &'a Settings,
    pub parts: &'a [Part<'a>],
    pub own_text: &'a [OwnText],
    /// The parts that are heard, and their sightings.
    pub heard: Range<usize>,
    pub sightings: &'a [Sighting<'a>],
    /// What was wrong with an agent's run. Only a failure outweighs it.
    pub fault: Option<&'a Problem>,
    pub length: usize,
}

impl<'a> Evidence<'a> {
    pub fn part(&self, sighting: &Sighting) -> &'a Part<'a> {
        &self.parts[sighting.part as usize]
    }

    pub fn text(&self, sighting: &Sighting) -> &'a str {
        &self.part(sighting).text()[sighting.span.clone()]
    }

    pub fn place(&self, sighting: &Sighting) -> Place {
        self.part(sighting).place(sighting.at)
    }

    pub fn index(&self, sighting: &Sighting) -> usize {
        (std::ptr::from_ref(sighting).addr() - self.sightings.as_ptr().addr()) / size_of::<Sighting>()
    }

    pub fn limit(&self) -> usize {
        most_items(self.length)
    }

    pub fn is_outside(&self, sighting: &Sighting) -> bool {
        self.part(sighting).standing == Standing::Outside
    }

    /// Whether an object in plain text is an agent's record, whose own keys are never the answer.
    pub fn is_record(&self, object: &Object) -> bool {
        self.settings.wrapping != Wrapping::Text && envelope::format_of(object).is_some()
    }

    pub fn objects(&self) -> impl DoubleEndedIterator<Item = (&'a Sighting<'a>, &'a Object<'a>)> + use<'a> {
        self.sightings.iter().filter_map(|sighting| Some((sighting, sighting.object()?)))
    }

    /// Whether nothing but white space and a closing fence follows it.
    pub fn is_at_end(&self, sighting: &Sighting) -> bool {
        let rest = self.part(sighting).text()[sighting.span.end..].trim_ascii_start();
        let fence = ["```", "~~~"].into_iter().find(|fence| rest.starts_with(fence));
        is_blank(fence.map_or(rest, |fence| rest.trim_start_matches(&fence[..1])))
    }

    pub fn cut(&self) -> Option<Problem> {
        self.sightings.iter().find(|sighting| sighting.is_cut()).map(|cut| self.damage(cut))
    }

    /// The damaged span that holds `inner`.
    pub fn damage_around(&self, inner: &Sighting) -> Option<&'a Sighting<'a>> {
        let mut spans =
            self.sightings[..self.index(inner)].iter().rev().filter(|other| matches!(other.seen, Seen::Damage(_)));
        spans.next().filter(|span| span.holds(inner))
    }

    pub fn damage(&self, sighting: &Sighting) -> Problem {
        let kind = match sighting.seen {
            Seen::Damage(Damage::Cut(opening)) => Kind::Unclosed(opening),
            Seen::Damage(Damage::Broken(flaw, offset)) => {
                Kind::Broken(flaw, self.part(sighting).place(sighting.at + offset))
            }
            _ => Kind::Broken(Flaw::Cut, self.part(sighting).place(sighting.span.end)),
        };
        kind.at(self.place(sighting))
    }

    /// Each of several replies by itself.
    pub fn replies(&self) -> Vec<Self> {
        let mut start = 0;
        let chunks = self.parts.chunk_by(|left, right| left.reply == right.reply).map(|parts| {
            start += parts.len();
            start - parts.len()..start
        });
        let from = |part: usize| self.sightings.partition_point(|sighting| (sighting.part as usize) < part);
        let answered =
            chunks.filter(|heard| self.parts[heard.clone()].iter().any(|part| part.standing == Standing::Own));
        answered
            .map(|heard| Self { sightings: &self.sightings[from(heard.start)..from(heard.end)], heard, ..self.clone() })
            .collect()
    }
}
