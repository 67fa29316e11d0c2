//! Markdown code fences: which one the scan is in, and where one starts.

use super::event::Rank;
use crate::text::{Window, is_indent, is_name_byte, is_space, run_length, trim_start};

const SHORTEST: usize = 3;
const INFO_REACH: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    Json,
    Diff,
    Other,
}

const LANGUAGES: [(&[u8], Language); 3] =
    [(b"json", Language::Json), (b"diff", Language::Diff), (b"patch", Language::Diff)];

#[derive(Clone, Copy)]
struct Fence {
    mark: u8,
    length: usize,
    language: Language,
    /// Its content began on its own line, so it can close in the middle of one.
    is_inline: bool,
}

#[derive(Default)]
pub struct Fences {
    open: Option<Fence>,
}

impl Fences {
    pub fn rank(&self) -> Rank {
        self.open.map_or(
            Rank::Prose,
            |fence| if fence.language == Language::Json { Rank::JsonFence } else { Rank::OtherFence },
        )
    }

    pub fn in_diff(&self) -> bool {
        self.open.is_some_and(|fence| fence.language == Language::Diff)
    }

    /// Takes note of the fence that `run_end` found from `at` to `end`.
    pub fn note(&mut self, window: &mut Window, at: usize, end: usize, starts_line: bool) {
        let (mark, length) = (window.rest(at)[0], end - at);
        let line = window.peek(end, INFO_REACH);
        let line = if starts_line { trim_start(line, is_indent) } else { line };
        let (info, rest) = line.split_at(run_length(line, is_name_byte));
        let language = LANGUAGES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(info))
            .map_or(Language::Other, |(_, language)| *language);
        let next = trim_start(rest, is_indent).first().filter(|&&byte| byte != b'\n');
        let fence = Fence { mark, length, language, is_inline: next.is_some() };
        // Agents also open a fence at the end of a sentence.
        let opens = starts_line || (mark == b'`' && matches!(next, None | Some(b'{' | b'[')));
        self.open = match self.open {
            Some(open) if open.mark != mark || length < open.length => Some(open),
            Some(open) if info.is_empty() && (starts_line || next.is_none() || open.is_inline) => None,
            _ if opens => Some(fence),
            unchanged => unchanged,
        };
    }
}

/// The end of the run of backticks or tildes at `at`, and whether it is long enough for a fence.
#[inline]
pub fn run_end(window: &mut Window, at: usize) -> (usize, bool) {
    let Some(mark @ (b'`' | b'~')) = window.byte(at) else { return (at, false) };
    let end = window.skip(at, |byte| byte == mark);
    (end, end - at >= SHORTEST)
}

pub fn starts_fence(window: &mut Window, line_start: usize) -> bool {
    let at = window.skip(line_start, is_indent);
    run_end(window, at).1
}

/// Whether nothing but white space and a closing fence follows `at`.
pub fn is_at_end(window: &mut Window, at: usize) -> bool {
    let next = window.skip(at, is_space);
    let (end, is_fence) = run_end(window, next);
    window.is_blank_from(if is_fence { end } else { next })
}
