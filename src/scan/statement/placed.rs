//! One line, with what stands around it.

use super::parents::Parent;
use crate::scan::line::{Line, lines_below};
use crate::text::offset_in;

/// A line in its place in the text.
pub struct Placed<'a> {
    pub line: Line<'a>,
    pub parent: Parent<'a>,
    /// From the start of the line to the end of the text, or to where reasoning starts or ends.
    pub onward: &'a str,
}

impl<'a> Placed<'a> {
    /// From `part`, which starts on this line, to the end of the passage.
    pub fn from(&self, part: &str) -> &'a str {
        &self.onward[offset_in(self.onward, part)..]
    }

    /// Whether its one leading space is that of an unchanged line, in a diff that has no header.
    pub fn is_diff_context(&self) -> bool {
        let is_before_diff = || lines_below(self.following()).next().is_some_and(|next| next.margin.is_diff);
        self.line.text.starts_with(' ')
            && !self.line.margin.is_indented
            && (self.parent.follows_diff || is_before_diff())
    }

    /// What follows this line.
    pub fn following(&self) -> &'a str {
        &self.onward[self.line.text.len()..]
    }
}
