//! What the scan hands over: a list of sightings, each one thing in the reply that could bear on the result.

use std::borrow::Cow;
use std::ops::Range;

use crate::json::{Field, JsonErrorKind, Object, Str};
use crate::problem::{Form, Opening};
use crate::source::Source;
use crate::token::Token;
use crate::words::is_same_word;

pub struct Sighting<'a> {
    /// The index of the text that it is in. An answer has several if the agent's output held several messages.
    pub part: u32,
    pub at: usize,
    /// Its bytes in that text. For an object in an array, this is the whole array, and only `at` is the object's own.
    pub span: Range<usize>,
    pub source: Source,
    pub fence_kind: FenceKind,
    pub seen: Seen<'a>,
}

/// The kind of fence that it stands in, best first. Of answers that agree, the one in the best is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FenceKind {
    JsonFence,
    OtherFence,
    Prose,
}

pub enum Seen<'a> {
    Object(Candidate<'a>),
    /// An array of objects, or `[]` on a line of its own.
    Array(Cow<'a, str>),
    Damage(BrokenSpan),
    Pair(Pair<'a>),
    Statement(Statement<'a>),
    Clue(Clue<'a>),
    /// A finding in a Markdown list: its severity, such as `P1` or `High`, and its text.
    Item(&'a str, &'a str),
    SkippedReasoning,
    EndOfReasoning,
}

/// A valid JSON object, which may be the answer.
pub struct Candidate<'a> {
    pub object: Object<'a>,
    pub is_in_array: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrokenSpan {
    /// Still open at the end of the text.
    Cut(Opening),
    /// The first error, and its offset from the start of the span.
    Broken(JsonErrorKind, usize),
    Repaired,
    /// Inline code that shows only the start of an object, such as `{"verdict":`. The reply is not cut off.
    Fragment,
}

/// `"key": value` outside any whole object.
pub struct Pair<'a> {
    /// The field's name as the caller spelled it.
    pub key: &'a str,
    /// None if it is cut off, or is an object or an array.
    pub word: Option<Cow<'a, str>>,
    pub form: Form,
}

/// What is left of a finding in broken JSON, such as `"severity": "high"` with no whole object around it.
pub enum Clue<'a> {
    List,
    Severity(&'static str, Cow<'a, str>),
    Message(Str<'a>),
    /// A path or a location.
    Place,
}

/// A key and a value in plain text, such as `Verdict: PASS (two nits)`.
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    /// As the caller or the table of keys spells it.
    pub key: &'a str,
    pub role: Role,
    pub scope: Scope,
    pub form: Form,
    pub kind: ValueKind,
    /// From its first word to the end of its remark: `PASS (two nits)`.
    pub value: &'a str,
    /// The length of the verdict word that opens the value, or 0 if there is none.
    pub word_length: usize,
    pub strength: Strength,
    /// It has no known word, but refuses or warns: `No`, `This cannot go in as it is`.
    pub sounds_negative: bool,
    /// Its key has `Final` or `Overall` before it.
    pub is_final: bool,
    pub is_indented: bool,
}

/// How sure we are that a pass speaks of the whole work, weakest first. `Tests: FAIL` stops `Status: PASS`, but not
/// `Verdict: PASS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// Under a status key, under one of perhaps several verdicts (`QA Verdict`), or with no key.
    Weak,
    /// Under `Decision` or the like.
    OtherKey,
    /// Under `Verdict`, or a key or tag that the caller named.
    Verdict,
    Object,
}

/// Why a key is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is the decision field, but no option asks for statements. So it can stop a pass, and never be one.
    Field,
    /// The caller asked for it with `--line` or `--tag`, or it is the decision field under `--prose`.
    Named,
    /// It is another key that `--prose` knows, such as `Decision`, or a verdict word with no key.
    Prose,
    /// A condition or `--output` reads it, as in `Score: 8`. It is no verdict.
    Value,
    /// `do not merge` or the like.
    Refusal,
    /// A line such as `Tests: FAIL`. It stops a pass of this strength or less.
    Objection(Strength),
}

/// What a statement speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The whole work.
    Whole,
    /// It stands inside a sentence: `I think the verdict is PASS`.
    Mention,
    /// The agent shows it without meaning it: after `For example:`, or under "Previous review".
    Example,
    /// One check or one finding, such as `Status: PASS` under "Tests".
    Item,
}

/// What the value of a statement is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Known(Token),
    /// A pass word with a caveat or a doubt: `PASS once it builds`.
    Qualified,
    /// A pass word that only starts a phrase: `Approved for staging`.
    RunsOn,
    /// A verdict word that cannot decide here, such as `NEEDS CHANGES` without `--prose`. It can still stop a pass.
    InactiveWord(Token),
    /// An unknown word in capitals, such as `SPLENDID`, or a plain `No`.
    Unknown,
    /// Anything else, such as a sentence or a number.
    Text,
}

impl ValueKind {
    /// The token that its word stands for, even if that word cannot decide here.
    pub fn leaning(self) -> Option<Token> {
        if let Self::Known(token) | Self::InactiveWord(token) = self { Some(token) } else { None }
    }
}

impl<'a> Sighting<'a> {
    pub fn object(&self) -> Option<&Object<'a>> {
        if let Seen::Object(candidate) = &self.seen { Some(&candidate.object) } else { None }
    }

    pub fn statement(&self) -> Option<&Statement<'a>> {
        if let Seen::Statement(statement) = &self.seen { Some(statement) } else { None }
    }

    /// How its vote is written.
    pub fn form(&self) -> Form {
        match &self.seen {
            Seen::Pair(pair) => pair.form,
            Seen::Statement(statement) => statement.form,
            _ => Form::Object,
        }
    }

    pub fn is_repaired(&self) -> bool {
        self.object().is_some_and(|object| matches!(object.json, Cow::Owned(_)))
    }

    pub fn is_cut(&self) -> bool {
        matches!(self.seen, Seen::Damage(BrokenSpan::Cut(_)))
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.seen, Seen::Damage(BrokenSpan::Broken(..)))
    }

    pub fn holds(&self, other: &Self) -> bool {
        self.part == other.part && self.span.contains(&other.at)
    }
}

impl<'a> Statement<'a> {
    pub fn word(&self) -> &'a str {
        &self.value[..self.word_length]
    }

    pub fn gives(&self, field: &Field) -> bool {
        is_same_word(self.key, field.name())
    }
}
