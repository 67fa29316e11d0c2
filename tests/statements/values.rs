//! What the value of a statement says.

use crate::support::verdict;

#[test]
fn a_pass_word_may_have_notes_a_comment_or_an_option_beside_it() {
    verdict("gate --prose").decides(&[
        ("Verdict: Approve with 2 nits", "pass"),
        ("verdict: PASS # or FAIL", "pass"),
        ("Verdict: ☑ Approve ☐ Request changes", "pass"),
        ("Verdict: APPROVED for merge", "pass"),
        ("Verdict: PASS\nConditions are all tested.", "pass"),
        ("Verdict: PASS\nConditions: none", "pass"),
    ]);
    verdict("gate --line Verdict").decides(&[("Verdict: APPROVED for merge", "undecided")]);
}

#[test]
fn a_comment_may_set_a_condition_and_ends_with_its_line() {
    verdict("gate --prose").decides(&[
        ("verdict: PASS # fine, as long as the leak is fixed", "undecided"),
        ("verdict: PASS # once the build is green", "undecided"),
        ("verdict: PASS # pending a review", "undecided"),
        ("verdict: PASS # fine\nif it builds", "undecided"),
        ("verdict: PASS # PASS | CONDITIONAL | FAIL", "pass"),
        ("verdict: PASS # raised from FAIL after the fixes", "pass"),
    ]);
    verdict("gate").decides(&[
        ("PASS # all good", "pass"),
        ("PASS # only if it builds", "undecided"),
        ("PASS # lint\nFAIL # tests", "undecided"),
        ("FAIL # once more", "fail"),
    ]);
    verdict("gate --tag verdict").decides(&[("<verdict>PASS # lint\nFAIL # tests</verdict>", "undecided")]);
}

