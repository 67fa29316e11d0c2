//! Every list of English words that `verdict` knows, and the keys that agents give to findings. The manual's tables are tested against this file.

use crate::token::Token;

/// Each holds the words of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vocabulary {
    Common,
    Review,
    Prose,
}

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

/// The one key that is answered with yes or no.
pub const QUESTION: &str = "ready to merge";

/// The ranks of `--fail-on`, and the order of findings in a report. Any other severity comes last, among those that block as it does.
pub const WORST_FIRST: [&[&str]; 4] = [
    &["critical", "blocker", "P0"],
    &["high", "major", "error", "blocking", "P1"],
    &["medium", "moderate", "warning", "warn", "P2"],
    &["low", "minor", "P3"],
];

/// Makes each row a constant.
macro_rules! rows {
    ($($name:ident = $($word:literal),+;)+) => {
        $(pub const $name: &[&str] = &[$($word),+];)+
    };
}

rows! {
    // The keys of `--prose` that speak of the whole work.
    VERDICT_KEYS = "verdict", "decision", "recommendation", "gate", "overall", "readiness";
    // Keys that reviews also give to each single check.
    STATUS_KEYS = "status", "result", "outcome", "assessment", "conclusion";
    // Under a heading or label, one of these may hold its value.
    INNER_KEYS = "status", "result", "outcome", "verdict", "decision", "value";
    // Before a key, these make it the last word.
    SUMMING_UP = "final", "overall";
    // Before a key, these change nothing.
    KEY_LEADS = "review", "gate";
    // Before a key, this leaves it the agent's own.
    OWN_LEADS = "my";
    // Before a key, these make the line a sentence, which cannot be the pass.
    ARTICLES = "the", "our";
    // Keys whose value may say what comes next, rather than sum up the work.
    ADVICE_KEYS = "recommendation", "gate";
    // Nothing passes under a heading with one of these, or with one before its key.
    OTHER_TIMES = "previous", "prior", "earlier", "example", "examples";
    // No option is suggested that would read a pass from a key with this in its name.
    EXPECTED = "expected";
    // Before a key, these show that it is another verdict than this reply's.
    OTHER_VERDICTS = "old", "last", "first", "initial", "original", "draft", "sample", "default", "a", "an", "any", "each",
        "this", "that", "its", "their", "his", "her", "your", "target", "desired", "required", "possible", "stale", "cached";
    // A line with one of these only supposes what its colon introduces.
    SUPPOSING = "if", "once", "when", "whenever", "unless", "whether", "until", "whose", "would", "expected";
    // A line with one of these, or with a negation, only cites what its colon introduces.
    CITING = "example", "says", "returns", "prints", "reads", "has", "asked";
    // These give a key its value in a sentence, as in `my verdict is FAIL`.
    LINKING_VERBS = "is", "be", "to", "should", "must", "has", "been", "changed", "changes", "becomes", "remains", "stays",
        "now", "therefore";

    // These turn a pass word into a failure, and open a refusal.
    NEGATIONS = "not yet", "not", "do not", "don't", "cannot", "can't", "no longer", "never", "should not", "shouldn't",
        "must not", "will not", "won't", "would not", "wouldn't", "unable to";
    // These turn the word that they end into a negation.
    NEGATION_ENDINGS = "n't", "n’t";
    // A plain no.
    NO = "nope", "no";
    // What a prompt shows in place of the answer to a question.
    YES_OR_NO = "yes |", "yes /", "yes/", "yes or no";
    // As a whole value, these make a failing word a count, as in `Failed: 0`.
    ZERO = "0", "none", "false";
    // These take the force from the next three words, as in `no issues found`.
    ABSENT = "no", "non", "zero", "nothing", "without", "N/A";
    // Known words that may be only part of a sentence, as in `handles empty input`.
    EVERYDAY = "empty", "needs", "block", "hollow", "failure", "partial", "unknown", "unclear", "insufficient", "pending",
        "concerns", "conditional", "no work", "issues found", "major issues", "iterate", "rework";
    // Pass words that only describe when a comma or colon follows.
    DESCRIPTIVE = "clean", "verified", "success";
    // These show that a failing word is the subject of a sentence.
    VERBS = "is", "are", "was", "were", "has", "have";
    // The full stop of these ends no sentence.
    ABBREVIATIONS = "e.g.", "i.e.";
    // A summary shows these as plain text, despite their marks.
    PUNCTUATED_WORDS = "e.g", "i.e", "and/or";
    // These start a verdict's reason.
    REASONS = "because", "as", "since", "due";
    // These start what a verdict is about.
    OBJECTS = "for", "on", "until", "by", "with", "in", "this", "the", "it", "and";

    // Under `--prose`, a pass word with one of these does not run on.
    HARMLESS_ENDINGS = "for merge", "to merge", "for merging", "for PR", "for implementation", "as is", "and merge", "this PR";
    // A pass may come `with` these.
    NOTES = "notes", "nits", "comments", "suggestions", "observations";
    // These may describe the notes.
    NOTE_ADJECTIVES = "minor", "small", "optional", "non-blocking", "a few", "some", "two";
    // Caveats anywhere in a remark's first sentence, or where a clause opens.
    SENTENCE_CAVEATS = "if", "once", "until", "unless", "provided", "assuming";
    // Caveats in the same places, unless negated or counted as zero.
    OPEN_CAVEATS = "pending", "condition", "conditions", "conditioned", "conditional", "conditionally";
    // Caveats where a clause opens.
    CLAUSE_CAVEATS = "after", "when", "before", "providing", "subject to", "awaiting", "provisional", "provisionally", "upon",
        "modulo", "depends", "tentative", "tentatively", "preliminary", "withdrawn";
    // Caveats anywhere on the line, or opening the next.
    LINE_CAVEATS = "as long as", "so long as", "as soon as", "only if", "only after", "provided that", "conditional",
        "contingent", "before merging", "prior to merge", "must be fixed";
    // Caveats that open the next line.
    NEXT_LINE_CAVEATS = "once", "assuming";
    // A label on the next line that lists caveats.
    CAVEAT_LABELS = "conditions", "condition";
    // Doubts stop a pass, but not a score. These count anywhere in a remark's first sentence, or where a clause opens.
    SENTENCE_DOUBTS = "after", "when", "before", "but", "still", "must", "not really", "not yet", "not run", "not tested",
        "not checked", "not quite", "not fully", "not sure", "not all";
    // Doubts where a clause opens.
    CLAUSE_DOUBTS = "with", "without", "subject", "only", "however", "although", "though", "except", "need", "needs", "require",
        "requires", "apart", "please", "partially", "mostly", "unverified";
    // Doubts, for where `only` alone could open a reason.
    LIMITS = "only for", "only on", "only in";
    // Like a number, these count failures.
    AMOUNTS = "one", "two", "three", "four", "five", "several", "some", "many";
    // What is counted in `3 tests fail`.
    FAILURES = "fail", "fails", "failed", "failing", "failure", "failures", "error", "errors", "blocker", "blockers";
    // Like a negation, these make a summing-up speak against the work.
    WARNINGS = "must", "before", "needs", "fail", "fails", "failing", "blocker", "blockers", "blocking";

    // A negation before one of these is a refusal.
    REFUSED_ACTS = "merge", "merged", "approve", "approved";
    // These may stand between the two, as in `not ready to merge`.
    REFUSAL_LINKS = "be", "ready to", "safe to";
    // After these the negation only describes, as in `it does not merge`.
    DESCRIBING_VERBS = "does", "did";
    // A line that opens with one of these and a refusal still opens with that refusal.
    REFUSAL_LEADS = "I", "we", "please", "this PR", "this change", "this is", "this", "it is", "it";
    // Refusals that need no negation.
    REFUSALS = "requesting changes", "I request changes", "withdraw my approval", "withdrawing my approval", "I reject";

    // Short approvals. They are no verdicts, but a retry may put one into form.
    AFFIRMATIONS = "ok", "okay", "yes", "true", "good", "all good", "fine", "great", "excellent", "splendid", "correct",
        "sound", "valid", "safe", "acceptable", "green", "passing", "passes", "done", "complete", "completed", "successful",
        "no issues", "no issues found";
    // These may stand before and after one, as in `Seems fine to me`.
    AFFIRMATION_LEADS = "looks", "seems";
    AFFIRMATION_ENDINGS = " to me";

    // Closing words that take no pass back.
    COURTESIES = "thanks", "thank you", "cheers", "that is all", "that's all", "hope this helps", "I hope this helps",
        "happy to help", "nice work", "good work", "great work", "good job", "great job", "well done", "review complete";
    // So does one of these with one of the endings, as in `Let me know if you need more`.
    OFFER_LEADS = "let me know if you", "please let me know if you", "feel free to ask if you";
    OFFER_ENDINGS = "need more", "need more detail", "need more details", "need anything else", "need anything more",
        "need further help", "need any further help", "have questions", "have any questions", "have further questions",
        "have any other questions", "want more detail", "want more details", "would like more detail",
        "would like more details";

    // These stand between a score and the top of its scale.
    SCALE_MARKS = "/", "out of ", "of ";
    // After a score, this offers another one.
    ALTERNATIVES = "otherwise";
    // After a score, these correct it if another number follows.
    CORRECTIONS = "→", "⇒", "->", "=>", "revised", "corrected", "correction", "lowered", "downgraded", "adjusted", "actually";

    // Severities that block.
    BLOCKING = "error", "blocker", "blocking", "critical", "high", "major", "P0", "P1";
    // Severities that do not.
    ADVISORY = "warning", "warn", "medium", "moderate", "minor", "low", "info", "informational", "note", "nit", "nitpick",
        "trivial", "style", "cosmetic", "suggestion", "none", "P2", "P3", "non_blocking", "non-blocking";
    // A list item with one of these labels cannot be the only result.
    NOTE_LABELS = "note", "info", "informational", "none";
    // Entries of a list that are no finding.
    NO_FINDING = "none", "none found", "N/A";
    // Values of `error` that report none.
    NO_ERROR = "no error", "no errors", "no errors found", "no errors detected", "no errors occurred", "no error occurred";
    // Keys that hold closed findings.
    CLOSED = "resolved", "fixed", "addressed", "previous";
    // A finding's own statuses that close it, in any list.
    CLOSING_STATUSES = "resolved", "fixed";
    // A finding's own keys that say whether it is closed.
    CLOSING_FLAGS = "resolved", "fixed", "addressed";
    // The values of a key such as `fixed` or `blocking`.
    TRUE = "true", "yes";
    FALSE = "false", "no";

    // If one of these keys is false, its object does not pass.
    SUCCESS_KEYS = "success", "approved", "tests_passed", "build_passed", "lint_passed", "testsPassed", "buildPassed",
        "lintPassed";
    // Nor does it if one of these speaks against the work.
    OTHER_VERDICT_KEYS = "status", "decision", "final_verdict", "overall_verdict", "finalVerdict", "overallVerdict";

    // The names of a list of findings.
    LIST_KEYS = "diagnostics", "findings", "issues";
    // The names of a list in which each entry blocks.
    BLOCKING_LIST_KEYS = "blocker", "blockers", "blocking", "merge_blockers", "mergeBlockers", "must_fix", "mustFix",
        "must_fixes", "required_changes", "requiredChanges", "required_fixes", "requiredFixes", "changes_required",
        "changesRequired", "showstoppers";
    // After one of those or a blocking severity, these name such a list too, as the names of a list of findings do.
    PROBLEM_NOUNS = "problems", "concerns", "items", "comments", "bugs", "defects";
    // The keys of a finding's severity.
    SEVERITY_KEYS = "severity", "priority", "level", "blocking";
    // The keys of its message, in order of preference.
    MESSAGE_KEYS = "message", "title", "issue", "description", "body";
    // Its message if it has no other. A whole review has these keys too, so in broken JSON they are no sign of a finding.
    LESSER_MESSAGE_KEYS = "summary", "comment";
    // The keys of its longer text.
    DESCRIPTION_KEYS = "message", "issue", "description", "body", "details", "detail", "explanation";
    // The keys of its suggested fix.
    SUGGESTION_KEYS = "suggestion", "suggested_fix", "suggestedFix", "fix", "recommendation", "remediation";
    // The keys of the agent's reason for its verdict.
    REASON_KEYS = "summary", "reason", "reasoning", "explanation", "why", "feedback", "overall_explanation";
    // The labels of a fence in which an agent gives its own answer. Any other is taken for a programming language.
    OWN_LABELS = "", "json", "jsonc", "json5", "jsonl", "ndjson", "yaml", "yml", "toml", "xml", "text", "txt", "plain",
        "plaintext", "markdown", "md", "output", "result", "review", "verdict", "answer", "decision", "status", "summary",
        "report";
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The words in backticks in each cell of the table row that opens with `first_cell`.
    fn cells<'a>(page: &'a str, first_cell: &str) -> Vec<Vec<&'a str>> {
        let row = page.lines().find(|line| line.starts_with(first_cell)).unwrap();
        row.split('|').skip(1).map(|cell| cell.split('`').skip(1).step_by(2).collect()).collect()
    }

    #[test]
    fn the_manual_lists_these_words_and_no_others() {
        let statements = include_str!("../docs/statements.md");
        let reference = include_str!("../docs/reference.md");
        for (page, first_cell, column, words) in [
            (statements, "| `verdict`", 0, VERDICT_KEYS),
            (statements, "| `status`", 0, STATUS_KEYS),
            (statements, "| in the remark's first sentence", 1, SENTENCE_CAVEATS),
            (statements, "| there too, unless negated", 1, OPEN_CAVEATS),
            (statements, "| opening a clause", 1, CLAUSE_CAVEATS),
            (statements, "| on the line, or opening the next", 1, LINE_CAVEATS),
            (statements, "| opening the next line", 1, NEXT_LINE_CAVEATS),
            (statements, "| in the remark's first sentence", 2, SENTENCE_DOUBTS),
            (statements, "| opening a clause", 2, CLAUSE_DOUBTS),
            (reference, "| blocking", 1, BLOCKING),
            (reference, "| advisory", 1, ADVISORY),
        ] {
            assert_eq!(cells(page, first_cell)[column], words);
        }
        for token in [Token::Pass, Token::Fail, Token::Insufficient] {
            let row = cells(reference, &format!("| `{}` |", token.name()));
            for (cell, wanted) in row[1..].iter().zip([Vocabulary::Common, Vocabulary::Review, Vocabulary::Prose]) {
                let known = TABLE.iter().find(|(vocabulary, own, _)| (*vocabulary, *own) == (wanted, token));
                assert_eq!(cell, known.map_or(&[][..], |(_, _, words)| words));
            }
        }
    }
}
