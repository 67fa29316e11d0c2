//! One text, with what the earlier steps of the scan know of it.

use std::ops::Range;

use crate::scan::json_spans::JsonSpans;
use crate::scan::regions::Regions;
use crate::scan::rules::Rules;

pub struct Page<'a, 'p> {
    pub text: &'a str,
    pub json_spans: &'p JsonSpans,
    pub regions: &'p Regions,
    /// The pieces that are the agent's own and not blank.
    pub own: &'p [Range<usize>],
    pub rules: &'a Rules,
}

impl Page<'_, '_> {
    /// The text, split where reasoning starts and ends. Each piece starts a line.
    pub fn passages(&self) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        let borders = self.regions.reasoning.iter().flat_map(|block| [block.start, block.end]);
        borders.chain([self.text.len()]).map(move |end| std::mem::replace(&mut start, end)..end)
    }
}
