//! What the scan reports, in the order of the text.

use std::rc::Rc;

use super::Vote;
use crate::fallback::{Cause, Fallback};
use crate::json::{Problem, Value};
use crate::text::{Excerpt, Place, SAVE_AS_UTF8};

pub trait Observer {
    fn see(&mut self, event: Event);

    /// Takes a candidate as a record of an agent's envelope, so that it is neither an object nor text.
    fn claims(&mut self, _found: &Found) -> bool {
        false
    }

    /// Whether records may follow, so that a damaged span must not swallow the next line's.
    fn expects_records(&self) -> bool {
        false
    }
}

pub enum Event<'a> {
    Object(Found<'a>),
    /// A vote from outside any candidate.
    Vote(Vote),
    Damage(Damage),
    /// A piece of a findings result outside any candidate.
    Clue(Clue<'a>, Place),
    /// What was seen from this offset on was reasoning: it still votes, but cannot be the answer.
    Retract {
        from: usize,
        tag: Place,
    },
    /// The input opened with a reasoning block, which was not read.
    Skipped(Place),
    Hint(Hint),
    Text {
        offset: usize,
        bytes: &'a [u8],
        standing: Standing,
    },
}

/// How far an object or a piece of text is trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Candidate,
    /// Whole, but inside damage: it can be a failure and nothing else.
    InDamage,
    /// Beside an agent's answer rather than in it: it can count against, never for.
    Outside,
}

/// Reference order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    JsonFence,
    OtherFence,
    Prose,
    InDamage,
}

#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub object: Value<'a>,
    pub place: Place,
    pub standing: Standing,
    pub rank: Rank,
    pub repaired: bool,
    /// Only white space and a closing fence follow its span. Worked out only under `Rules::at_end`.
    pub at_end: bool,
    pub opens_input: bool,
    /// Its span starts a line, or follows a record directly.
    pub starts_line: bool,
    pub(super) buffer: &'a Rc<Vec<u8>>,
}

impl Found<'_> {
    /// Keeps `part`, a slice of this object.
    pub fn keep(&self, part: &[u8]) -> Excerpt {
        Excerpt::of(self.buffer, part)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DamageKind {
    /// Still open at the end of the text.
    Cut,
    UnclosedReasoning,
    UnclosedTag,
    Broken(Problem),
    /// `--repair` would mend it.
    Mendable,
    Repaired,
}

#[derive(Clone, Copy)]
pub struct Damage {
    pub kind: DamageKind,
    pub place: Place,
    /// Where it first stops being JSON.
    pub fault: Place,
    pub holds_vote: bool,
    /// It starts a line with `{"`, as a record would.
    pub like_record: bool,
    pub outside: bool,
}

impl Damage {
    pub fn cut(kind: DamageKind, place: Place) -> Self {
        Self { kind, place, fault: place, holds_vote: false, like_record: false, outside: false }
    }

    pub fn is_cut(&self) -> bool {
        matches!(self.kind, DamageKind::Cut | DamageKind::UnclosedReasoning | DamageKind::UnclosedTag)
    }

    /// Of several damaged spans, the heaviest is the one to report.
    pub fn weight(&self) -> (bool, bool) {
        (self.holds_vote, self.kind == DamageKind::Mendable)
    }

    pub fn summary(&self) -> String {
        match self.kind {
            DamageKind::Cut => "object never closes".to_owned(),
            DamageKind::UnclosedReasoning => "reasoning block never closes".to_owned(),
            DamageKind::UnclosedTag => "tag never closes".to_owned(),
            DamageKind::Broken(problem) => format!("object {}", problem.description()),
            DamageKind::Mendable | DamageKind::Repaired => "object is not valid JSON, but can be repaired".to_owned(),
        }
    }

    pub fn fallback(&self) -> Fallback {
        let Self { place, fault, .. } = self;
        let never_closes = |what: &str| Cause::Truncated.because(format!("the {what} at {place} never closes"));
        let broken = |problem: Problem| {
            Cause::Malformed.because(format!("the object at {place} {} at {fault}", problem.description()))
        };
        match self.kind {
            DamageKind::Cut => never_closes("object"),
            DamageKind::UnclosedReasoning => never_closes("reasoning block"),
            DamageKind::UnclosedTag => never_closes("tag"),
            DamageKind::Broken(problem) => broken(problem),
            DamageKind::Mendable => broken(Problem::Syntax).remedy(Hint::Repair.remedy()),
            DamageKind::Repaired => broken(Problem::Syntax),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Clue<'a> {
    List,
    Severity(&'a str),
}

/// Something that would have helped. A later variant is the likelier remedy.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    Encoding,
    Repair,
    Tag(String),
    OtherLine(String),
    Line(String),
    From(&'static str),
}

impl Hint {
    pub fn remedy(&self) -> String {
        match self {
            Self::Encoding => SAVE_AS_UTF8.to_owned(),
            Self::Repair => "add --repair to mend it".to_owned(),
            Self::Tag(name) => format!("add --tag {name} to read its <{name}> tag"),
            Self::Line(key) | Self::OtherLine(key) => {
                let quote = if key.contains(' ') { "'" } else { "" };
                format!("add --line {quote}{key}{quote} to read its `{key}:` line")
            }
            Self::From(format) => format!("add --from {format} to unwrap its records"),
        }
    }

    /// Gives `fallback` the remedy of `hint`, unless it has its own or nothing could have helped.
    pub fn apply(hint: Option<&Self>, fallback: Fallback) -> Fallback {
        match hint {
            Some(hint) if fallback.remedy.is_none() && fallback.cause != Cause::Truncated => {
                fallback.remedy(hint.remedy())
            }
            _ => fallback,
        }
    }

    /// Keeps the likelier of this and `best`.
    pub fn offer(self, best: &mut Option<Self>) {
        *best = best.take().max(Some(self));
    }
}
