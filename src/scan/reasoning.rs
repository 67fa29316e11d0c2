//! The tags around a model's reasoning.

use super::code_span::CodeSpans;
use crate::json::Prober;
use crate::text::{byte_at, is_space, line_before, skip, strip_prefix_in_any_case};

const NAMES: [&str; 6] = ["think", "thinking", "reasoning", "thought", "scratchpad", "seed:think"];
/// What `[THINK]` and `[/THINK]` end with.
const BRACKETED: &str = "THINK]";
const CHANNEL: &str = "<|channel|>";
const ASSISTANT: &str = "<|start|>assistant";
/// A tag in inline code is only mentioned. But "code" longer than this is more likely two stray backticks with a real
/// tag between.
const LONGEST_MENTION: usize = 120;
const QUOTATION_REACH: usize = 512;

#[derive(Clone, Copy)]
pub struct Tag {
    pub name: &'static str,
    pub closes: bool,
    pub end: usize,
}

impl Tag {
    /// `<|channel|>analysis` opens a block even in mid-line. `<|end|>` also ends other channels, so alone it closes nothing.
    pub fn is_channel(self) -> bool {
        self.name == CHANNEL
    }
}

/// The tag at the `<` or `[` at `at`, unless inline code only mentions it.
pub fn tag_at(text: &str, at: usize, code_spans: &mut CodeSpans) -> Option<Tag> {
    let (name, closes, rest) = element(&text[at..]).or_else(|| channel(&text[at..]))?;
    let is_mention = code_spans.around(text, at).is_some_and(|code| code.len() <= LONGEST_MENTION);
    (!is_mention).then_some(Tag { name, closes, end: text.len() - rest.len() })
}

/// Where the next `[THINK]` or `[/THINK]` starts, or the end of the text.
pub fn next_bracketed_tag(text: &str, from: usize) -> usize {
    let names = memchr::memmem::find_iter(&text.as_bytes()[from..], BRACKETED);
    let mut openers = names
        .map(|gap| &text[from..from + gap])
        .filter_map(|before| before.strip_suffix('/').unwrap_or(before).strip_suffix('['));
    openers.next().map_or(text.len(), |before| from + before.len())
}

fn element(text: &str) -> Option<(&'static str, bool, &str)> {
    let closes = text[1..].starts_with('/');
    let inside = &text[1 + usize::from(closes)..];
    if text.starts_with('[') {
        return Some((BRACKETED, closes, inside.strip_prefix(BRACKETED)?));
    }
    NAMES.into_iter().find_map(|name| Some((name, closes, strip_prefix_in_any_case(inside, name)?.strip_prefix('>')?)))
}

fn channel(text: &str) -> Option<(&'static str, bool, &str)> {
    let after_end = text.strip_prefix("<|end|>");
    let rest = after_end.map_or(text, str::trim_ascii_start);
    match rest.strip_prefix(ASSISTANT).unwrap_or(rest).strip_prefix(CHANNEL) {
        Some(name) if after_end.is_none() && name.starts_with("analysis") => {
            Some((CHANNEL, false, &name["analysis".len()..]))
        }
        Some(name) if name.starts_with("final<|message|>") => Some((CHANNEL, true, &name["final<|message|>".len()..])),
        _ => after_end.map(|rest| (CHANNEL, true, rest)),
    }
}

/// The end of the block that opens the text, if one does and it closes.
///
/// A closing tag within a whole JSON object does not count, or `<think>` put before a failure that mentions the tag would
/// hide that failure.
pub fn opening_block_end(text: &str) -> Option<usize> {
    let (first, mut code_spans, mut prober) = (skip(text, 0, is_space), CodeSpans::default(), Prober::default());
    if !text[first..].starts_with(['<', '[']) {
        return None;
    }
    let opening = tag_at(text, first, &mut code_spans).filter(|tag| !tag.closes)?;
    let mut at = opening.end;
    loop {
        let mark = at + memchr::memchr3(b'<', b'[', b'{', &text.as_bytes()[at..])?;
        at = mark + 1;
        if byte_at(text, mark) == Some(b'{') {
            at = prober.filled_object(text, mark).map_or(at, |object| mark + object.json.len());
        } else if let Some(tag) =
            tag_at(text, mark, &mut code_spans).filter(|tag| tag.closes && tag.name == opening.name)
            && !line_before(text, mark, QUOTATION_REACH).is_some_and(|line| line.starts_with('>'))
        {
            return Some(tag.end);
        }
    }
}
