//! Splits a line into its margin, its body and its label.
//!
//! The margin is what stands before the words, such as `> `, `- `, `## ` or `1. `. In `- **Tests:** red`, the marks are
//! `- **`, the body is `Tests:** red`, and the label is `Tests` with the value `red`.

use crate::decoration;
use crate::sentence::is_in_capitals;
use crate::text::{head, is_blank, is_indent, lines, skip};

/// A longer start of a line is a sentence, and no label.
pub const LONGEST_LABEL: usize = 48;
const DEEPEST_HEADING: u8 = 6;
/// The level of a line in bold that stands for a heading.
pub const BOLD: u8 = DEEPEST_HEADING + 1;
pub const DASHES: [&str; 9] = ["->", "=>", "--", "- ", "–", "—", "→", "⇒", "−"];

#[derive(Clone, Copy, Default)]
pub struct Line<'a> {
    /// All of it, without white space at its end.
    pub text: &'a str,
    pub margin: Margin,
    /// The margin and the decoration after it, which may hold a cross or a box.
    pub marks: &'a str,
    /// From its first word on.
    pub body: &'a str,
    /// `3.5 out of 10` and `3.5 Tests` look alike, so the number goes to the margin. This is the line from that number
    /// on.
    pub decimal: Option<&'a str>,
}

#[derive(Clone, Copy, Default)]
pub struct Margin {
    pub is_indented: bool,
    /// It opens with `+` or `-` as a diff's line does, whether or not a hunk's header came before.
    pub is_diff: bool,
    /// From 1 to 6, for `#` to `######` or `<h1>` to `<h6>`.
    pub heading_level: Option<u8>,
    pub is_listed: bool,
    pub is_row: bool,
    pub has_empty_box: bool,
}

impl Margin {
    pub fn is_heading(self) -> bool {
        self.heading_level.is_some()
    }

    /// It is an item of a list, or indented as the rest of one is. A numbered heading is neither.
    pub fn is_nested(self) -> bool {
        (self.is_listed && !self.is_heading()) || self.is_indented
    }
}

/// `Tests: FAIL`, `Tests - FAIL`, `| Tests | FAIL |` or the like.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub name: &'a str,
    has_colon: bool,
    pub value: &'a str,
}

impl<'a> Line<'a> {
    pub fn lex(text: &'a str) -> Self {
        let text = text.trim_ascii_end();
        let mut line = Self { text, ..Self::default() };
        if text.is_empty() {
            return Self { marks: text, body: text, ..line };
        }
        // Some CLIs print one space before their reply.
        line.margin.is_indented = text.starts_with("  ") || text.starts_with('\t') || text.starts_with(" \t");
        let unquoted = &text[skip(text, 0, |byte| is_indent(byte) || byte == b'>')..];
        line.margin.is_diff = match unquoted.as_bytes() {
            [b'-', b' ' | b'\t' | b'0'..=b'9', ..] => false,
            start => matches!(start, [b'+' | b'-', ..]),
        };
        let rest = unquoted[usize::from(line.margin.is_diff)..].trim_ascii_start();
        line.margin.is_row = rest.starts_with('|');
        line.margin.is_listed = rest.starts_with("* ");
        if let [b'<', b'h' | b'H', digit @ b'1'..=b'6', ..] = rest.as_bytes() {
            line.margin.heading_level = Some(digit - b'0');
        }
        line.body = line.read_margin(&rest[usize::from(line.margin.is_row)..]);
        line.marks = &text[..text.len() - line.body.len()];
        line
    }

    /// Heading marks, bullets, numbers, boxes and decoration may come in any order.
    fn read_margin(&mut self, mut rest: &'a str) -> &'a str {
        loop {
            rest = decoration::strip_start(rest);
            if rest.starts_with('#') {
                self.margin.heading_level = self.margin.heading_level.or(heading_level(rest));
                rest = rest.trim_start_matches('#');
            } else if let Some(after) = decoration::strip_empty_box(rest) {
                (self.margin.has_empty_box, rest) = (true, after);
            } else if let Some(after) = strip_bullet(rest) {
                (self.margin.is_listed, rest) = (true, after);
            } else if let Some((number, after)) = split_list_number(rest) {
                if is_decimal(number) {
                    self.decimal.get_or_insert(rest);
                }
                (self.margin.is_listed, rest) = (true, after);
            } else {
                return rest;
            }
        }
    }

    pub fn label(&self) -> Option<Label<'a>> {
        label(self.body, self.margin.is_row)
    }

