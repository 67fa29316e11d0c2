//! What a command made of one input, with all that its reports need.

use super::findings::Review;
use super::trace::Trace;
use crate::diff::Coverage;
use crate::envelope::Usage;
use crate::json::Field;
use crate::place::Place;
use crate::problem::{Cause, Cited, Problem, ProblemKind, Test};
use crate::token::Token;

#[derive(Default)]
pub struct Outcome {
    pub decision: Decision,
    /// The chosen object or array, or the chosen option.
    pub answer: Option<String>,
    /// For a warning: how many other objects stand in the answer's array, if none of them holds the decision field.
    pub passed_over: usize,
    /// The agent's own reason.
    pub agent_summary: Option<String>,
    pub outputs: Vec<(Field, Output)>,
    pub review: Review,
    pub trace: Trace,
    /// The envelope that was unwrapped.
    pub format: Option<&'static str>,
    pub coverage: Coverage,
    pub undecided_parts: usize,
    pub cached_parts: usize,
    /// None except in `ask`.
    pub usage: Option<Usage>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Output {
    Absent,
    TooLong,
    /// The parts that decide give different values.
    Differs,
    Text(String),
    /// Any value but a string.
    Json(String),
}

pub struct Decision {
    pub token: Token,
    pub reason: Reason,
    /// Which of several files it is about.
    pub input: Option<String>,
    /// How many files passed, and how many had to.
    pub quorum: Option<(usize, usize)>,
    pub not_allowed: Option<NotAllowed>,
    /// The end of each stream that the command of `ask` printed to, if it gave no answer.
    pub last_words: Vec<String>,
    /// With several files, the cause of each undecided one, as `--allow-insufficient` must allow them all.
    pub other_causes: Vec<Option<Cause>>,
}

/// Why naming its cause in `--allow-insufficient` does not cover a fallback.
#[derive(Clone, Copy)]
pub enum NotAllowed {
    /// The reply gives no answer, yet it may speak against the work.
    Objection,
    /// In `ask`, `no-input` is allowed for empty material.
    MuteAgent,
    /// The input is a result of `verdict`, and its cause may not be all that was wrong.
    EarlierResult,
}

pub enum Reason {
    /// The token is only the safe default.
    Problem(Problem),
    FailingVote(Cited),
    Blocking {
        at: Place,
        message: Option<String>,
        is_in_object: bool,
    },
    Judged {
        test: Test,
        holds: bool,
        at: Place,
        is_in_object: bool,
    },
    Forbidden(String),
    Answered(Cited, ChosenBecause),
    Found(Place, ChosenBecause),
    NothingBlocks,
}

/// Why this answer was chosen, for `--explain`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChosenBecause {
    WholeFailure,
    NothingVotes,
    Unanimous,
    PickedFirst,
    PickedLast,
    FirstArray,
}

impl Decision {
    pub fn new(token: Token, reason: Reason) -> Self {
        Self {
            token,
            reason,
            input: None,
            quorum: None,
            not_allowed: None,
            last_words: Vec::new(),
            other_causes: Vec::new(),
        }
    }

    pub fn failure(reason: Reason) -> Self {
        Self::new(Token::Fail, reason)
    }

    pub fn problem(&self) -> Option<&Problem> {
        if let Reason::Problem(problem) = &self.reason { Some(problem) } else { None }
    }

    pub fn cause(&self) -> Option<Cause> {
        self.problem().map(Problem::cause)
    }

    /// The cause that a list in `--allow-insufficient` must name. None if the agent said something that no list covers.
    pub fn allowable_cause(&self) -> Option<Cause> {
        self.cause().filter(|_| self.not_allowed.is_none())
    }

    /// Whether it is a fallback that a list in `--allow-insufficient` does not cover by naming its cause alone.
    pub fn is_more_than_its_cause(&self) -> bool {
        let cause = self.cause();
        cause.is_some() && (self.not_allowed.is_some() || self.other_causes.iter().any(|other| *other != cause))
    }

    /// A fallback is worse than an agent's own "inconclusive", so that `--strict` sees it.
    pub fn badness(&self) -> (Token, bool, bool) {
        (self.token, self.problem().is_some(), self.not_allowed.is_some())
    }
}

impl Default for Decision {
    fn default() -> Self {
        Problem::from(ProblemKind::Blank).into()
    }
}

impl From<Problem> for Decision {
    fn from(problem: Problem) -> Self {
        Self::new(Token::Insufficient, Reason::Problem(problem))
    }
}

impl From<Decision> for Outcome {
    fn from(decision: Decision) -> Self {
        Self { decision, ..Self::default() }
    }
}

impl From<Problem> for Outcome {
    fn from(problem: Problem) -> Self {
        Decision::from(problem).into()
    }
}

/// An outcome whose answer is still one of the sightings, so that a large one need not be copied.
pub struct TaskResult {
    pub outcome: Outcome,
    pub chosen: Option<usize>,
    pub fields: Fields,
}

/// Where the answer's other fields are to be found.
pub enum Fields {
    None,
    InObject(usize),
    InStatements,
}

impl<T: Into<Outcome>> From<T> for TaskResult {
    fn from(outcome: T) -> Self {
        Self { outcome: outcome.into(), chosen: None, fields: Fields::None }
    }
}
