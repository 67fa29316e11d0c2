//! Input text in Markdown. It goes only into code spans: escaping alone would not stop GitHub from linking URLs and
//! `@mentions`. Unlike a code block, a span wraps on a narrow page.

use super::inert::{excerpt, shorten};

const LINE_CHARACTERS: usize = 1000;
const MOST_LINES: usize = 30;
/// Two spaces keep a line break.
pub const LINE_BREAK: &str = "  \n";

/// On one line.
pub fn code(text: &str) -> String {
    // Parsers limit how long a code span's delimiter can be, so long runs of backticks are broken up.
    let text = excerpt(text, LINE_CHARACTERS).replace("````", "```\\u0060");
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let delimiter = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 || text.is_empty() { " " } else { "" };
    format!("{delimiter}{padding}{text}{padding}{delimiter}")
}

/// With its line breaks. Each further line starts with `margin`, which keeps it in its list item or quotation.
pub fn lines(text: &str, characters: usize, margin: &str) -> String {
    let text = shorten(text, characters);
    let mut lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    let shown: Vec<String> = lines.by_ref().take(MOST_LINES).map(code).collect();
    let ellipsis = if lines.next().is_some() { " …" } else { "" };
    shown.join(&format!("{LINE_BREAK}{margin}")) + ellipsis
}