    pub fn label_with_colon(&self) -> Option<Label<'a>> {
        self.label().filter(|label| label.has_colon)
    }

    /// The heading that it is, or that it underlines, with its level. `above` is the line before it.
    pub fn heading(&self, above: &'a str) -> Option<(&'a str, u8)> {
        let text = self.text.trim_ascii_start();
        // Markdown takes four spaces for code, where `#` opens a comment. So such a line is not allowed to end a section.
        let is_deep = is_indented_as_code(self.text);
        if let Some(level) = self.margin.heading_level {
            return Some((self.text, if is_deep { BOLD } else { level }));
        }
        if is_deep {
            return None;
        }
        for (mark, level) in [(b'=', 1), (b'-', 2)] {
            if text.len() >= 3 && text.bytes().all(|byte| byte == mark) && !is_blank(above) && !above.contains(':') {
                return Some((above, level));
            }
        }
        let bold = ["**", "__"].iter().find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark))?;
        let is_title = !bold.trim_end_matches(':').contains([':', '*']) && !is_in_capitals(bold);
        is_title.then_some((self.text, BOLD))
    }

    /// Its body, with any ❌ before it, which changes what the body says.
    pub fn crossed_body(&self) -> &'a str {
        decoration::find_cross(self.marks).map_or(self.body, |at| &self.text[at..])
    }

    /// Whether it ends with a colon, and so introduces what follows.
    pub fn leads_in(&self) -> bool {
        self.body.trim_end_matches(['*', '_', '`']).ends_with([':', '：'])
    }
}

/// `text` opens with `#`. Agents may leave out the space after it, but `#12` is a reference and `#include` is code.
fn heading_level(text: &str) -> Option<u8> {
    let title = text.trim_start_matches('#');
    let level = (text.len() - title.len()).min(DEEPEST_HEADING.into()) as u8;
    let is_heading = match title.chars().next() {
        Some('0'..='9') => false,
        Some('a'..='z' | '!' | '[') => level > 1,
        _ => true,
    };
    is_heading.then_some(level)
}

fn strip_bullet(text: &str) -> Option<&str> {
    text.strip_prefix('-').filter(|rest| rest.starts_with([' ', '\t'])).or_else(|| text.strip_prefix('•'))
}

/// `1.`, `2)` or `3.1` before a word. The `0` in `0 failed` is no such number, nor is `**7.5**` alone.
fn split_list_number(text: &str) -> Option<(&str, &str)> {
    text.bytes().next().filter(u8::is_ascii_digit)?;
    let (number, rest) = text.split_at(skip(text, 0, |byte| byte.is_ascii_digit() || matches!(byte, b'.' | b')')));
    let has_mark = number.contains(['.', ')']) || rest.starts_with('\u{fe0f}');
    (has_mark && decoration::piece(rest).is_some() && !(is_decimal(number) && decoration::fills(rest)))
        .then_some((number, rest))
}

fn is_decimal(number: &str) -> bool {
    number.split_once('.').is_some_and(|(_, fraction)| fraction.parse::<u64>().is_ok())
}

fn label(body: &str, is_row: bool) -> Option<Label<'_>> {
    let start = head(body, LONGEST_LABEL);
    let mut at = 0;
    let (value, has_colon) = loop {
        // The last two are the first bytes of the long dashes and of the full-width colon.
        at = skip(start, at, |byte| !matches!(byte, b':' | b'?' | b'=' | b'|' | b'-' | 0xe2 | 0xef));
        if at >= start.len() {
            return None;
        }
        let rest = body.get(at..)?;
        if let Some(value) = rest.strip_prefix([':', '：']) {
            break (value, true);
        }
        let after_dash = || DASHES.iter().find_map(|dash| rest.strip_prefix(dash));
        if let Some(value) = after_dash().or_else(|| rest.strip_prefix(if is_row { &['|'][..] } else { &['?', '='] })) {
            break (value, false);
        }
        at += 1;
    };
    Some(Label { name: body[..at].trim_end_matches([' ', '*', '_', '`', '"', ']']), has_colon, value })
}

/// The lines with text that follow the one that `text` starts in.
pub fn lines_below(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).skip(1).filter(|(_, line)| !is_blank(line)).map(|(_, line)| Line::lex(line))
}

pub fn is_indented_as_code(line: &str) -> bool {
    line.starts_with("    ") || line.starts_with('\t')
}

/// `> text`, also in a list. Regions ask this of every line, before any is lexed.
pub fn is_quotation(line: &str) -> bool {
    let start = skip(line, 0, is_indent);
    let after_bullet = skip(line, start, |byte| matches!(byte, b'-' | b'*' | b'+' | b'.' | b'0'..=b'9'));
    line[start..].starts_with('>') || line[after_bullet..].starts_with(" > ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_word_is_left() {
        for text in [
            "## 4.1 **done**.",
            "- [x] <b>done</b> :tada:",
            "<!-- “done” -->",
            "\u{200b}✅ `done` # a note",
            "> + ☐ done",
        ] {
            assert_eq!(decoration::strip_end(Line::lex(text).body), "done", "{text}");
        }
    }

    #[test]
    fn what_changes_the_meaning_stays() {
        for text in ["~~done~~", "<del>done</del>", "0 done", "-5", "done?"] {
            assert_eq!(decoration::strip_end(Line::lex(text).body), text);
        }
    }

    #[test]
    fn a_label_ends_at_its_first_separator() {
        for text in
            ["**Unit-tests:** red", "| Unit-tests | red", "1. Unit-tests — red", "Unit-tests? red", "Unit-tests：red"]
        {
            let label = Line::lex(text).label().unwrap();
            assert_eq!((label.name, decoration::strip_start(label.value)), ("Unit-tests", "red"), "{text}");
        }
    }
}
