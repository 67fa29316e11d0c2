//! One text, with what the earlier steps of the scan know of it.

use std::ops::Range;

use crate::scan::json_spans::{JsonSpans, SpanKind};
use crate::scan::options::ScanOptions;
use crate::scan::regions::Regions;
use crate::scan::sighting::{FenceKind, Scope};
use crate::source::Source;
use crate::text::{offset_in, range_in};

pub struct ScanContext<'a, 'p> {
    pub text: &'a str,
    pub json_spans: &'p JsonSpans,
    pub regions: &'p Regions,
    /// The pieces that are the agent's own and not blank.
    pub own: &'p [Range<usize>],
    pub options: &'a ScanOptions,
    /// Where the agent's own text ends.
    pub own_end: usize,
}

impl ScanContext<'_, '_> {
    /// The text, split where reasoning starts and ends. Each piece is read as if it started a line: `</think>Verdict:
    /// PASS`.
    pub fn passages(&self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        let borders = self.regions.reasoning.iter().flat_map(|block| [block.start, block.end]);
        borders.chain([self.text.len()]).map(move |end| std::mem::replace(&mut start, end)..end)
    }

    pub fn span_of(&self, part: &str) -> Range<usize> {
        range_in(self.text, part)
    }

    pub fn is_own(&self, part: &str) -> bool {
        self.regions.source(offset_in(self.text, part)) == Source::Own
    }

    /// Whether `part` starts in the agent's own words, and in no fence.
    pub fn is_own_prose(&self, part: &str) -> bool {
        self.regions.source_and_fence_kind(offset_in(self.text, part)) == (Source::Own, FenceKind::Prose)
    }

    /// The scope of a pass in an example. In `choose` it is a mention, which must agree, as ignoring an option could
    /// choose another.
    pub fn example_scope(&self) -> Scope {
        if self.options.words.are_options { Scope::Mention } else { Scope::Example }
    }

    pub fn is_in_whole_json(&self, part: &str) -> bool {
        self.json_spans.at(offset_in(self.text, part)) == Some(SpanKind::Whole)
    }
}
