//! Why input gave no usable answer. Bad input is plain data here; `report` puts it into words.
//!
//! To add a cause:
//! 1. Add it to `Cause`, with a `ProblemKind` that has it.
//! 2. Follow the compiler's errors. They ask for its name and its words, and whether a retry may follow.
//! 3. Add a row to the causes in `docs/reference.md`, and regenerate the completions.

use std::collections::TryReserveError;

use crate::json::{Field, JsonErrorKind, Type};
use crate::place::Place;
use crate::text::head;

/// More of the input than any message shows.
const SAMPLE: usize = 2048;

/// The fixed list of causes. Scripts match on their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Cause {
    NoInput,
    Unreadable,
    TooLarge,
    NoJson,
    Malformed,
    Truncated,
    Conflict,
    NoField,
    UnknownWord,
    Invalid,
    Unmet,
    AgentError,
    Timeout,
    Unseen,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub kind: Box<ProblemKind>,
    pub at: Option<Place>,
    /// What was tried and would have given an answer.
    pub remedy: Option<Remedy>,
}

#[derive(Clone, Debug)]
pub enum ProblemKind {
    // The input.
    Blank,
    Terminal,
    CannotOpen {
        path: String,
        error: String,
    },
    CannotRead(String),
    TooLong(u64),
    TooMany(usize),
    /// The same, where some are statements that only a condition reads.
    TooManyValues(usize),
    /// The same, where some are broken JSON, of which `--repair` finds more.
    TooManyBroken(usize),
    NoMemory,
    /// What is wrong with the input of `ask`.
    NoMaterial(Problem),
    MaterialTooLong(u64),
    MaterialTimedOut,
    CopyTimedOut,
    OutputTooLong(u64),

    // The change that `ask` is to review.
    NoGit(String),
    GitFailed {
        words: String,
        is_shallow: bool,
    },
    NoSingleBase {
        is_shallow: bool,
    },
    Unmerged,
    NoChange,
    AllExcluded,
    /// The names of the largest files, with their sizes.
    TooManyParts(Vec<(String, usize)>),
    /// The file whose headers leave no room in a part, unless the text stands between files.
    NoRoomInPart(Option<String>),
    PartNotStarted(Cause),
    /// The changed path that is a file of the task.
    TaskChanged(String),
    /// The changed link or submodule that leads to one.
    TaskRedirected(String),
    Unseen(Unseen),

