//! Collects what the searches of one text find, until it is known whose words each is.

use std::ops::Range;

use super::sighting::{Role, Seen, Sighting};
use crate::problem::{Problem, ProblemKind};
use crate::text::most_items;

pub struct RawSighting<'a> {
    pub at: usize,
    /// For an object in an array, this is the whole array.
    pub span: Range<usize>,
    /// It is an object within another span.
    pub is_inner: bool,
    pub seen: Seen<'a>,
}

/// A list that refuses to grow past the limit, which holds for all the texts of an answer together.
pub struct SightingBuffer<'a> {
    pub list: Vec<RawSighting<'a>>,
    sightings: Vec<Sighting<'a>>,
    limit: usize,
    holds_values: bool,
    holds_damage: bool,
}

impl<'a> RawSighting<'a> {
    pub fn new(span: Range<usize>, seen: Seen<'a>) -> Self {
        Self { at: span.start, span, is_inner: false, seen }
    }
}

impl<'a> SightingBuffer<'a> {
    pub fn for_text_of(length: usize) -> Self {
        Self {
            list: Vec::new(),
            sightings: Vec::new(),
            limit: most_items(length),
            holds_values: false,
            holds_damage: false,
        }
    }

    pub fn push(&mut self, raw: RawSighting<'a>) -> Result<(), Problem> {
        self.holds_values |= matches!(raw.seen, Seen::Statement(statement) if statement.role == Role::Value);
        self.holds_damage |= matches!(raw.seen, Seen::Damage(_));
        if self.list.len() + self.sightings.len() >= self.limit {
            let kind = match (self.holds_values, self.holds_damage) {
                (true, _) => ProblemKind::TooManyValues,
                (_, true) => ProblemKind::TooManyBroken,
                _ => ProblemKind::TooMany,
            };
            return Err(kind(self.limit).into());
        }
        self.list.try_reserve(1)?;
        self.list.push(raw);
        Ok(())
    }

    pub fn add(&mut self, span: Range<usize>, seen: Seen<'a>) -> Result<(), Problem> {
        self.push(RawSighting::new(span, seen))
    }

    /// Turns the raw sightings of one text into finished ones, in the order of that text. `first` goes before them.
    pub fn close_text(
        &mut self,
        first: Option<Sighting<'a>>,
        make: impl FnMut(RawSighting<'a>) -> Sighting<'a>,
    ) -> Result<(), Problem> {
        // `"verdict": "PASS"` is both a statement and a pair. The statement comes first, as it holds the pair.
        self.list.sort_by_cached_key(|raw| (raw.at, matches!(raw.seen, Seen::Pair(_) | Seen::Clue(_))));
        // There can be 100,000, so no copy is made: `collect` reuses the raw list's memory, and the first text's list
        // is moved.
        let mut made: Vec<Sighting> = std::mem::take(&mut self.list).into_iter().map(make).collect();
        made.splice(..0, first);
        if self.sightings.is_empty() {
            self.sightings = made;
        } else {
            self.sightings.try_reserve(made.len())?;
            self.sightings.append(&mut made);
        }
        Ok(())
    }

    pub fn into_sightings(self) -> Vec<Sighting<'a>> {
        self.sightings
    }
}
