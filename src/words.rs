//! The three tokens, and the words that stand for them.

use crate::fallback::{Cause, Fallback};
use crate::text::inert::quote;

/// Ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Token {
    Pass,
    Insufficient,
    Fail,
}

impl Token {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "WORK_VERIFIED",
            Self::Insufficient => "INSUFFICIENT_EVIDENCE",
            Self::Fail => "HOLLOW_SUCCESS",
        }
    }

    pub fn plain_name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Insufficient => "undecided",
            Self::Fail => "fail",
        }
    }
}

type Row = (Token, &'static [&'static str]);

const COMMON: [Row; 3] = [
    (Token::Pass, &["WORK_VERIFIED", "VERIFIED", "SUCCESS", "APPROVED", "PASS", "PASSED"]),
    (Token::Fail, &["HOLLOW_SUCCESS", "HOLLOW", "FAILED", "FAIL", "NO_WORK", "NO_ARTIFACTS", "EMPTY"]),
    (
        Token::Insufficient,
        &["INSUFFICIENT_EVIDENCE", "INSUFFICIENT", "INCONCLUSIVE", "PARTIAL", "UNKNOWN", "UNCLEAR", "NEEDS"],
    ),
];

const REVIEW: [Row; 2] = [
    (Token::Pass, &["APPROVE", "LGTM"]),
    (Token::Fail, &["REJECT", "REJECTED", "REQUEST_CHANGES", "CHANGES_REQUESTED", "NEEDS_WORK", "BLOCK", "BLOCKED"]),
];

/// The words that one command knows.
pub struct Words {
    /// The caller's words, which beat the tables.
    own: Vec<(Box<str>, Token)>,
    tables: Vec<Row>,
}

impl Words {
    /// `pass`, unless empty, names the only words that pass; `fail` adds words that fail.
    pub fn new(pass: &[String], fail: &[String], with_review_words: bool) -> Self {
        let passing = pass.iter().map(|word| (word.as_str().into(), Token::Pass));
        let failing = fail.iter().map(|word| (word.as_str().into(), Token::Fail));
        let review: &[Row] = if with_review_words { &REVIEW } else { &[] };
        let rows = COMMON.iter().chain(review).filter(|(token, _)| pass.is_empty() || *token != Token::Pass);
        Self { own: failing.chain(passing).collect(), tables: rows.copied().collect() }
    }

    fn entries(&self) -> impl Iterator<Item = (&str, Token)> {
        let rows = self.tables.iter().flat_map(|(token, words)| words.iter().map(|word| (*word, *token)));
        self.own.iter().map(|(word, token)| (&**word, *token)).chain(rows)
    }

    /// ASCII case only: Unicode upper-casing would turn `paſs` into `PASS`.
    pub fn meaning(&self, text: &str) -> Option<Token> {
        let text = text.trim();
        self.entries().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|(_, token)| token)
    }

    /// The length of the longest known word or phrase that `text` starts with.
    pub fn leading(&self, text: &[u8]) -> Option<usize> {
        let first = text.first()?;
        self.entries()
            .map(|(word, _)| word.as_bytes())
            .filter(|word| word.first().is_some_and(|letter| letter.eq_ignore_ascii_case(first)))
            .filter(|word| {
                text.split_at_checked(word.len())
                    .is_some_and(|(head, rest)| head.eq_ignore_ascii_case(word) && ends_word(rest))
            })
            .map(<[u8]>::len)
            .max()
    }
}

/// A trailing `_` is Markdown emphasis; `FAIL_SAFE` and `fail-safe` are other words.
fn ends_word(rest: &[u8]) -> bool {
    match rest {
        [b'_' | b'-', next, ..] | [next, ..] => !next.is_ascii_alphanumeric(),
        [] => true,
    }
}

/// `subject` says where `word` was read.
pub fn unknown_word(subject: &str, word: &str) -> Fallback {
    Cause::UnknownWord
        .because(format!("{subject} says {}, which is not a known verdict word", quote(word)))
        .remedy("name your own words with --pass and --fail")
}
