//! What the scan hands over.

use std::borrow::Cow;
use std::ops::Range;

use crate::json::{Field, JsonErrorKind, Object, Str};
use crate::problem::{Form, Opening};
use crate::source::Source;
use crate::token::Token;
use crate::words::is_same_word;

pub struct Sighting<'a> {
    /// Which part of the answer it is in.
    pub part: u32,
    pub at: usize,
    /// For an object in an array, that of the array.
    pub span: Range<usize>,
    pub source: Source,
    pub fence_kind: FenceKind,
    pub seen: Seen<'a>,
}

/// Of answers that agree, one in a `json` fence is preferred, then one in another fence.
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

pub struct Candidate<'a> {
    pub object: Object<'a>,
    pub is_in_array: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrokenSpan {
    /// Still open at the end of the text.
    Cut(Opening),
    /// How it first stops being JSON, and how far into its span.
    Broken(JsonErrorKind, usize),
    Repaired,
    /// Inline code that shows the start of an object.
    Fragment,
}

/// `"key": value` outside any whole object.
pub struct Pair<'a> {
    /// The name of the field that it gives.
    pub key: &'a str,
    /// None if it is cut off, or is an object or an array.
    pub word: Option<Cow<'a, str>>,
    pub form: Form,
}

/// A piece of a list of findings outside any whole object.
pub enum Clue<'a> {
    List,
    Severity(&'static str, Cow<'a, str>),
    Message(Str<'a>),
    /// A path or a location.
    Place,
}

/// A key, and a value given to it in text.
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    /// As the caller or the table of keys spells it.
    pub key: &'a str,
    pub role: Role,
    pub scope: Scope,
    pub form: Form,
    pub kind: ValueKind,
    /// From its first word on.
    pub value: &'a str,
    /// How much of the value is a known word.
    pub word_length: usize,
    pub strength: Strength,
    /// It has no known word, but refuses or warns: `No`, `This cannot go in as it is`.
    pub sounds_negative: bool,
    /// Its key has `Final` or `Overall` before it.
    pub is_final: bool,
    pub is_indented: bool,
}

/// How sure a pass is to be about the whole work. The weaker it is, the more stops it.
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
    /// It is the decision field, so it can stop a pass.
    Field,
    /// The caller asked for it by name.
    Named,
    /// It is one of the keys that reviews use, or the word needs no key.
    Prose,
    /// A condition or an output names it. It casts no ballot as a word.
    Value,
    /// `do not merge` or the like.
    Refusal,
    /// It looks like a failure, and stops a pass that is no stronger than this.
    Objection(Strength),
}

/// What a statement speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Whole,
    /// It is part of a sentence, or of something else that is not an answer.
    Mention,
    /// It is shown and not said: a sample, an earlier round, or the indented state of one part.
    Example,
    Item,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Known(Token),
    /// A pass word with a caveat.
    Qualified,
    /// A pass word that is only the start of a phrase.
    RunsOn,
    /// A word of the table that is not in use, or is not all that is said.
    InactiveWord(Token),
    /// It is written as a verdict is, but is not a known one.
    Unknown,
    Text,
}

impl ValueKind {
    /// What its word means, whether or not that word is in use.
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
