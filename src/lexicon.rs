//! Every list of English words that `verdict` knows. The manual's tables are tested against this file.

use crate::words::{Token, Vocabulary};

#[rustfmt::skip]
pub const TABLE: [(Vocabulary, Token, &[&str]); 8] = [
    (Vocabulary::Common, Token::Pass, &["WORK_VERIFIED", "VERIFIED", "SUCCESS", "APPROVED", "PASS", "PASSED"]),
    (Vocabulary::Common, Token::Fail, &["HOLLOW_SUCCESS", "HOLLOW", "FAILED", "FAIL", "NO_WORK", "NO_ARTIFACTS", "EMPTY"]),
    (Vocabulary::Common, Token::Insufficient, &[
        "INSUFFICIENT_EVIDENCE", "INSUFFICIENT", "INCONCLUSIVE", "PARTIAL", "UNKNOWN", "UNCLEAR", "NEEDS",
    ]),
    (Vocabulary::Review, Token::Pass, &["APPROVE", "LGTM"]),
    (Vocabulary::Review, Token::Fail, &[
        "REJECT", "REJECTED", "REQUEST_CHANGES", "CHANGES_REQUESTED", "NEEDS_WORK", "BLOCK", "BLOCKED",
    ]),
    (Vocabulary::Prose, Token::Pass, &[
        "ACCEPT", "ACCEPTED", "SHIP", "SHIP_IT", "READY", "READY_TO_MERGE", "READY_TO_SHIP", "SAFE_TO_MERGE", "CLEAN", "GO",
        "PROCEED",
    ]),
    (Vocabulary::Prose, Token::Fail, &[
        "FAILURE", "FAILS", "FAILING", "REJECTING", "CHANGES_REQUIRED", "CHANGES_NEEDED", "REQUEST_CHANGE",
        "REQUESTING_CHANGES", "REQUIRES_CHANGES", "NEEDS_CHANGES", "NEEDS_MAJOR_CHANGES", "NEEDS_FIXES", "NEEDS_REVISION",
        "NEEDS_REWORK", "NEEDS_IMPROVEMENT", "REVISE", "REWORK", "ITERATE", "DENIED", "NO_GO", "DO_NOT_MERGE", "DON'T_MERGE",
        "NOT_MERGEABLE", "NOT_ACCEPTABLE", "GAPS_FOUND", "ISSUES_FOUND", "MAJOR_ISSUES",
    ]),
    (Vocabulary::Prose, Token::Insufficient, &["PENDING", "CONCERNS", "CONDITIONAL"]),
];

/// Makes each row a constant, and lists them all for the test of the manual.
macro_rules! rows {
    ($($name:ident = $($word:literal),+;)+) => {
        $(pub const $name: &[&str] = &[$($word),+];)+
        #[cfg(test)]
        const ROWS: &[(&str, &[&str])] = &[$((stringify!($name), $name)),+];
    };
}