#[test]
fn a_refusal_takes_back_a_clean_list_of_findings() {
    verdict("load-findings --strict").decides(&[
        ("{\"findings\": []}\nDo not merge this.", "conflict"),
        (r#"{"findings": [{"severity": "low", "message": "Do not merge the two loops"}]}"#, "pass"),
    ]);
}

#[test]
fn no_takes_the_force_from_three_words_of_its_clause() {
    verdict("gate --prose").decides(&[
        ("Verdict: PASS — no review pending", "pass"),
        ("Verdict: PASS — no nits, review pending", "undecided"),
        ("Verdict: PASS — no time for the review that is pending", "undecided"),
    ]);
}

#[test]
fn another_verdict_word_in_the_remark_is_a_condition() {
    verdict("gate --prose").decides(&[
        ("Verdict: PASS (partial)", "undecided"),
        ("Verdict: PASS — one check is UNKNOWN", "undecided"),
        ("Verdict: PASS — the job was rejected by CI", "undecided"),
        ("Verdict: PASS — it handles unknown keys", "pass"),
    ]);
}

#[test]
fn a_failing_word_is_a_template_only_among_verdict_words() {
    verdict("gate --prose").decides(&[
        ("Verdict: FAIL / PASS / HOLD\n\nVerdict: PASS", "pass"),
        ("Verdict: FAIL or PASS or maybe", "fail"),
        ("Verdict: FAIL / PASS / A", "fail"),
        ("Verdict: FAIL / PASS / NOT SURE YET", "fail"),
        ("Verdict: FAIL, PASS", "fail"),
    ]);
}

#[test]
fn under_a_heading_a_failing_word_may_open_a_sentence() {
    verdict("gate --prose").decides(&[
        ("## Verdict\nFailed: 0", "undecided"),
        ("## Verdict\nEmpty `input` is handled", "undecided"),
        ("## Verdict\nFailed tests were fixed", "undecided"),
        ("## Verdict\nRejected because tests are red", "fail"),
        ("## Verdict\nRejected this as it is", "fail"),
        ("## Verdict\nChanges requested tests are red", "fail"),
        ("## Verdict\nRejected outright today", "fail"),
    ]);
    verdict("gate").decides(&[
        (r#"{"verdict": "failed: 0"}"#, "unknown-word"),
        (r#"{"verdict": "Failed tests were fixed"}"#, "unknown-word"),
    ]);
}

#[test]
fn a_word_in_capitals_is_an_unknown_verdict_unless_it_only_opens_a_sentence() {
    verdict("gate").decides(&[
        ("{\"verdict\":\"PASS\"}\nVerdict: HOLD", "conflict"),
        ("{\"verdict\":\"PASS\"}\nVerdict: HOLD for now", "conflict"),
        ("{\"verdict\":\"PASS\"}\nVerdict: DEFERRED for now", "conflict"),
        ("{\"verdict\":\"PASS\"}\nVerdict: A", "pass"),
        ("{\"verdict\":\"PASS\"}\nVerdict: API changes look fine", "pass"),
        ("{\"verdict\":\"PASS\"}\nVerdict: APIs, mostly fine", "pass"),
        ("{\"verdict\":\"PASS\"}\n## Verdict\nHTTP changes look fine", "pass"),
    ]);
}

#[test]
fn ready_to_merge_is_answered_by_yes_or_no() {
    verdict("gate --prose").decides(&[
        ("Ready to merge? Not until it builds", "fail"),
        ("Ready to merge? No blockers", "undecided"),
        ("Ready to merge? Yes or no, if unsure\nReady to merge? Yes", "pass"),
    ]);
    verdict("gate --prose --pass SHIP").decides(&[("Ready to merge? Yes", "undecided")]);
}

#[test]
fn a_verdict_that_refuses_stops_a_score() {
    verdict("gate --pass-if 'score >= 7'").decides(&[
        (r#"{"score": 9, "verdict": "No"}"#, "undecided"),
        (r#"{"score": 9, "verdict": "Good work; do not merge"}"#, "undecided"),
    ]);
}

#[test]
fn a_score_in_a_sentence_counts_too() {
    verdict("gate --line Score --pass-if 'Score >= 7'").decides(&[("Score: 9\nOn reflection the score: 3", "fail")]);
}

#[test]
fn a_label_in_text_is_a_finding_only_if_it_has_something_to_say() {
    verdict("load-findings --strict").decides(&[
        ("- Low: a typo\n- High: None found", "pass"),
        ("- Low: a typo\n- High: false", "pass"),
        ("- Low: a typo\n- [HIGH] None", "pass"),
        ("- Low: a typo\n### High:\nNone", "pass"),
        ("- Low: a typo\n### High:\nData is lost", "fail"),
        ("- Low: a typo\n- High: 0 byte files crash it", "fail"),
        ("[P1] none", "fail"),
        ("[P1]\nNone", "fail"),
    ]);
}

#[test]
fn a_severity_in_a_sentence_is_no_label() {
    verdict("load-findings --strict").decides(&[
        ("- Low: a typo\n- [High level notes] fine", "pass"),
        ("- Low: a typo\n- High level design: fine", "pass"),
        ("- Low: a typo\nP0: our word for an outage", "pass"),
        ("- Low: a typo\n- P0 items are done", "pass"),
        ("- Low: a typo\n**P0** items are done", "pass"),
        ("- Low: a typo\n- **P0 items** are done", "pass"),
        ("- Low: a typo\n### Step [12] is done", "pass"),
        ("- Low: a typo\n### See [P0 list]", "pass"),
        ("- Low: a typo\n- see [P0] above", "pass"),
        ("- Low: a typo\n- See docs/a.md for [P0] items", "pass"),
    ]);
}

#[test]
fn a_bare_or_contracted_negation_stops_a_pass() {
    verdict("gate --prose").decides(&[
        ("Verdict: Approve (not!)", "undecided"),
        ("Verdict: Approve... not", "undecided"),
        ("Verdict: PASS, never", "undecided"),
        ("Verdict: PASS (I didn't run the tests)", "undecided"),
        ("Verdict: PASS — it wasn’t tested", "undecided"),
        ("Verdict: PASS — I cannot run it", "undecided"),
        ("Verdict: PASS — not a single problem", "pass"),
        ("Verdict: PASS — it doesn't allocate", "pass"),
    ]);
}
