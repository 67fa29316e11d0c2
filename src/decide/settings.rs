//! Everything that the caller chose.

use super::findings::Severities;
use crate::condition::{Condition, Subject, Term};
use crate::envelope::{Request, Wrapping};
use crate::json::{Field, Object};
use crate::lexicon::LIST_KEYS;
use crate::scan::{FindingSearch, ScanOptions};

/// Enough for a thousand characters, even if each is spelled as two escapes.
pub const SHOWN_BYTES: usize = 12 << 10;

#[derive(Clone)]
pub struct Settings {
    pub task: Task,
    pub wrapping: Wrapping,
    pub tool: Option<String>,
    pub scan: ScanOptions,
    pub pick: Option<Pick>,
    pub at_end: bool,
    pub required_text: Vec<String>,
    pub forbidden_text: Vec<String>,
    pub keep: Keep,
}

#[derive(Clone)]
pub enum Task {
    /// `is_field_named` is false if the decision field is only the default.
    Object {
        is_field_named: bool,
    },
    Array,
    Choose,
    Findings(Severities),
    Gate(Gate),
}

#[derive(Clone, Default)]
pub struct Gate {
    pub severities: Severities,
    pub pass_if: Option<Condition>,
    pub requirements: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    First,
    Last,
}

/// What the outputs and reports will need, beyond the decision. None of it changes the decision.
#[derive(Clone, Default)]
pub struct Keep {
    pub answer: bool,
    pub outputs: Vec<Field>,
    pub trace: bool,
    /// How many findings of each severity; the rest are only counted.
    pub findings: usize,
    /// Whether a reply with no answer objects, which `--allow-insufficient=no-json` must know.
    pub objection: bool,
}

impl Settings {
    pub fn new(task: Task, options: ScanOptions) -> Self {
        // `extract-json` is often wanted for the envelope's own keys.
        let wrapping = if matches!(task, Task::Object { .. } | Task::Array) { Wrapping::Text } else { Wrapping::Auto };
        Self {
            task,
            wrapping,
            tool: None,
            scan: options,
            pick: None,
            at_end: false,
            required_text: Vec::new(),
            forbidden_text: Vec::new(),
            keep: Keep::default(),
        }
    }

    /// How the input is to be unwrapped.
    pub fn request(&self) -> Request<'_> {
        let options = &self.scan;
        let mut others = options.judged.clone();
        if options.findings != FindingSearch::Ignored {
            others.extend(LIST_KEYS.iter().copied().chain(["severity", "blockers"]).map(Field::new));
        }
        let (field, keeps_messages) = (options.field.clone(), options.nonce.is_some());
        Request { wrapping: self.wrapping, tool: self.tool.as_deref(), field, others, keeps_messages }
    }

    /// Whether a condition has `count`.
    pub fn counts(&self) -> bool {
        let Task::Gate(gate) = &self.task else { return false };
        gate.conditions().flat_map(Condition::comparisons).any(|(term, _)| matches!(term, Term::Count(..)))
    }

    /// How conditions are to read `object`.
    pub fn subject<'a>(&self, object: &'a Object<'a>) -> Subject<'a> {
        if self.scan.nonce.is_some() { Subject::Form(object) } else { Subject::Object(object) }
    }
}

impl Gate {
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.pass_if.iter().chain(&self.requirements)
    }
}

impl Keep {
    /// How much of each of a finding's texts. Only a report that lists every finding shows them whole.
    pub fn text_bytes(&self) -> usize {
        if self.findings == usize::MAX { usize::MAX } else { SHOWN_BYTES }
    }
}
