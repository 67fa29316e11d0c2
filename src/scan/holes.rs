//! The stretches of a text that are JSON, whole or not.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hole {
    Whole,
    Damaged,
    Mended,
}

/// In the order of the text, and apart from each other.
#[derive(Default)]
pub struct Holes(pub Vec<(Range<usize>, Hole)>);

impl Holes {
    pub fn push(&mut self, range: Range<usize>, hole: Hole) {
        match self.0.last_mut() {
            Some((last, kind)) if last.end == range.start && *kind == hole => last.end = range.end,
            _ => self.0.push((range, hole)),
        }
    }

    /// The first that ends after `at`, and those that follow it.
    pub fn from(&self, at: usize) -> &[(Range<usize>, Hole)] {
        &self.0[self.0.partition_point(|(range, _)| range.end <= at)..]
    }

    pub fn at(&self, at: usize) -> Option<Hole> {
        self.from(at).first().filter(|(range, _)| range.start <= at).map(|(_, hole)| *hole)
    }

    /// The pieces of `range` that lie outside whole JSON.
    pub fn around_whole(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let (mut start, end) = (range.start, range.end);
        let within = self.from(start).iter().take_while(move |(hole, _)| hole.start < end);
        let whole = within.filter(|(_, hole)| *hole == Hole::Whole).map(|(hole, _)| hole.clone());
        whole.chain(std::iter::once(end..end)).filter_map(move |hole| {
            let gap = std::mem::replace(&mut start, hole.end)..hole.start;
            (!gap.is_empty()).then_some(gap)
        })
    }
}