    // The agent's run.
    NoRecord(&'static str),
    RecordsEndEarly(&'static str),
    StoppedEarly(String),
    WaitsForTool(String),
    WaitsForSubAgent,
    NoSuchCall(String),
    AgentError(String),
    /// How the command of `ask` ended, and the error in its output if it reports one.
    CommandFailed(String, Option<Problem>),
    TimedOut,
    /// The cause in a result that `verdict` wrote.
    EarlierResult(Cause),
    /// What `ask` reports until it has a result.
    Unfinished,
    EmptyAnswer,
    EventWithoutMessage,
    RecordRunInto,
    AmbiguousRecord,
    /// What is wrong with the run, and a record that could not be read.
    Both(Problem, Problem),

    // JSON.
    Unclosed(Opening),
    Broken(JsonErrorKind, Place),
    TextFollows,
    NotAnObject(Type),
    NotJson {
        holds_brace: bool,
    },

    // Fields.
    NoField {
        field: Field,
        other_case: Option<String>,
    },
    NullField(Field),
    NotStated(Field),
    UnfitText {
        field: Field,
        text: String,
    },
    Duplicate(Field),
    WrongType {
        field: Field,
        found: Type,
        wanted: Type,
    },
    NotAllowed {
        field: Field,
        value: String,
        allowed: Vec<String>,
    },
    /// Every way in which a verdict file breaks its contract.
    Violations(Vec<Problem>),
    /// What the caller calls a verdict file, and what is wrong with it.
    Named(String, Problem),

    // Votes.
    NoObject,
    NoArray,
    NoStatement,
    NoProseVerdict,
    NoVerdict(Field),
    NoSubject(Vec<Field>),
    OnlyInReasoning,
    OnlyQuoted,
    OnlyMentioned,
    Template,
    NotAnAnswer(Cited, Shortfall),
    Unreadable(Cited),
    Qualified(Cited),
    Disagreement(Cited, Cited),
    Objection(Cited),
    /// A field of a passing object that speaks against the work.
    Contradiction {
        key: &'static str,
        value: String,
    },
    LineAgainstPass(String),
    FailingDraft,
    /// The start of an earlier reply that may have been a complaint.
    PassOnlyOnRetry(String),
    VoteAfterLast(Cited),
    NullVerdict(Cited),
    UnknownWord(Cited),
    NotAnOption(Cited),
    NotAtEnd,
    NoNonce {
        /// It stood only in the first line of a long prompt.
        was_in_first_line: bool,
    },
    PassNotAtEnd,

    // Conditions.
    CannotJudge {
        test: Test,
        why: Problem,
    },
    NothingToJudge(Test),
    NothingStated(Test),
    DamagedVoter(Test),
    LacksText(String),

    // Findings.
    NoFindings,
    NoList,
    LooseList,
    TwoLists(&'static str),
    NotAList(&'static str, Type),
    ListTooDeep,
    NoMessage,
    NoSeverity,
    UnknownSeverity(String),
}

/// The names of the files that keep a pass from covering the change.
#[derive(Clone, Debug)]
pub struct Unseen {
    pub binary: Vec<String>,
    pub cut: Vec<String>,
    pub renamed: Vec<String>,
    pub untracked_env: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Object,
    Reasoning,
    Tag,
}

/// A condition as the caller wrote it.
#[derive(Clone, Debug)]
pub enum Test {
    Require(String),
    PassIf(String),
}

/// A vote, as a message cites it.
#[derive(Clone, Debug)]
pub struct Cited {
    pub form: Form,
    /// The key of a line that speaks of one part, and so is no verdict line.
    pub key: Option<String>,
    pub vote: QuotedVote,
    pub at: Option<Place>,
}

#[derive(Clone, Debug)]
pub enum QuotedVote {
    Word(String),
    /// A pass word and its remark, and the words that keep it from passing. With none, it is a cross that does.
    Qualified(String, Option<String>),
    /// What it makes of the caller's condition, if that is known.
    Judged(Test, Option<bool>),
    Unreadable,
}

/// Why a known word is not the answer.
#[derive(Clone, Copy, Debug)]
pub enum Shortfall {
    OfOnePart,
    OnlyShown,
    RunsOn,
    /// It is not alone on a line, or not in a whole object.
    NotAlone,
    /// No option asks for statements of its key.
    NotAskedFor,
}

/// How a vote was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Object,
    Pair,
    PairInDamage,
    PairBeforeRepair,
    Sentence,
    Line,
    Heading,
    Row,
    Tag,
    Word,
    Input,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    Repair,
    Prose,
    Line(String),
    Tag(String),
    Field(String),
    From(&'static str),
    Tool(String),
    LoadFindings,
    ExtractJson {
        with_repair: bool,
    },
    Version {
        program: &'static str,
        tested: &'static str,
    },
    Login,
    /// Codex's sandbox does not start.
    Sandbox,
    /// With what else is worth trying.
    Split(Option<Box<Self>>),
}

impl Cause {
    pub fn all() -> impl Iterator<Item = Self> {
        <Self as clap::ValueEnum>::value_variants().iter().copied()
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|cause| cause.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::NoInput => "no-input",
            Self::Unreadable => "unreadable",
            Self::TooLarge => "too-large",
            Self::NoJson => "no-json",
            Self::Malformed => "malformed",
            Self::Truncated => "truncated",
            Self::Conflict => "conflict",
            Self::NoField => "no-field",
            Self::UnknownWord => "unknown-word",
            Self::Invalid => "invalid",
            Self::Unmet => "unmet",
            Self::AgentError => "agent-error",
            Self::Timeout => "timeout",
            Self::Unseen => "unseen",
        }
    }
}

impl Test {
    pub fn source(&self) -> &str {
        let (Self::Require(source) | Self::PassIf(source)) = self;
        source
    }
}

impl ProblemKind {
    pub fn at(self, place: Place) -> Problem {
        Problem { at: Some(place), ..self.into() }
    }

    pub fn cause(&self) -> Cause {
        match self {
            Self::Blank
            | Self::Terminal
            | Self::EmptyAnswer
            | Self::EventWithoutMessage
            | Self::NoChange
            | Self::AllExcluded => Cause::NoInput,
            Self::CannotOpen { .. }
            | Self::CannotRead(_)
            | Self::NoGit(_)
            | Self::GitFailed { .. }
            | Self::NoSingleBase { .. }
            | Self::Unmerged => Cause::Unreadable,
            Self::TooLong(_)
            | Self::MaterialTooLong(_)
            | Self::OutputTooLong(_)
            | Self::TooMany(_)
            | Self::TooManyValues(_)
            | Self::TooManyBroken(_)
            | Self::TooManyParts(_)
            | Self::NoRoomInPart(_)
            | Self::NoMemory
            | Self::Broken(JsonErrorKind::NoMemory, _) => Cause::TooLarge,
            Self::NoSuchCall(_)
            | Self::NotJson { holds_brace: false }
            | Self::NoObject
            | Self::NoArray
            | Self::NoStatement
            | Self::NoProseVerdict
            | Self::NoNonce { .. }
            | Self::OnlyInReasoning
            | Self::OnlyQuoted
            | Self::OnlyMentioned
            | Self::NotAnAnswer(..)
            | Self::Unreadable(_)
            | Self::Qualified(_)
            | Self::NoFindings => Cause::NoJson,
            Self::NoRecord(_)
            | Self::RecordRunInto
            | Self::Broken(..)
            | Self::TextFollows
            | Self::NotJson { holds_brace: true }
            | Self::VoteAfterLast(_)
            | Self::LooseList => Cause::Malformed,
            Self::RecordsEndEarly(_)
            | Self::StoppedEarly(_)
            | Self::WaitsForTool(_)
            | Self::WaitsForSubAgent
            | Self::Unfinished
            | Self::Unclosed(_) => Cause::Truncated,
            Self::AmbiguousRecord
            | Self::Duplicate(_)
            | Self::Disagreement(..)
            | Self::Objection(_)
            | Self::Contradiction { .. }
            | Self::LineAgainstPass(_)
            | Self::FailingDraft
            | Self::PassOnlyOnRetry(_)
            | Self::TaskChanged(_)
            | Self::TaskRedirected(_)
            | Self::TwoLists(_) => Cause::Conflict,
            Self::NoField { .. }
            | Self::NullField(_)
            | Self::NotStated(_)
            | Self::NoVerdict(_)
            | Self::NoSubject(_)
            | Self::Template
            | Self::NullVerdict(_)
            | Self::NoList => Cause::NoField,
            Self::UnknownWord(_) => Cause::UnknownWord,
            Self::Violations(all) if all.iter().any(|one| one.cause() == Cause::Conflict) => Cause::Conflict,
            Self::Violations(_)
            | Self::NotAnObject(_)
            | Self::WrongType { .. }
            | Self::UnfitText { .. }
            | Self::NotAllowed { .. }
            | Self::NotAnOption(_)
            | Self::NotAList(..)
            | Self::ListTooDeep
            | Self::NoMessage
            | Self::NoSeverity
            | Self::UnknownSeverity(_) => Cause::Invalid,
            Self::NotAtEnd
            | Self::PassNotAtEnd
            | Self::CannotJudge { .. }
            | Self::NothingToJudge(_)
            | Self::NothingStated(_)
            | Self::DamagedVoter(_)
            | Self::LacksText(_) => Cause::Unmet,
            Self::AgentError(_) | Self::CommandFailed(..) => Cause::AgentError,
            Self::TimedOut | Self::MaterialTimedOut | Self::CopyTimedOut => Cause::Timeout,
            Self::Unseen(_) => Cause::Unseen,
            Self::PartNotStarted(cause) | Self::EarlierResult(cause) => *cause,
            Self::Both(inner, _) | Self::Named(_, inner) | Self::NoMaterial(inner) => inner.cause(),
        }
    }
}

impl Problem {
    pub fn cannot_read(error: std::io::Error) -> Self {
        ProblemKind::CannotRead(error.to_string()).into()
    }

    pub fn cause(&self) -> Cause {
        self.kind.cause()
    }

    pub fn remedied_by(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }
}

impl From<ProblemKind> for Problem {
    fn from(kind: ProblemKind) -> Self {
        Self { kind: Box::new(kind), at: None, remedy: None }
    }
}

impl From<TryReserveError> for Problem {
    fn from(_: TryReserveError) -> Self {
        ProblemKind::NoMemory.into()
    }
}

/// As much of a piece of input as a problem needs to keep.
pub fn sample(text: &str) -> String {
    head(text, SAMPLE).to_owned()
}
