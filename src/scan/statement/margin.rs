//! What stands before a key on its line.

use crate::dress;
use crate::text::is_one_of;
use crate::words::{is_joint, strip_word};

/// With one of these a key speaks of the whole work, wherever it stands.
const SUMMING_UP: [&str; 2] = ["final", "overall"];
/// These leave a key as it is.
const OTHER_LEADS: [&str; 2] = ["review", "gate"];
/// With one of these the line is a sentence.
const ARTICLES: [&str; 3] = ["my", "the", "our"];
const SUPPOSING: [&str; 7] = ["if", "when", "whenever", "unless", "whether", "until", "whose"];

#[derive(Clone, Copy, Default)]
pub struct Margin {
    /// Nothing but marks and leading words comes before the key.
    pub opens_line: bool,
    /// The line may be an answer: it is not a sentence, or a diff's line without its header.
    pub can_answer: bool,
    pub is_indented: bool,
    pub is_heading: bool,
    pub sums_up: bool,
    pub is_hypothetical: bool,
}

impl Margin {
    pub fn of(before: &str) -> Self {
        let unquoted = before.trim_start_matches([' ', '\t', '>']);
        let undiffed =
            unquoted.strip_prefix('+').or_else(|| unquoted.strip_prefix('-').filter(|rest| !rest.starts_with(' ')));
        // One space is how a diff marks an unchanged line.
        let is_diff = undiffed.is_some() || before.strip_prefix(' ').is_some_and(|rest| !rest.starts_with(' '));
        let line = undiffed.unwrap_or(unquoted).trim_ascii_start();
        let text = dress::strip_margin(line.strip_prefix('|').unwrap_or(line));
        let after_article = strip_lead(text, &ARTICLES);
        let (rest, sums_up) = strip_leads(after_article.unwrap_or(text));
        Self {
            opens_line: rest.is_empty(),
            can_answer: rest.is_empty() && !is_diff && after_article.is_none(),
            is_indented: before.starts_with([' ', '\t']),
            is_heading: line.starts_with('#') || line.starts_with("<h"),
            sums_up,
            is_hypothetical: rest.split_ascii_whitespace().rev().take(6).any(|word| is_one_of(word, &SUPPOSING)),
        }
    }
}

/// What follows the leading words, and whether one of them sums up.
pub fn strip_leads(text: &str) -> (&str, bool) {
    let summed_up = strip_lead(text, &SUMMING_UP).map(|rest| strip_lead(rest, &SUMMING_UP).unwrap_or(rest));
    let rest = summed_up.unwrap_or(text);
    (strip_lead(rest, &OTHER_LEADS).unwrap_or(rest), summed_up.is_some())
}

#[inline(always)]
fn strip_lead<'a>(text: &'a str, leads: &[&str]) -> Option<&'a str> {
    let rest = leads.iter().find_map(|lead| strip_word(text, lead))?.trim_start_matches('*');
    rest.strip_prefix(is_joint).map(dress::strip_start)
}
