//! A ballot is one vote and its weight. Verdict words, conditions and findings all cast the same kind.

use std::borrow::Cow;

use super::evidence::Evidence;
use crate::condition::Condition;
use crate::problem::{Problem, ProblemKind, Test};
use crate::scan::Strength;
use crate::token::Token;
use crate::words::{Words, is_same_word, strip_word};

pub struct Ballot<'a> {
    /// The index of the sighting that casts it.
    pub sighting: usize,
    pub vote: Vote<'a>,
    pub weight: Weight,
}

pub enum Vote<'a> {
    /// A value of the decision field.
    Word(Word<'a>),
    /// `"PASS|FAIL"` or the like, in place of a value.
    Template,
    /// The truth of `--pass-if`, if it is known.
    PassIf(&'a Condition, Option<bool>),
    /// The truth of a `--require`, if it is known.
    Require(&'a Condition, Option<bool>),
    /// A list of findings, which passes unless another ballot stops it.
    Findings,
    /// A blocking finding, and its message.
    Blocking(Option<String>),
    /// Something that cannot be judged.
    Doubt(Problem),
}

#[derive(Default)]
pub struct Word<'a> {
    /// None if the value is cut off, or is an object or array in loose text.
    pub text: Option<Cow<'a, str>>,
    pub meaning: Option<Token>,
    pub is_null: bool,
    /// Its object gives the field another value too.
    pub is_duplicate: bool,
}

/// How much a ballot counts. One that fails does so at any weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// It must agree with the others, and can be the answer.
    Answer,
    /// It cannot be the answer, but if it differs from the answer there is a conflict.
    MustAgree,
    /// It turns any pass into a conflict, and leaves other answers as they are.
    StopsPass,
    /// It stops a pass that is no stronger than this.
    StopsUpTo(Strength),
    /// It stops a pass that is no stronger than this, and also any pass that came before it in the text.
    TakesBack(Strength),
    /// It has no effect, but can show why there is no answer.
    Ignored,
}

impl Weight {
    /// The weight of a pass with a caveat. It stops any pass in text, but not one in JSON.
    pub const STOPS_TEXT_PASS: Self = Self::StopsUpTo(Strength::Verdict);
}

impl Ballot<'_> {
    pub fn token(&self) -> Option<Token> {
        match &self.vote {
            Vote::Word(word) => word.meaning,
            Vote::PassIf(_, truth) | Vote::Require(_, truth) => {
                truth.map(|holds| if holds { Token::Pass } else { Token::Fail })
            }
            Vote::Findings => Some(Token::Pass),
            Vote::Blocking(_) => Some(Token::Fail),
            Vote::Template | Vote::Doubt(_) => None,
        }
    }

    pub fn fails(&self) -> bool {
        self.token() == Some(Token::Fail)
    }

    pub fn passes(&self) -> bool {
        self.token() == Some(Token::Pass)
    }

    /// Its token, or the one that its word has in the widest vocabulary.
    pub fn leaning(&self, words: &Words) -> Option<Token> {
        self.token().or_else(|| words.leaning(self.text()?))
    }

    pub fn is_doubt(&self) -> bool {
        matches!(self.vote, Vote::PassIf(_, None) | Vote::Require(_, None) | Vote::Doubt(_))
    }

    pub fn is_template(&self) -> bool {
        matches!(self.vote, Vote::Template)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.vote, Vote::Word(Word { is_null: true, .. }))
    }

    pub fn is_duplicate(&self) -> bool {
        matches!(self.vote, Vote::Word(Word { is_duplicate: true, .. }))
    }

    pub fn can_answer(&self) -> bool {
        self.weight == Weight::Answer
    }

    pub fn must_agree(&self) -> bool {
        matches!(self.weight, Weight::Answer | Weight::MustAgree)
    }

    pub fn agrees_with(&self, other: &Self, words: &Words) -> bool {
        if self.passes() && other.passes() && !words.are_options {
            return true;
        }
        let (Some(own), Some(others)) = (self.text(), other.text()) else { return false };
        let are_known = self.token().is_some() && other.token().is_some();
        if are_known && words.are_options {
            return words.spelling(own) == words.spelling(others);
        }
        own.eq_ignore_ascii_case(others) || (are_known && is_same_word(own, others))
    }

    /// `Verdict: converge` and `Verdict: converge. All is well` are an unknown word, and no conflict.
    pub fn shares_unknown_word_with(&self, other: &Self) -> bool {
        let (Some(word), Some(text)) = (self.text(), other.text()) else { return false };
        let has_remark = strip_word(text, word).is_some_and(|rest| rest.trim_start_matches('*').starts_with('.'));
        has_remark && self.token().is_none() && other.token().is_none() && !other.is_duplicate()
    }

    /// The word as the agent wrote it.
    pub fn text(&self) -> Option<&str> {
        match &self.vote {
            Vote::Word(word) => word.text.as_deref(),
            _ => None,
        }
    }

    pub fn condition(&self) -> Option<(&Condition, Test)> {
        match self.vote {
            Vote::PassIf(condition, _) => Some((condition, Test::PassIf(condition.source.clone()))),
            Vote::Require(condition, _) => Some((condition, Test::Require(condition.source.clone()))),
            _ => None,
        }
    }

    /// A doubt about `sighting`, placed there.
    pub fn doubt(kind: ProblemKind, sighting: usize, evidence: &Evidence) -> Self {
        Self { sighting, vote: Vote::Doubt(kind.at(evidence.place(sighting))), weight: Weight::StopsPass }
    }
}

/// The ballots that `sighting` casts, out of some that are in the order of the text.
pub fn cast_by<'b, 'a>(sighting: usize, ballots: &'b [Ballot<'a>]) -> &'b [Ballot<'a>] {
    let start = ballots.partition_point(|ballot| ballot.sighting < sighting);
    &ballots[start..ballots.partition_point(|ballot| ballot.sighting <= sighting)]
}

/// Whether `sighting` gives a value, and not only a template.
pub fn is_voter(sighting: usize, ballots: &[Ballot]) -> bool {
    cast_by(sighting, ballots).iter().any(|ballot| !ballot.is_template())
}
