//! Hands each record to its format, and keeps the text between the records.

use std::ops::Range;

use super::answer::{Answer, Part};
use super::format::Format;
use super::frame::{self, Content, Frame, Frames};
use super::node::Record;
use super::run::Run;
use super::table::{self, Wrapping};
use super::transcript::Transcript;
use crate::json::{Field, Object};
use crate::place::Place;
use crate::problem::{Cause, Problem, ProblemKind};
use crate::source::Source;
use crate::text::{is_blank, most_items};

pub struct Request<'a> {
    pub wrapping: Wrapping,
    pub tool: Option<&'a str>,
    /// The decision field, and the others that decide. A record that holds one still votes, so no failure can hide as one.
    pub field: Field,
    pub others: Vec<Field>,
    pub keeps_messages: bool,
}

impl<'a> Request<'a> {
    /// For a caller that only wants the text.
    pub fn plain(wrapping: Wrapping, tool: Option<&'a str>) -> Self {
        Self { wrapping, tool, field: Field::verdict(), others: Vec::new(), keeps_messages: false }
    }
}

/// Fails only if the input holds too much.
pub fn unwrap<'a>(text: &'a str, request: &Request<'a>) -> Result<Answer<'a>, Problem> {
    let mut unwrapper =
        Unwrapper { text, request, run: Run::default(), format: None, fault: None, outside: Vec::new(), read_to: 0 };
    unwrapper.run.tool = request.tool;
    unwrapper.run.transcript = request.keeps_messages.then(Transcript::default);
    let is_auto = request.wrapping == Wrapping::Auto;
    if request.wrapping.rules_out_records(text) {
        return Ok(unwrapper.plain(None));
    }
    let mut has_named_record = false;
    // A text takes about three times the memory of the statement in it.
    let most_texts = most_items(text.len()) / 3;
    for frame in Frames::new(text) {
        if is_auto && unwrapper.format.is_none() && !unwrapper.may_open(&frame) {
            return Ok(unwrapper.plain(Some(frame)));
        }
        unwrapper.read(frame);
        has_named_record |= unwrapper.format.is_some_and(|format| request.wrapping == Wrapping::Named(format.name));
        if unwrapper.run.texts() + unwrapper.outside.len() > most_texts {
            return Err(ProblemKind::TooMany(most_texts).into());
        }
    }
    Ok(if is_auto && unwrapper.format.is_none() { unwrapper.plain(None) } else { unwrapper.finish(has_named_record) })
}

struct Unwrapper<'a, 'r> {
    text: &'a str,
    request: &'r Request<'a>,
    run: Run<'a>,
    /// That of the last record.
    format: Option<&'static Format>,
    /// A record that could not be read.
    fault: Option<Problem>,
    outside: Vec<Range<usize>>,
    /// The end of the last record.
    read_to: usize,
}

