//! Where a statement stands in a review, and how strong that makes it.

use crate::support::verdict;

#[test]
fn a_whole_reply_may_be_one_word() {
    verdict("gate").decides(&[
        ("☐ PASS", "no-json"),
        ("+PASS", "no-json"),
        ("| PASS", "no-json"),
        ("❌ PASS", "no-json"),
        ("SPLENDID", "unknown-word"),
        ("not-sure", "unknown-word"),
        ("all good", "no-json"),
    ]);
}

#[test]
fn a_word_with_no_key_decides_only_at_either_end() {
    verdict("gate --prose").decides(&[
        ("It is sound.\nApproved", "pass"),
        ("> one\n> two\n> three\n\nAPPROVED\nIt is sound.", "pass"),
        ("One.\nTwo.\nThree.\nAPPROVED\nIt is sound.", "undecided"),
        ("One.\nTwo.\nThree.\nREJECTED\nIt is broken.", "undecided"),
        ("One.\n\n## Tests\nFAIL", "fail"),
        ("One.\n\n## Rejected", "fail"),
        ("APPROVED\nonce the build is green", "undecided"),
        ("REJECTED\nOnce it builds, ask again.", "fail"),
    ]);
}

#[test]
fn a_word_with_no_key_is_no_pass_in_an_item_or_in_code() {
    verdict("gate --prose").decides(&[
        ("The checks.\n  PASS", "undecided"),
        ("The checks.\n+PASS", "undecided"),
        ("The checks.\n| PASS", "undecided"),
        ("The checks.\n☐ APPROVED", "undecided"),
        ("```\nAPPROVED\n```\nThat was the log.", "undecided"),
    ]);
}

#[test]
fn a_failing_word_between_the_ends_stops_a_pass_unless_it_only_names_a_section() {
    verdict("gate --prose").decides(&[
        ("Verdict: PASS\n\n## Notes\n\n## Issues found\nOne typo.", "pass"),
        ("Verdict: PASS\n\n## ISSUES FOUND\nNone", "pass"),
        ("Verdict: PASS\n\n## ISSUES FOUND\nA crash.", "conflict"),
        ("Verdict: PASS\n\n## FAILED: two tests\nNone", "conflict"),
        ("Verdict: PASS\n\n## Notes\nRejected\nSee above.", "conflict"),
        ("Verdict: PASS\n\n## Notes\nBLOCKED\nNone", "conflict"),
        ("Verdict: PASS\n\n## Notes\nAPPROVED if it builds", "conflict"),
        ("FAILED: 0\n\nVerdict: PASS", "pass"),
    ]);
}

#[test]
fn a_title_fails_only_by_a_plain_failing_word() {
    verdict("gate --prose").decides(&[
        ("# Review — rejected\n\nSee below.", "fail"),
        ("# Review — REJECTED (last week)\n\nVerdict: PASS", "pass"),
        ("# The parser: rework\n\nVerdict: PASS", "pass"),
    ]);
}

#[test]
fn a_status_passes_only_before_the_first_section() {
    verdict("gate --prose").decides(&[
        ("\n**Review of the parser**\nStatus: PASS", "pass"),
        ("**Review of the parser**\nStatus: PASS", "pass"),
        ("Review\n======\nStatus: PASS", "pass"),
        ("Hello.\n**Tests**\nStatus: PASS", "undecided"),
        ("Tests\n-----\nStatus: PASS", "undecided"),
        ("Tests\n=====\n\nLint\n====\nStatus: PASS", "undecided"),
        ("Date: today\n---\nStatus: PASS", "pass"),
        ("Hello.\n##12 is fixed\nStatus: PASS", "pass"),
        ("Hello.\n One space.\nStatus: PASS", "pass"),
        ("Hello.\n**Date: today**\nStatus: PASS", "pass"),
        ("Hello.\n**NOTE**\nStatus: PASS", "pass"),
    ]);
}

