//! `<think>`, `<thinking>` and `<reasoning>` blocks.

use super::probe::Prober;
use super::tag::{self, Tag};
use crate::text::Window;

pub const NAMES: [&str; 3] = ["think", "thinking", "reasoning"];

/// The reasoning tag at `at`, if there is one, with the name of its kind.
pub fn tag_at(window: &mut Window, at: usize) -> Option<(Tag, &'static str)> {
    let text = window.peek(at, "</reasoning>".len());
    NAMES.into_iter().find_map(|name| Some((tag::named(text, name.as_bytes())?, name)))
}

/// The end of the block that opens at `start`, if one does and it closes.
///
/// A closing tag within a whole JSON object does not count, or `<think>` put before a failure that mentions the tag would
/// hide that failure.
pub fn block_end(window: &mut Window, start: usize) -> Option<usize> {
    let (_, name) = tag_at(window, start).filter(|(tag, _)| !tag.closes)?;
    let mut prober = Prober::default();
    let mut at = start;
    loop {
        at = window.find(at + 1, |text| memchr::memchr2(b'<', b'{', text));
        if window.byte(at)? == b'{' {
            at = prober.whole_object(window, at).map_or(at, |end| end - 1);
        } else if let Some((tag, _)) = tag_at(window, at).filter(|(tag, closed)| tag.closes && *closed == name) {
            return Some(at + tag.length);
        }
    }
}
