//! Divides a text into regions: the agent's own words, quotations and code, and reasoning.

use std::ops::Range;

use memchr::memmem;

use super::code_span::CodeSpans;
use super::fence::{self, Fences};
use super::hunk::Hunk;
use super::indented_code::IndentedCode;
use super::json_spans::{JsonSpans, SpanKind};
use super::line::is_quotation;
use super::reasoning;
use super::sighting::FenceKind;
use crate::decoration::{self, STRIKES};
use crate::problem::{Problem, ProblemKind};
use crate::source::Source;
use crate::text::{
    byte_before, is_blank, is_space, line_end, most_items, offset_in, range_in, skip, starts_line,
    strip_prefix_in_any_case,
};

/// An enclosure is a pair of marks around quoted text: a strike, or one of these.
const QUOTATION: (&str, &str) = ("<blockquote", "</blockquote>");
const CODE: (&str, &str) = ("<pre", "</pre>");
const ENCLOSURES: usize = STRIKES.len() + 2;

#[derive(Default)]
pub struct Regions {
    /// Each position at which the style changes, with the style from there on.
    changes: Vec<(usize, RegionStyle)>,
    pub reasoning: Vec<Range<usize>>,
    /// Where a reasoning block starts that never closes.
    pub unclosed_reasoning: Option<usize>,
    /// Where a code sample starts that never closes.
    pub unclosed_code: Option<usize>,
    /// What each code fence holds, and a whole reply behind `> `. It is quoted, unless it is an answer and nothing
    /// else.
    lone_contents: Vec<Range<usize>>,
    /// Where the last stretch of prose with text in it starts.
    last_prose: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct RegionStyle {
    is_quoted: bool,
    fence_kind: FenceKind,
}

const PROSE: RegionStyle = RegionStyle { is_quoted: false, fence_kind: FenceKind::Prose };

impl Regions {
    /// With `quotes_unfenced_code`, indented code and `<pre>` count as quoted.
    pub fn of(text: &str, json_spans: &JsonSpans, quotes_unfenced_code: bool) -> Result<Self, Problem> {
        let mut scanner =
            RegionScanner { text, json_spans: &json_spans.0, quotes_unfenced_code, ..RegionScanner::default() };
        // Some CLIs print this mark before their reply.
        let reply = text.trim_ascii().strip_prefix("> ").map(str::trim_ascii_start);
        scanner.regions.lone_contents.extend(reply.map(|reply| range_in(text, reply)));
        let mut start = 0;
        while start < text.len() {
            let end = line_end(text, start);
            scanner.read_line(start, &text[start..end]);
            // Inside a code sample only a fence or a tag can change anything, so the lines before the next one are skipped.
            start = if scanner.fences.are_quoted() { scanner.next_mark.max(end + 1) } else { end + 1 };
            if scanner.regions.changes.len() + scanner.regions.reasoning.len() > 2 * most_items(text.len()) {
                return Err(ProblemKind::TooMany(most_items(text.len())).into());
            }
        }
        Ok(scanner.finish())
    }

    fn style(&self, at: usize) -> RegionStyle {
        self.changes[..self.changes.partition_point(|(from, _)| *from <= at)].last().map_or(PROSE, |(_, style)| *style)
    }

    pub fn fence_kind(&self, at: usize) -> FenceKind {
        self.style(at).fence_kind
    }

    pub fn source(&self, at: usize) -> Source {
        self.source_and_fence_kind(at).0
    }

    pub fn source_and_fence_kind(&self, at: usize) -> (Source, FenceKind) {
        let RegionStyle { is_quoted, fence_kind } = self.style(at);
        match find(&self.reasoning, at) {
            Some(block) if block.start <= at => (Source::Reasoning, fence_kind),
            _ => (if is_quoted { Source::Quoted } else { Source::Own }, fence_kind),
        }
    }

    /// Whether `at` is in a fence, and the agent's own prose follows that.
    pub fn is_fenced_before_prose(&self, at: usize) -> bool {
        at < self.last_prose && self.fence_kind(at) != FenceKind::Prose
    }

    /// Whether `span` is all that a code fence holds, or all of a reply behind `> `.
    pub fn is_lone_content(&self, span: &Range<usize>) -> bool {
        let first_within =
            self.lone_contents.get(self.lone_contents.partition_point(|content| content.start < span.start));
        first_within.is_some_and(|content| !content.is_empty() && content.end <= span.end)
    }

    /// Whether such content starts at `at`, whatever follows in it.
    pub fn starts_lone_content(&self, at: usize) -> bool {
        self.lone_contents.binary_search_by_key(&at, |content| content.start).is_ok()
    }

