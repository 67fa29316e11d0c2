//! Stands between the scan and its observer: takes the records out, then scans the answer that they held.

use super::node::Record;
use super::run::agent_error;
use super::{FORMATS, Format, Node, Run, Wrapping};
use crate::extract::{self, Damage, Event, Found, Hint, Observer, Rules, Source, Standing, Vote, list_name};
use crate::fallback::{Cause, Fallback};
use crate::json::{Kind, Str};
use crate::text::{Input, Place, Window};

/// How many objects of plain text are tried as records, only to suggest `--from`.
const TRIED_FOR_HINT: usize = 4;

#[derive(Default)]
pub struct Unwrapped {
    pub format: Option<&'static str>,
    /// Why the run has no answer. A failure from outside its records still stands.
    pub fault: Option<Fallback>,
}

/// Shows `observer` the agent's answer, and the text around its records. Fails if the input itself cannot be used.
pub fn read(
    input: Input,
    wrapping: Wrapping,
    rules: &Rules,
    observer: &mut dyn Observer,
) -> Result<Unwrapped, Fallback> {
    let mut unwrapper = Unwrapper { observer, rules, wrapping, run: None, fault: None, error_body: None, objects: 0 };
    let mut offset = Window::read(input, |window| {
        if extract::scan(window, rules, &mut unwrapper) { Ok(window.end()) } else { Err(Fallback::blank_input()) }
    })?;
    let Unwrapper { wrapping, run, fault, error_body, .. } = unwrapper;
    let Wrapping::Named(format) = wrapping else { return Ok(Unwrapped { format: None, fault: error_body }) };
    let no_record = || {
        Cause::Malformed
            .because(format!("the input holds no {} record", format.name))
            .remedy("check --from, and that the agent writes JSON")
    };
    let parts = run.ok_or_else(|| error_body.unwrap_or_else(no_record)).and_then(|run| run.finish(format.name));
    let no_answer = |fault| Ok(Unwrapped { format: Some(format.name), fault: Some(fault) });
    let parts = match (parts, fault) {
        // The record that could not be read may be the very ending that is missing.
        (Err(ending), Some(record)) => {
            return no_answer(Fallback { detail: format!("{}, and {}", ending.detail, record.detail), ..ending });
        }
        (Err(fault), None) | (Ok(_), Some(fault)) => return no_answer(fault),
        (Ok(parts), None) => parts,
    };
    let mut has_answer = false;
    for part in parts {
        let is_aside = part.is_aside;
        let mut window = Window::over(part.into_text(), Place::start_of_answer(offset));
        if is_aside {
            extract::scan(&mut window, rules, &mut Aside(observer));
        } else {
            has_answer |= extract::scan(&mut window, rules, observer);
        }
        offset = window.end() + 1;
    }
    let fault = (!has_answer).then(|| Cause::NoInput.because("the agent's final answer is empty"));
    Ok(Unwrapped { format: Some(format.name), fault })
}

struct Unwrapper<'u> {
    observer: &'u mut dyn Observer,
    rules: &'u Rules,
    /// `Auto` becomes `Named` if the input opens with a record.
    wrapping: Wrapping,
    /// None until the first record.
    run: Option<Run>,
    /// A record that could not be read.
    fault: Option<Fallback>,
    /// An API's error in place of a run.
    error_body: Option<Fallback>,
    objects: usize,
}

