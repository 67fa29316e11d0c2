//! Code fences. Agents also open and close them in mid-line, which CommonMark does not allow.

use std::ops::Range;

use super::sighting::FenceKind;
use crate::lexicon::OWN_LABELS;
use crate::text::{is_indent, is_name_byte, is_one_of, skip, skip_back, starts_line};

pub const SHORTEST: usize = 3;
const DEEPEST: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    Json,
    Text,
    Code,
    Diff,
}

#[derive(Clone, Copy)]
struct Fence {
    mark: u8,
    length: usize,
    indent: usize,
    language: Language,
    /// Its content starts on the same line as its marks, so it may also close in mid-line.
    is_inline: bool,
    content_start: usize,
}

/// The fences that are open, outermost first.
#[derive(Default)]
pub struct Fences(Vec<Fence>);

impl Fences {
    pub fn fence_kind(&self) -> FenceKind {
        match self.0.last() {
            None => FenceKind::Prose,
            Some(fence) if fence.language == Language::Json => FenceKind::JsonFence,
            Some(_) => FenceKind::OtherFence,
        }
    }

    pub fn are_quoted(&self) -> bool {
        self.0.iter().any(|fence| matches!(fence.language, Language::Code | Language::Diff))
    }

    /// Opens or closes a fence at a run of backticks or tildes. If that closes a code sample, it gives the sample's
    /// content.
    pub fn note(&mut self, text: &str, run: Range<usize>, follows_json: bool) -> Option<Range<usize>> {
        let starts_line = starts_line(text, run.start);
        let (fence, has_label) = read(text, run.clone(), starts_line);
        let is_quoted = self.are_quoted();
        let matching = self.0.last().copied().filter(|open| open.mark == fence.mark && open.length <= fence.length);
        let next = text.as_bytes().get(skip(text, fence.content_start, is_indent));
        let opens = starts_line
            || (fence.mark == b'`'
                && (!fence.is_inline || fence.language == Language::Diff || matches!(next, Some(b'{' | b'['))));
        match matching {
            // A diff's unchanged lines are indented, and any of its lines may hold a fence.
            Some(open)
                if open.language == Language::Diff
                    && !open.is_inline
                    && (!starts_line || fence.indent > open.indent) => {}
            Some(open)
                if !has_label
                    && (starts_line || open.is_inline || (!fence.is_inline && (!is_quoted || follows_json))) =>
            {
                self.0.pop();
                return (open.language == Language::Code && !self.are_quoted())
                    .then_some(open.content_start..run.start);
            }
            Some(_) if is_quoted && starts_line => self.push(fence),
            // The agent forgot to close the last one.
            Some(_) if !is_quoted && opens => {
                self.0.pop();
                self.push(fence);
            }
            None if !is_quoted && opens && (has_label || self.0.is_empty()) => self.push(fence),
            _ => {}
        }
        None
    }

    fn push(&mut self, fence: Fence) {
        if self.0.len() < DEEPEST {
            self.0.push(fence);
        }
    }
}

/// The fence that `run` would open, and whether it has a label.
fn read(text: &str, run: Range<usize>, starts_line: bool) -> (Fence, bool) {
    let start = if starts_line { skip(text, run.end, is_indent) } else { run.end };
    let end = skip(text, start, |byte| is_name_byte(byte) || matches!(byte, b'+' | b'#'));
    // In "```PASS```" and "```Verdict: PASS```" the word is no label.
    let is_content = text[end..].starts_with('`') || text[end..].starts_with(": ");
    let label = if is_content { "" } else { &text[start..end] };
    let language = match label {
        _ if label.eq_ignore_ascii_case("json") => Language::Json,
        _ if is_one_of(label, &["diff", "patch", "udiff"]) => Language::Diff,
        _ if label.split(['-', '_']).any(|word| is_one_of(word, OWN_LABELS)) => Language::Text,
        _ => Language::Code,
    };
    let rest = &text[skip(text, end, is_indent)..];
    // A code sample's label may have a title or options behind it.
    let has_content = if language == Language::Code {
        rest.starts_with(['{', '[']) || starts_closed_line(rest)
    } else {
        !rest.starts_with('\n')
    };
    let fence = Fence {
        mark: text.as_bytes()[run.start],
        length: run.len(),
        indent: run.start - skip_back(text, run.start, is_indent),
        language,
        is_inline: is_content || (has_content && !rest.is_empty()),
        content_start: if is_content { start } else { end },
    };
    (fence, end > start)
}

fn starts_closed_line(rest: &str) -> bool {
    memchr::memchr2(b'`', b'\n', rest.as_bytes()).is_some_and(|at| rest[at..].starts_with('`'))
}

/// What follows the run of backticks or tildes that opens `text`, if that run is long enough for a fence.
pub fn strip_fence(text: &str) -> Option<&str> {
    let mark = text.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let rest = text.trim_start_matches(mark);
    (text.len() - rest.len() >= SHORTEST).then_some(rest)
}

pub fn starts_fence(line: &str) -> bool {
    strip_fence(line.trim_start_matches([' ', '\t'])).is_some()
}

pub fn starts_json_fence(text: &str) -> bool {
    strip_fence(text).is_some_and(|rest| rest.starts_with("json") || rest.starts_with('{'))
}

/// What stands between the fences, if `text` opens with a fence on a line of its own.
pub fn fenced_content(text: &str) -> Option<&str> {
    let (_, content) = strip_fence(text)?.split_once('\n')?;
    Some(content.trim_end_matches(&text[..1]).trim_ascii())
}
