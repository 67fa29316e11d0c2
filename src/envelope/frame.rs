//! Finds the objects that may be records: one after another, in an array, or as server-sent events.

use std::ops::Range;

use crate::json::lenient::{self, Stop};
use crate::json::{Checker, JsonErrorKind, Object, Prober};
use crate::place::Place;
use crate::problem::{Opening, Problem, ProblemKind};
use crate::text::{byte_at, head, is_indent, is_name_byte, is_space, lines, skip, skip_back};

const DATA: &str = "data:";
const OPENING_REACH: usize = 64 << 10;
const DONE: &str = "[DONE]";

pub struct Frame<'a> {
    pub span: Range<usize>,
    pub content: Content<'a>,
    pub starts_line: bool,
    /// It follows `data:`.
    pub is_event: bool,
}

pub enum Content<'a> {
    Object(Object<'a>),
    /// The line that closes a stream of events.
    Done,
    /// It opens as a record does. `error` is none if it is cut.
    Damage {
        error: Option<(JsonErrorKind, usize)>,
    },
}

pub struct Frames<'a> {
    text: &'a str,
    at: usize,
    /// The end of the last frame that started a line. The next may follow it directly.
    line_start: usize,
    /// The end of the whole array that `at` is in.
    array_end: usize,
    prober: Prober,
}

impl<'a> Frames<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, line_start: 0, array_end: 0, prober: Prober::default() }
    }

    /// Whether the bracket at `start` starts a line, and whether it does so as an event.
    fn margin_of(&self, start: usize) -> (bool, bool) {
        let before = &self.text[..skip_back(self.text, start, is_indent)];
        let margin = before.strip_suffix(DATA).unwrap_or(before);
        let starts_line = margin.len() == self.line_start || margin.ends_with('\n');
        (starts_line, starts_line && margin.len() < before.len())
    }

    fn next_item(&mut self) -> Option<Frame<'a>> {
        loop {
            let start = skip(self.text, self.at, |byte| is_space(byte) || byte == b',');
            let mut checker = Checker::default();
            let Ok(end) = checker.check(self.text, start) else {
                (self.at, self.line_start) = (self.array_end, self.array_end);
                return None;
            };
            self.at = end;
            if byte_at(self.text, start) == Some(b'{') {
                let content = Content::Object(Object::checked(self.text[start..end].into(), &mut checker));
                return Some(Frame { span: start..end, content, starts_line: true, is_event: false });
            }
        }
    }

    fn read_line_start(&mut self, start: usize, is_event: bool) -> Option<Content<'a>> {
        if is_event && self.text[start..].starts_with(DONE) {
            self.at = start + DONE.len();
            return Some(Content::Done);
        }
        let is_array = byte_at(self.text, start) == Some(b'[');
        let brace = if is_array { skip(self.text, start + 1, is_space) } else { start };
        if byte_at(self.text, brace) != Some(b'{') {
            return None;
        }
        match self.prober.check(self.text, start) {
            Ok(end) if is_array => self.array_end = end,
            Ok(end) => {
                self.at = end;
                return Some(Content::Object(Object::checked(self.text[start..end].into(), &mut self.prober.checker)));
            }
            Err(error) if byte_at(self.text, skip(self.text, brace + 1, is_space)) == Some(b'"') => {
                let stop;
                (self.at, stop) =
                    lenient::extent(self.text, start, |line| line.starts_with('{') || line.starts_with(DATA));
                let is_cut = error.kind == JsonErrorKind::Cut || stop.is_some_and(|stop| stop != Stop::BrokenOff);
                let kind = if error.at >= self.at { JsonErrorKind::Cut } else { error.kind };
                return Some(Content::Damage { error: (!is_cut).then_some((kind, error.at.min(self.at))) });
            }
            Err(_) => {}
        }
        None
    }
}

impl<'a> Iterator for Frames<'a> {
    type Item = Frame<'a>;

    fn next(&mut self) -> Option<Frame<'a>> {
        loop {
            if let Some(item) = (self.at < self.array_end).then(|| self.next_item()).flatten() {
                return Some(item);
            }
            let start = self.at + memchr::memchr2(b'{', b'[', &self.text.as_bytes()[self.at..])?;
            self.at = start + 1;
            let (starts_line, is_event) = self.margin_of(start);
            let content = if starts_line {
                self.read_line_start(start, is_event)
            } else if byte_at(self.text, start) == Some(b'{') {
                let object = self.prober.filled_object(self.text, start);
                object.inspect(|object| self.at = start + object.json.len()).map(Content::Object)
            } else {
                None
            };
            if let Some(content) = content {
                self.line_start = if starts_line { self.at } else { self.line_start };
                return Some(Frame { span: start..self.at, content, starts_line, is_event });
            }
        }
    }
}

pub fn damage(text: &str, start: usize, error: Option<(JsonErrorKind, usize)>) -> Problem {
    let kind = error
        .map_or(ProblemKind::Unclosed(Opening::Object), |(kind, at)| ProblemKind::Broken(kind, Place::of(text, at)));
    kind.at(Place::of(text, start))
}

/// Whether the text between two records is only their framing.
pub fn is_framing(gap: &str) -> bool {
    lines(gap).all(|(_, line)| is_framing_line(line))
}

/// Whether anything but framing, or an event stream's comments, comes before the first bracket.
pub fn opens_with_prose(text: &str) -> bool {
    let first = lines(head(text, OPENING_REACH))
        .map(|(_, line)| line)
        .find(|line| !is_framing_line(line) && !line.starts_with(':'))
        .unwrap_or_default();
    !first.strip_prefix(DATA).unwrap_or(first).trim_ascii_start().starts_with(['{', '['])
}

fn is_framing_line(line: &str) -> bool {
    let is_name = |name: &str| name.trim_ascii().bytes().all(|byte| is_name_byte(byte) || byte == b'.');
    match ["event:", "id:", "retry:", DATA].iter().find_map(|field| line.strip_prefix(field)) {
        Some(name) => is_name(name),
        None => line.bytes().all(|byte| is_space(byte) || matches!(byte, b'[' | b']' | b',')),
    }
}