    /// The agent's own text, in as few pieces as can be.
    pub fn own(&self, length: usize) -> Vec<Range<usize>> {
        let (mut pieces, mut reasoning, mut start) = (Vec::new(), &self.reasoning[..], Some(0));
        let changes = self.changes.iter().map(|(at, style)| (*at, style.is_quoted));
        for (at, is_quoted) in changes.chain([(length, true)]) {
            if !is_quoted {
                start.get_or_insert(at);
            } else if let Some(mut from) = start.take() {
                reasoning = &reasoning[reasoning.iter().take_while(|block| block.end <= from).count()..];
                for block in reasoning.iter().take_while(|block| block.start < at) {
                    pieces.push(std::mem::replace(&mut from, block.end)..block.start);
                }
                pieces.push(from..at);
            }
        }
        pieces.retain(|piece| !piece.is_empty());
        pieces
    }
}

/// The first of `ranges` that ends after `at`.
fn find(ranges: &[Range<usize>], at: usize) -> Option<&Range<usize>> {
    ranges.get(ranges.partition_point(|range| range.end <= at))
}

#[derive(Default)]
struct RegionScanner<'a> {
    text: &'a str,
    /// Those that end after the position that the scan has reached.
    json_spans: &'a [(Range<usize>, SpanKind)],
    regions: Regions,
    fences: Fences,
    hunk: Hunk,
    code_spans: CodeSpans,
    /// Where the open reasoning tag is, and whether it starts a line. One in mid-sentence that never closes is only a
    /// mention.
    reasoning: Option<(usize, bool)>,
    /// A `</think>` in the open code fence. If the fence never closes, the model left it open while reasoning, so the
    /// tag counts.
    fenced_closer: Option<usize>,
    /// For each kind of enclosure, how far a search for its closing mark has failed. It is not repeated before there.
    unclosed_to: [usize; ENCLOSURES],
    enclosed_to: usize,
    was_quoted_line: bool,
    /// The next place where a fence, an enclosure or a tag may start. Most lines hold none, so one search serves many.
    next_mark: usize,
    next_bracketed_tag: usize,
    next_backtick_fence: usize,
    quotes_unfenced_code: bool,
    indented_code: IndentedCode<'a>,
}

impl<'a> RegionScanner<'a> {
    fn read_line(&mut self, start: usize, line: &'a str) {
        let may_be_code = self.quotes_unfenced_code && self.fences.fence_kind() == FenceKind::Prose;
        let is_code = may_be_code && self.indented_code.holds(line, self.text, self.json_spans);
        let is_quoted_line = !self.fences.are_quoted() && (self.hunk.holds(line) || is_quotation(line) || is_code);
        if start >= self.enclosed_to && std::mem::replace(&mut self.was_quoted_line, is_quoted_line) != is_quoted_line {
            self.change(start, is_quoted_line);
        }
        let (mut at, end) = (start.max(self.enclosed_to), start + line.len());
        while !is_quoted_line && at < end {
            if self.next_mark <= at {
                self.next_mark = self.find_mark(at);
            }
            at = if self.next_mark < end { self.read_mark(self.next_mark) } else { end };
        }
    }

    fn find_mark(&mut self, from: usize) -> usize {
        let bytes = self.text.as_bytes();
        if self.next_bracketed_tag <= from {
            self.next_bracketed_tag = reasoning::next_bracketed_tag(self.text, from);
        }
        // Inline code has many single backticks, so three are searched for at once.
        if self.next_backtick_fence <= from {
            self.next_backtick_fence = memmem::find(&bytes[from..], b"```").map_or(bytes.len(), |gap| from + gap);
        }
        let limit = self.next_bracketed_tag.min(self.next_backtick_fence);
        memchr::memchr2(b'~', b'<', &bytes[from..limit]).map_or(limit, |gap| from + gap)
    }

    /// Returns where the search for marks goes on.
    fn read_mark(&mut self, at: usize) -> usize {
        self.json_spans = &self.json_spans[self.json_spans.iter().take_while(|(span, _)| span.end <= at).count()..];
        let (mark, span) = (self.text.as_bytes()[at], self.json_spans.first().filter(|(span, _)| span.start <= at));
        let run_end = skip(self.text, at, |byte| byte == mark);
        match span {
            Some((span, SpanKind::Whole | SpanKind::Repaired)) => span.end,
            // A stray quote can make broken JSON run on over a real `</think>`, so tags are read there too.
            Some(_) if matches!(mark, b'<' | b'[') => self.read_tag(run_end - 1).unwrap_or(run_end),
            Some(_) => run_end,
            None if matches!(mark, b'<' | b'[') => {
                self.read_tag(run_end - 1).or_else(|| self.read_enclosure(run_end - 1)).unwrap_or(run_end)
            }
            None if run_end - at >= fence::SHORTEST => self.read_fence(at..run_end),
            None if mark == b'~' => self.read_enclosure(at).unwrap_or(run_end),
            None => run_end,
        }
    }