impl<'a> Unwrapper<'a, '_> {
    /// Under `auto`, only an API's error may come before the first record.
    fn may_open(&self, frame: &Frame) -> bool {
        let Content::Object(object) = &frame.content else { return false };
        let is_first = frame.is_event || frame::is_framing(&self.text[..frame.span.start]);
        let is_error = || Record::new(&object.json, object, false).root().error_body().is_some();
        let is_placed = frame.starts_line && (self.run.answer.fault.is_some() || is_first);
        is_placed && (table::format_of(object, &self.request.field).is_some() || (is_error() && self.run.is_unread()))
    }

    fn plain(self, first: Option<Frame<'a>>) -> Answer<'a> {
        let source = if self.request.tool.is_some() { Source::Outside } else { Source::Own };
        let (opening, opening_cut) = match first.map(|frame| (frame.span.start, frame.content)) {
            Some((start, Content::Object(object))) if is_blank(&self.text[..start]) => (Some(object), None),
            Some((start, Content::Damage { error: None })) => (None, Some(frame::damage(self.text, start, None))),
            _ => (None, None),
        };
        Answer {
            parts: vec![Part::of_input(self.text, 0..self.text.len(), source)],
            fault: self.request.tool.map(|tool| ProblemKind::NoSuchCall(tool.to_owned()).into()),
            error_body: self.run.answer.fault,
            opening,
            opening_cut,
            ..Answer::default()
        }
    }

    fn read(&mut self, Frame { span, content, starts_line, is_event }: Frame<'a>) {
        let text = self.text;
        match content {
            Content::Object(object) if starts_line => self.read_object(&object, span, is_event),
            Content::Object(object)
                if self.fault.is_none() && table::format_of(&object, &self.request.field).is_some() =>
            {
                self.fault = Some(ProblemKind::RecordRunInto.at(Place::of(text, span.start)));
            }
            Content::Done => {
                self.run.close_stream();
                self.take_out(span);
            }
            // It may have held a later turn or a piece of the answer. Only a log line before the first record is harmless.
            Content::Damage { error }
                if self.format.is_some() || error.is_none() || text[span.clone()].starts_with('[') =>
            {
                self.fault.get_or_insert_with(|| frame::damage(text, span.start, error));
            }
            _ => {}
        }
    }

    fn read_object(&mut self, object: &Object, span: Range<usize>, is_event: bool) {
        let (text, record) = (self.text, Record::new(&self.text[span.clone()], object, is_event));
        let current = self.format.filter(|format| (format.recognises)(record.root()));
        let own_format = current.or_else(|| table::recognise(record.root()));
        if let (Some(format), None) = (own_format, current) {
            self.run.close();
            (self.format, self.run.format) = (own_format, format.name);
            self.run.answer.format.get_or_insert(format.name);
        }
        if own_format.is_none() && self.run.follows_reply() && record.root().is_empty_reply() {
            self.run.begin();
            self.run.check_error(record.root());
            self.run.end();
            self.run.close();
        } else if let Some(format) = self.format
            && (own_format.is_some() || self.run.is_open())
        {
            (format.read)(record.root(), &mut self.run);
        } else if let Some(reason) = record.root().error_body() {
            self.run.fail(&reason);
            self.run.close();
        }
        if record.is_ambiguous.get() {
            self.fault.get_or_insert_with(|| ProblemKind::AmbiguousRecord.at(Place::of(text, span.start)));
        }
        let mut fields = self.request.others.iter().chain([&self.request.field]);
        if own_format.is_some_and(|format| !fields.any(|field| format.gives(field, object))) {
            self.take_out(span);
        }
    }

    fn take_out(&mut self, record: Range<usize>) {
        let gap = self.read_to..record.start;
        if !frame::is_framing(&self.text[gap.clone()]) {
            self.outside.push(gap);
        }
        self.read_to = record.end;
    }

    fn finish(mut self, has_named_record: bool) -> Answer<'a> {
        self.take_out(self.text.len()..self.text.len());
        let is_unread = self.run.is_unread();
        self.run.close();
        let mut answer = Answer { messages: self.run.transcript.unwrap_or_default().messages, ..self.run.answer };
        let mut run_fault = answer.fault.take();
        match (self.request.wrapping, self.format) {
            (Wrapping::Named(name), format) if !has_named_record => {
                answer.format = Some(name);
                run_fault = run_fault.or(self.fault.take()).filter(|_| format.is_none());
                run_fault.get_or_insert_with(|| ProblemKind::NoRecord(name).into());
            }
            (_, Some(format)) if is_unread => run_fault = Some(ProblemKind::RecordsEndEarly(format.name).into()),
            _ => {}
        }
        answer.fault = match (run_fault, self.fault) {
            // The record that could not be read may be the very ending that is missing.
            (Some(run), Some(record)) if run.cause() != Cause::NoInput => Some(ProblemKind::Both(run, record).into()),
            (run, record) => record.or(run),
        };
        answer.parts.extend(self.outside.into_iter().map(|gap| Part::of_input(self.text, gap, Source::Outside)));
        answer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(text: &str) -> (Vec<(String, Source)>, Option<Cause>) {
        let answer = unwrap(text, &Request::plain(Wrapping::Auto, None)).unwrap();
        let parts = answer.parts.iter().map(|part| (part.text().trim().to_owned(), part.source));
        (parts.collect(), answer.fault.map(|fault| fault.cause()))
    }

    #[test]
    fn pieces_are_joined_and_the_text_between_records_is_kept() {
        let piece = |text: &str, done: bool| format!(r#"{{"model":"m","response":"{text}","done":{done}}}"#);
        let stream = [piece("a\\ud83d", false), "log".to_owned(), piece("\\ude00", true)].join("\n");
        assert_eq!(parts(&stream), (vec![("a😀".into(), Source::Own), ("log".into(), Source::Outside)], None));
        assert_eq!(parts(&piece("a", false)), (vec![], Some(Cause::Truncated)));
    }

    #[test]
    fn plain_text_is_one_part() {
        for text in ["Done.", r#"{"a":1} and more"#, "data: [1]"] {
            assert_eq!(parts(text), (vec![(text.into(), Source::Own)], None));
        }
    }
}
