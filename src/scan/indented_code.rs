//! Markdown's indented code, which is quoted unless it ends the reply.

use std::ops::Range;

use super::json_spans::SpanKind;
use super::line::{Line, is_indented_as_code};
use crate::text::{is_blank, lines, offset_in};

#[derive(Default)]
pub struct IndentedCode<'a> {
    /// The last line with text that was not indented as code is. In a list, indented text is part of an item.
    shallow_line: Option<&'a str>,
    follows_blank: bool,
    /// The end of the last block, and whether other text follows it.
    block: (usize, bool),
}

impl<'a> IndentedCode<'a> {
    /// Takes the next line of `text`, and says whether it is quoted as code.
    pub fn holds(&mut self, line: &'a str, text: &str, json_spans: &[(Range<usize>, SpanKind)]) -> bool {
        let (start, follows_blank) =
            (offset_in(text, line), std::mem::replace(&mut self.follows_blank, is_blank(line)));
        if start < self.block.0 {
            return self.block.1;
        }
        let is_in_json = |at: usize| {
            let span = json_spans.get(json_spans.partition_point(|(span, _)| span.end <= at));
            span.is_some_and(|(span, _)| span.start < at)
        };
        if is_shallow(line) {
            self.shallow_line = Some(line);
        } else if follows_blank && !self.follows_blank && !is_in_json(start) {
            if self.shallow_line.take().is_none_or(|above| Line::lex(above).margin.is_nested()) {
                return false;
            }
            let next = lines(&text[start..]).find(|&(gap, line)| is_shallow(line) && !is_in_json(start + gap));
            self.block = next.map_or((text.len(), false), |(gap, _)| (start + gap, true));
            return self.block.1;
        }
        false
    }
}

fn is_shallow(line: &str) -> bool {
    !is_indented_as_code(line) && !is_blank(line)
}
