//! What every report starts from.

use crate::decide::Outcome;
use crate::problem::Cause;
use crate::token::Token;

/// A command's whole result.
pub struct Report<'a> {
    pub command: &'a str,
    /// The deciding input's, but with the findings of all.
    pub outcome: &'a Outcome,
    /// Each input's name and result, if there were several.
    pub inputs: &'a [(String, Token)],
    /// The folders in which a CI service may have checked out the repository.
    pub roots: &'a [String],
}

impl Report<'_> {
    /// As in `INSUFFICIENT_EVIDENCE [truncated]`.
    pub fn result(&self) -> String {
        let token = self.outcome.decision.token.name();
        self.outcome.decision.cause().map_or_else(|| token.to_owned(), |cause| format!("{token} [{}]", cause.name()))
    }

    pub fn is_of_ask(&self) -> bool {
        self.command == "ask"
    }

    /// Empty unless it fell back.
    pub fn cause(&self) -> &'static str {
        self.outcome.decision.cause().map(Cause::name).unwrap_or_default()
    }

    /// Whether it did not pass, and no finding shows why.
    pub fn needs_own_entry(&self) -> bool {
        self.outcome.decision.token != Token::Pass && self.outcome.review.counts.blocking == 0
    }
}