impl Observer for Unwrapper<'_> {
    fn claims(&mut self, found: &Found) -> bool {
        self.objects += 1;
        if found.object.is_wide() {
            return false;
        }
        let record = Record::new(found);
        match self.wrapping {
            Wrapping::Named(format) => self.read_record(format, &record, found),
            Wrapping::Auto if found.opens_input && !self.decides(found, &[]) => match recognise(record.root()) {
                Some(format) => {
                    self.wrapping = Wrapping::Named(format);
                    self.read_record(format, &record, found)
                }
                None => {
                    self.error_body = error_body(record.root());
                    false
                }
            },
            Wrapping::Auto | Wrapping::Text => {
                let may_be_record = found.starts_line && self.objects <= TRIED_FOR_HINT;
                if let Some(format) = may_be_record.then(|| recognise(record.root())).flatten() {
                    self.observer.see(Event::Hint(Hint::From(format.name)));
                }
                false
            }
        }
    }

    fn expects_records(&self) -> bool {
        matches!(self.wrapping, Wrapping::Named(_))
    }

    fn see(&mut self, event: Event) {
        if !self.expects_records() {
            // With an answer after it, an error body was only quoted.
            if matches!(&event, Event::Vote(_) | Event::Object(Found { opens_input: false, .. })) {
                self.error_body = None;
            }
            return self.observer.see(event);
        }
        match &event {
            // It may have held a later turn, or a piece of the answer.
            Event::Damage(damage) if damage.like_record && self.run.is_some() => {
                self.fault.get_or_insert_with(|| Fallback { remedy: None, ..damage.fallback() });
            }
            // Output that was cut within its first record is still this format's.
            Event::Damage(damage) if damage.is_cut() && self.run.is_none() => {
                self.error_body.get_or_insert_with(|| damage.fallback());
            }
            _ => {}
        }
        Aside(self.observer).see(event);
    }
}

impl Unwrapper<'_> {
    fn read_record(&mut self, format: &Format, record: &Record, found: &Found) -> bool {
        let is_record = (format.recognises)(record.root());
        if !found.starts_line {
            if is_record && self.run.is_some() {
                let detail = || format!("other output runs into the record at {}", found.place);
                self.fault.get_or_insert_with(|| {
                    Cause::Malformed.because(detail()).remedy("keep standard error out of the pipe")
                });
            }
            return false;
        }
        if is_record {
            self.run.get_or_insert_default();
        }
        match &mut self.run {
            Some(run) => (format.read)(record.root(), run),
            None => self.error_body = error_body(record.root()).or(self.error_body.take()),
        }
        if record.is_ambiguous.get() {
            let detail = || format!("the record at {} has one key twice, with different values", found.place);
            self.fault.get_or_insert_with(|| Cause::Conflict.because(detail()));
        }
        // Dressing a failure as a record must not silence it.
        is_record && !self.decides(found, format.own_keys)
    }

    /// Whether the object has a decision field or findings, other than under `own_keys`.
    fn decides(&self, found: &Found, own_keys: &[&str]) -> bool {
        let mut decides = self.rules.reads_findings && found.object.members().any(|(key, _)| list_name(key).is_some());
        let field = self
            .rules
            .field
            .as_ref()
            .filter(|field| !own_keys.iter().any(|key| key.eq_ignore_ascii_case(field.name())));
        if let Some(field) = field {
            field.visit(found.object, Str::is_in_any_case, &mut |_| decides = true);
        }
        decides
    }
}

fn recognise(record: Node) -> Option<&'static Format> {
    FORMATS.iter().find(|format| (format.recognises)(record))
}

/// What every API, and Codex, writes when a request fails outright.
fn error_body(record: Node) -> Option<Fallback> {
    let error = record.get("error");
    let is_alone = record.keys() == 1 && error.has_text();
    if is_alone || error.get("message").is(Kind::String) {
        Some(agent_error(&error.reason()))
    } else {
        (record.get("type").text() == "error").then(|| agent_error(&record.reason()))
    }
}

/// Passes events on as from beside the answer: they can count against it, never for it.
struct Aside<'a>(&'a mut dyn Observer);

impl Observer for Aside<'_> {
    fn see(&mut self, event: Event) {
        self.0.see(match event {
            Event::Object(mut found) if found.standing == Standing::Candidate => {
                found.standing = Standing::Outside;
                Event::Object(found)
            }
            Event::Vote(vote) => {
                let source = if vote.source.can_answer() { Source::Mention } else { vote.source };
                Event::Vote(Vote { source, outside: true, ..vote })
            }
            Event::Damage(damage) => Event::Damage(Damage { outside: true, ..damage }),
            Event::Text { offset, bytes, .. } => Event::Text { offset, bytes, standing: Standing::Outside },
            Event::Hint(_) | Event::Retract { .. } => return,
            other => other,
        });
    }
}