    fn change(&mut self, at: usize, is_quoted: bool) {
        let style =
            RegionStyle { is_quoted: is_quoted || self.fences.are_quoted(), fence_kind: self.fences.fence_kind() };
        if self.regions.changes.last().map_or(PROSE, |(_, last)| *last) != style {
            self.regions.changes.push((at, style));
        }
    }

    fn read_fence(&mut self, run: Range<usize>) -> usize {
        let (was_quoted, follows_json) =
            (self.fences.are_quoted(), matches!(byte_before(self.text, run.start), Some(b'}' | b']')));
        if let Some(content) = self.fences.note(self.text, run.clone(), follows_json) {
            self.regions.lone_contents.push(range_in(self.text, self.text[content].trim_ascii()));
        }
        if !self.fences.are_quoted() {
            (self.fenced_closer, self.regions.unclosed_code) = (None, None);
        } else if !was_quoted {
            self.regions.unclosed_code = Some(run.start);
        }
        self.change(if was_quoted { run.end } else { run.start }, false);
        run.end
    }

    /// A `~~` strike may go on to the end of its paragraph, and an HTML enclosure further.
    fn read_enclosure(&mut self, at: usize) -> Option<usize> {
        if self.fences.are_quoted() {
            return None;
        }
        let mut enclosures = STRIKES.into_iter().chain([QUOTATION, CODE]).enumerate();
        let (kind, (opener, closer), content) = enclosures
            .find_map(|(kind, marks)| Some((kind, marks, decoration::strip_opener(&self.text[at..], marks.0)?)))?;
        if at < self.unclosed_to[kind] {
            return None;
        }
        let (inside, bytes, is_markdown) = (offset_in(self.text, content), self.text.as_bytes(), opener == "~~");
        if bytes.get(inside).is_some_and(|&byte| is_markdown && is_space(byte))
            || self.code_spans.around(self.text, at).is_some()
        {
            return None;
        }
        let is_closer = |mark: usize| strip_prefix_in_any_case(&self.text[mark..], closer).is_some();
        let mut marks = memchr::memchr2_iter(closer.as_bytes()[0], b'\n', &bytes[inside..]).map(|gap| inside + gap);
        let stop = marks.find(|&mark| is_closer(mark) || (is_markdown && bytes[mark..].starts_with(b"\n\n")));
        let Some(end) = stop.filter(|&mark| is_closer(mark)).map(|mark| mark + closer.len()) else {
            self.unclosed_to[kind] = stop.unwrap_or(bytes.len());
            return None;
        };
        if (opener, closer) == CODE && (!self.quotes_unfenced_code || is_blank(&self.text[end..])) {
            // A `<pre>` inside this one would find the same closer, so it is not searched for again.
            self.unclosed_to[kind] = end;
            return None;
        }
        self.change(at, true);
        self.change(end, false);
        self.enclosed_to = end;
        Some(end)
    }

    fn read_tag(&mut self, at: usize) -> Option<usize> {
        let tag = reasoning::tag_at(self.text, at, &mut self.code_spans)?;
        if self.fences.are_quoted() {
            if tag.closes && !tag.is_channel() {
                self.fenced_closer = Some(tag.end);
            }
        } else if !tag.closes && !matches!(self.reasoning, Some((_, true))) {
            let follows_block = self.regions.reasoning.last().is_some_and(|block| block.end == at);
            let starts_block = tag.is_channel()
                || ((follows_block || starts_line(self.text, at)) && self.fences.fence_kind() == FenceKind::Prose);
            if starts_block || self.reasoning.is_none() {
                self.reasoning = Some((at, starts_block));
            }
        } else if tag.closes && (self.reasoning.is_some() || !tag.is_channel()) {
            self.close_reasoning(tag.end);
        }
        Some(tag.end)
    }

    /// With no opening tag, all that came before was reasoning.
    fn close_reasoning(&mut self, end: usize) {
        let start = self.reasoning.take().map_or(0, |(start, _)| start);
        while self.regions.reasoning.pop_if(|block| block.start >= start).is_some() {}
        self.regions.reasoning.push(start..end);
    }

    fn finish(mut self) -> Regions {
        if let Some(end) = self.fenced_closer {
            self.close_reasoning(end);
            self.regions.changes.retain(|(from, _)| *from < end);
            self.regions.changes.push((end, PROSE));
        }
        if let Some((start, true)) = self.reasoning {
            self.regions.unclosed_reasoning = Some(start);
            self.close_reasoning(self.text.len());
        }
        let mut end = self.text.len();
        let last_prose = self.regions.changes.iter().rev().find(|&&(start, style)| {
            let stretch = self.text.get(start..std::mem::replace(&mut end, start));
            style == PROSE && stretch.is_some_and(|stretch| !is_blank(stretch))
        });
        self.regions.last_prose = last_prose.map_or(0, |(start, _)| *start);
        self.regions
    }
}