// What each row is for stands beside it in `docs/lexicon.md`.
rows! {
    VERDICT_KEYS = "verdict", "decision", "recommendation", "gate", "overall", "readiness";
    STATUS_KEYS = "status", "result", "outcome", "assessment", "conclusion";
    INNER_KEYS = "status", "result", "outcome", "verdict", "decision", "value";
    SUMMING_UP = "final", "overall";
    KEY_LEADS = "review", "gate";
    OTHER_TIMES = "previous", "prior", "earlier", "example", "examples";
    OTHER_VERDICTS = "old", "last", "first", "initial", "original", "draft", "sample", "default", "a", "an", "any", "each",
        "this", "that", "its", "their", "his", "her", "your", "target", "desired", "required", "possible", "stale", "cached";
    SUPPOSING = "if", "once", "when", "whenever", "unless", "whether", "until", "whose", "would", "expected";
    CITING = "not", "example", "says", "returns", "prints", "reads", "has", "asked";
    LINKING_VERBS = "is", "be", "to", "should", "must", "has", "been", "changed", "changes", "becomes", "remains", "stays",
        "now", "therefore";

    NEGATIONS = "not yet", "not", "do not", "don't", "cannot", "can't", "no longer", "never", "should not", "shouldn't",
        "must not", "will not", "won't", "would not", "wouldn't", "unable to";
    ZERO = "0", "none", "false";
    ABSENT = "no", "non", "zero", "nothing", "without", "N/A";
    EVERYDAY = "empty", "needs", "block", "hollow", "failure", "partial", "unknown", "unclear", "insufficient", "pending",
        "concerns", "conditional", "no work", "issues found", "major issues", "iterate", "rework";
    DESCRIPTIVE = "clean", "verified", "success";
    VERBS = "is", "are", "was", "were", "has", "have";
    REASONS = "because", "as", "since", "due";
    OBJECTS = "for", "on", "until", "by", "with", "in", "this", "the", "it", "and";

    HARMLESS_ENDINGS = "for merge", "to merge", "for merging", "for PR", "for implementation", "as is", "and merge", "this PR";
    NOTES = "notes", "nits", "comments", "suggestions", "observations";
    NOTE_ADJECTIVES = "minor", "small", "optional", "non-blocking", "a few", "some", "two";
    SENTENCE_CONDITIONS = "if", "once", "after", "until", "unless", "when", "before", "provided", "assuming", "but", "still",
        "must", "not really", "not yet", "not run", "not tested", "not checked", "not quite", "not fully", "not sure",
        "not all";
    OPEN_CONDITIONS = "pending", "condition", "conditions", "conditioned", "conditional", "conditionally";
    CLAUSE_CONDITIONS = "with", "without", "providing", "subject", "only", "however", "although", "though", "except", "need",
        "needs", "require", "requires", "awaiting", "provisional", "provisionally", "upon", "modulo", "apart", "depends",
        "please", "tentative", "tentatively", "preliminary", "partially", "mostly", "unverified", "withdrawn";
    LINE_CONDITIONS = "as long as", "so long as", "as soon as", "only if", "only after", "provided that", "conditional",
        "contingent", "before merging", "prior to merge", "must be fixed";
    NEXT_LINE_CONDITIONS = "once", "assuming";
    LIMITS = "only for", "only on", "only in";
    AMOUNTS = "one", "two", "three", "four", "five", "several", "some", "many";
    FAILURES = "fail", "fails", "failed", "failing", "failure", "failures", "error", "errors", "blocker", "blockers";
    WARNINGS = "must", "before", "needs", "fail", "fails", "failing", "blocker", "blockers", "blocking";

    REFUSED_ACTS = "merge", "merged", "approve", "approved";
    REFUSALS = "requesting changes", "I request changes", "withdraw my approval", "withdrawing my approval", "I reject";

    SCORE_CONDITIONS = "if", "once", "unless", "until", "provided", "assuming", "otherwise", "contingent";
    SCORE_CLAUSE_CONDITIONS = "after", "when", "before", "pending", "as long as", "so long as", "subject to";
    CORRECTIONS = "→", "⇒", "->", "=>", "revised", "corrected", "correction", "lowered", "downgraded", "adjusted", "actually";

    BLOCKING = "error", "blocker", "blocking", "critical", "high", "major", "P0", "P1";
    ADVISORY = "warning", "warn", "medium", "moderate", "minor", "low", "info", "informational", "note", "nit", "nitpick",
        "trivial", "style", "cosmetic", "suggestion", "none", "P2", "P3", "non_blocking", "non-blocking";
    ASIDES = "note", "info", "informational", "none";
    NO_FINDING = "none", "none found", "N/A";
    CLOSED = "resolved", "fixed", "addressed", "previous";
    STILL_OPEN = "open", "reopened", "unresolved", "unfixed", "not", "partial", "partially";
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The words in backticks in each cell of each table row that opens with `first_cell`.
    fn cells<'a>(page: &'a str, first_cell: &str) -> Vec<Vec<Vec<&'a str>>> {
        let words = |cell: &'a str| cell.split('`').skip(1).step_by(2).collect();
        page.lines()
            .filter(|line| line.starts_with(first_cell))
            .map(|row| row.split('|').skip(1).map(words).collect())
            .collect()
    }

    #[test]
    fn the_manual_lists_these_words_and_no_others() {
        let rows = cells(include_str!("../docs/lexicon.md"), "| `");
        let listed: Vec<(&str, &[&str])> = rows.iter().map(|cells| (cells[0][0], &cells[2][..])).collect();
        assert_eq!(listed, ROWS);
        for token in [Token::Pass, Token::Fail, Token::Insufficient] {
            let row = &cells(include_str!("../docs/reference.md"), &format!("| `{}` |", token.name()))[0];
            for (cell, wanted) in row[1..].iter().zip([Vocabulary::Common, Vocabulary::Review, Vocabulary::Prose]) {
                let known = TABLE.iter().find(|(vocabulary, own, _)| (*vocabulary, *own) == (wanted, token));
                assert_eq!(cell, known.map_or(&[][..], |(_, _, words)| words));
            }
        }
    }
}
