//! The stretches of a text that are JSON, whole or not.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpanKind {
    Whole,
    Damaged,
    Repaired,
}

/// In the order of the text. They do not overlap.
#[derive(Default)]
pub struct JsonSpans(pub Vec<(Range<usize>, SpanKind)>);

impl JsonSpans {
    pub fn push(&mut self, range: Range<usize>, kind: SpanKind) {
        match self.0.last_mut() {
            Some((last, last_kind)) if last.end == range.start && *last_kind == kind => last.end = range.end,
            _ => self.0.push((range, kind)),
        }
    }

    /// The first that ends after `at`, and those that follow it.
    pub fn from(&self, at: usize) -> &[(Range<usize>, SpanKind)] {
        &self.0[self.0.partition_point(|(range, _)| range.end <= at)..]
    }

    pub fn at(&self, at: usize) -> Option<SpanKind> {
        self.from(at).first().filter(|(range, _)| range.start <= at).map(|(_, kind)| *kind)
    }

    /// The pieces of `range` that lie outside whole JSON.
    pub fn around_whole(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let (mut start, end) = (range.start, range.end);
        let within = self.from(start).iter().take_while(move |(span, _)| span.start < end);
        let whole = within.filter(|(_, kind)| *kind == SpanKind::Whole).map(|(span, _)| span.clone());
        whole.chain(std::iter::once(end..end)).filter_map(move |span| {
            let gap = std::mem::replace(&mut start, span.end)..span.start;
            (!gap.is_empty()).then_some(gap)
        })
    }
}