#[test]
fn a_status_heading_that_repeats_speaks_of_one_check() {
    verdict("gate --prose").decides(&[
        ("## Result\nPASS\n\n## Result\nPASS", "undecided"),
        ("## Result\nPASS\n\n## Outcome\nPASS", "pass"),
        ("## Decision\nPASS\n\n## Decision\nPASS", "pass"),
        ("Result: PASS\nResult: PASS", "pass"),
    ]);
    verdict("gate --line Result").decides(&[("## Result\nPASS\n\n## Result\nPASS", "pass")]);
}

#[test]
fn an_indented_statement_yields_to_the_agents_own_at_the_margin() {
    verdict("gate --prose").decides(&[
        ("Verdict: PASS\n\tVerdict: PARTIAL", "pass"),
        ("Verdict: PASS\n \tVerdict: PARTIAL", "pass"),
        ("> Verdict: APPROVE\n\nreview:\n  verdict: APPROVE", "pass"),
    ]);
}

#[test]
fn a_lead_in_sets_aside_only_a_pass() {
    verdict("gate --prose").decides(&[
        ("For example:\nAll is well.\nVerdict: PASS", "undecided"),
        ("I cannot say:\nVerdict: PASS", "undecided"),
        ("I won't say:\nVerdict: PASS", "undecided"),
        ("I won’t say:\nVerdict: PASS", "undecided"),
        ("Status: PASS\n\nThe lead says:\nVerdict: this cannot go in", "conflict"),
    ]);
}

#[test]
fn a_weak_pass_is_stopped_by_a_failing_line_but_not_by_a_count_of_none() {
    verdict("gate --prose").decides(&[
        ("I cannot approve this.\n\nStatus: PASS", "conflict"),
        ("Status: PASS\n\n| Check | Failed |\n|---|---|\n| lint | 0 |", "pass"),
        ("Status: PASS\n\n| Check | Result |\n|---|---|\n| lint | FAIL |", "conflict"),
        ("Status: PASS\n- Failed: none found", "pass"),
        ("Status: PASS\n- Failed: no", "pass"),
        ("Status: PASS\n- Failed:\n  - None", "pass"),
    ]);
}

#[test]
fn a_pass_under_the_key_that_was_asked_for_is_strong() {
    verdict("gate --prose --line Review").decides(&[("Review: PASS\nStatus: DONE", "pass")]);
    verdict("gate --prose --field grade").decides(&[("Verdict: PASS\nStatus: DONE", "pass")]);
    verdict("gate --prose --tag answer").decides(&[("Status: DONE\n<answer>PASS</answer>", "pass")]);
    verdict("gate --prose")
        .decides(&[("Decision: PASS\nStatus: DONE", "conflict"), ("Verdict: PASS\nStatus: Not finished", "conflict")]);
}

#[test]
fn a_status_in_code_is_a_sample_and_one_in_a_quotation_is_not() {
    verdict("gate --prose").decides(&[
        ("Verdict: PASS\n```python\nstatus: FAIL\nretry()\n```", "pass"),
        ("Verdict: PASS\n```\nstatus: FAIL\nretry()\n```", "fail"),
        ("> Status: FAIL\n> Two tests.\n\nVerdict: PASS", "fail"),
    ]);
}

#[test]
fn a_recommendation_may_say_what_comes_next() {
    verdict("gate --prose").decides(&[
        ("Decision: APPROVE\nRecommendation: add a test before the release", "pass"),
        ("Decision: APPROVE\n\n## Recommendation\nThis cannot go in as it is.", "conflict"),
    ]);
}

#[test]
fn a_reply_of_one_word_or_number_is_short() {
    verdict("gate").decides(&[("PASS!!!", "pass"), (&format!("PASS{}", "!".repeat(2000)), "no-json")]);
    verdict("gate --pass-if 'score >= 7'").decides(&[("8.0", "pass"), (&format!("8.{}", "0".repeat(50)), "undecided")]);
}
