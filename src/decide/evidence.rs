//! The sightings that one decision is made from, and what every decision asks of them. Each is known by its index.

use std::ops::{Index, Range};

use super::settings::Settings;
use crate::envelope::{self, Part, Wrapping};
use crate::json::{JsonErrorKind, Object};
use crate::place::Place;
use crate::problem::{Problem, ProblemKind};
use crate::scan::{BrokenSpan, OwnText, Scan, Seen, Sighting, nonce, strip_fence};
use crate::source::Source;
use crate::text::{is_blank, most_items};

#[derive(Clone)]
pub struct Evidence<'a> {
    pub settings: &'a Settings,
    pub parts: &'a [Part<'a>],
    pub own_text: &'a [OwnText],
    /// The range of `parts` that this decision is about. `sightings` holds only theirs.
    pub in_view: Range<usize>,
    pub sightings: &'a [Sighting<'a>],
    /// What was wrong with an agent's run. Only a failure outweighs it.
    pub fault: Option<&'a Problem>,
    /// The input's length, which sets the limit on how many items are kept.
    pub length: usize,
}

impl<'a> Index<usize> for Evidence<'a> {
    type Output = Sighting<'a>;

    fn index(&self, index: usize) -> &Sighting<'a> {
        &self.sightings[index]
    }
}

impl<'a> Evidence<'a> {
    pub fn new(settings: &'a Settings, parts: &'a [Part<'a>], scan: &'a Scan<'a>, length: usize) -> Self {
        let (own_text, sightings) = (&scan.own_text, &scan.sightings);
        Self { settings, parts, own_text, in_view: 0..parts.len(), sightings, fault: None, length }
    }

    pub fn part(&self, index: usize) -> &'a Part<'a> {
        &self.parts[self[index].part as usize]
    }

    pub fn text(&self, index: usize) -> &'a str {
        &self.part(index).text()[self[index].span.clone()]
    }

    pub fn place(&self, index: usize) -> Place {
        self.part(index).place(self[index].at)
    }

    pub fn limit(&self) -> usize {
        most_items(self.length)
    }

    pub fn first(&self, is_wanted: impl Fn(usize, &Sighting) -> bool) -> Option<usize> {
        self.sightings.iter().enumerate().position(|(index, sighting)| is_wanted(index, sighting))
    }

    pub fn objects(&self) -> impl Iterator<Item = (usize, &'a Object<'a>)> + use<'a> {
        self.sightings.iter().enumerate().filter_map(|(index, sighting)| Some((index, sighting.object()?)))
    }

    pub fn is_outside(&self, index: usize) -> bool {
        self.part(index).source == Source::Outside
    }

    /// Only the agent's own words can be the answer. `{"type": "result", "status": "success"}` is a CLI's record, and
    /// not the agent's.
    pub fn can_answer(&self, index: usize) -> bool {
        let is_record = |object| envelope::format_of(object, &self.settings.scan.field).is_some();
        self[index].source == Source::Own
            && (self.settings.wrapping == Wrapping::Text || !self[index].object().is_some_and(is_record))
    }

    /// Whether nothing but white space and a closing fence follows it. A nonce allows a little more.
    pub fn is_at_end(&self, index: usize) -> bool {
        let rest = self.part(index).text()[self[index].span.end..].trim_ascii_start();
        if self.settings.scan.nonce.is_some() {
            return nonce::may_follow_pass(rest);
        }
        is_blank(strip_fence(rest).unwrap_or(rest))
    }

    /// Whether it is at the end of its text, and no later message of this reply has words.
    pub fn ends_reply(&self, index: usize) -> bool {
        let mut later = self.parts[self[index].part as usize + 1..self.in_view.end].iter();
        self.is_at_end(index) && later.all(|part| part.source != Source::Own || nonce::may_follow_pass(part.text()))
    }

    pub fn cut(&self) -> Option<Problem> {
        self.sightings.iter().position(Sighting::is_cut).map(|cut| self.damage(cut))
    }

    pub fn broken(&self) -> Option<Problem> {
        self.sightings.iter().position(Sighting::is_broken).map(|broken| self.damage(broken))
    }

    /// The damaged span that holds `inner`.
    pub fn damage_around(&self, inner: usize) -> Option<usize> {
        let span = self.sightings[..inner].iter().rposition(|other| matches!(other.seen, Seen::Damage(_)))?;
        self[span].holds(&self[inner]).then_some(span)
    }

    pub fn damage(&self, index: usize) -> Problem {
        let (sighting, part) = (&self[index], self.part(index));
        let kind = match sighting.seen {
            Seen::Damage(BrokenSpan::Cut(opening)) => ProblemKind::Unclosed(opening),
            Seen::Damage(BrokenSpan::Broken(error, offset)) => {
                ProblemKind::Broken(error, part.place(sighting.at + offset))
            }
            _ => ProblemKind::Broken(JsonErrorKind::Cut, part.place(sighting.span.end)),
        };
        kind.at(self.place(index))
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
            chunks.filter(|in_view| self.parts[in_view.clone()].iter().any(|part| part.source == Source::Own));
        answered
            .map(|in_view| Self {
                sightings: &self.sightings[from(in_view.start)..from(in_view.end)],
                in_view,
                ..self.clone()
            })
            .collect()
    }
}
