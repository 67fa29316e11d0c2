//! What an input holds once its envelope, if it has one, is taken off.

use std::borrow::Cow;
use std::ops::Range;

use super::transcript::Message;
use crate::json::Object;
use crate::place::Place;
use crate::problem::Problem;
use crate::source::Source;

#[derive(Default)]
pub struct Answer<'a> {
    /// In the order of their replies; then the text outside the records.
    pub parts: Vec<Part<'a>>,
    /// Why a run has no answer. A failure from anywhere else still stands.
    pub fault: Option<Problem>,
    pub format: Option<&'static str>,
    /// An API's error that opens plain text. It is the fault if nothing follows it.
    pub error_body: Option<Problem>,
    /// The object that opens plain text. It was checked to see whether it is a record, and need not be again.
    pub opening: Option<Object<'a>>,
    /// Plain text that opens with cut JSON may be an envelope that lost the keys by which it is known.
    pub opening_cut: Option<Problem>,
    /// What the agent said when it first meant to stop, as before a Stop hook sent it back. A failure here stands unless
    /// an answer follows.
    pub earlier: Vec<Part<'a>>,
    /// Each of the agent's messages, even in a run that went wrong. Empty unless the request asks for them.
    pub messages: Vec<Message<'a>>,
}

/// One text. Each is scanned by itself, and all count together.
pub struct Part<'a> {
    whole: Cow<'a, str>,
    range: Range<usize>,
    is_unwrapped: bool,
    pub source: Source,
    /// Which of several runs or replies it belongs to.
    pub reply: usize,
}

impl<'a> Part<'a> {
    pub fn of_input(input: &'a str, range: Range<usize>, source: Source) -> Self {
        let reply = if source == Source::Own { 0 } else { usize::MAX };
        Self { whole: input.into(), range, is_unwrapped: false, source, reply }
    }

    pub fn unwrapped(text: Cow<'a, str>, source: Source, reply: usize) -> Self {
        Self { range: 0..text.len(), whole: text, is_unwrapped: true, source, reply }
    }

    pub fn text(&self) -> &str {
        &self.whole[self.range.clone()]
    }

    /// Whether it is a message that a later one took the place of as the answer.
    pub fn is_earlier_message(&self) -> bool {
        self.is_unwrapped && self.source == Source::Outside
    }

    pub fn is_between_records(&self) -> bool {
        !self.is_unwrapped && self.source == Source::Outside
    }

    /// Whether a record follows it. JSON that is still open there is damaged, but the input was not cut.
    pub fn ends_at_record(&self) -> bool {
        self.range.end < self.whole.len()
    }

    pub fn place(&self, offset: usize) -> Place {
        Place { in_answer: self.is_unwrapped, ..Place::of(&self.whole, self.range.start + offset) }
    }
}
