//! Where a review's front matter, title and first section are.

use super::context::ScanContext;
use crate::scan::line::{BOLD, Line};
use crate::text::{lines, offset_in};

#[derive(Default)]
pub struct Outline {
    /// Where its first section starts. The title does not start one.
    pub first_section: usize,
    /// Where its front matter ends.
    pub body: usize,
    pub title: Option<usize>,
}

impl Outline {
    pub fn of(context: &ScanContext) -> Self {
        let text = context.text;
        let front_matter = text.trim_ascii_start().strip_prefix("---\n").and_then(|rest| rest.split_once("\n---"));
        let body = front_matter.map_or(0, |(_, rest)| offset_in(text, rest));
        let (mut above, start) = ("", text.len() - text[body..].trim_ascii_start().len());
        let mut headings = lines(&text[body..]).filter_map(|(_, line)| {
            let (heading, level) = own_heading(std::mem::replace(&mut above, line), &Line::lex(line), context)?;
            let at = offset_in(text, heading);
            Some((at, if level == BOLD && at <= start { 1 } else { level }))
        });
        let (first, second) = (headings.next(), headings.next());
        let first_section = match (first, second) {
            (Some((_, 1)), None) | (None, _) => text.len(),
            (Some((_, 1)), Some((second, 2..))) => second,
            (Some((first, _)), _) => first,
        };
        Self { first_section, body, title: first.map(|(at, _)| at).filter(|at| *at < first_section) }
    }
}

/// A heading in a quotation or a fence is no part of the review's outline.
pub fn own_heading<'a>(above: &'a str, line: &Line<'a>, context: &ScanContext) -> Option<(&'a str, u8)> {
    line.heading(above).filter(|(heading, _)| context.is_own_prose(heading))
}
