//! The forms of a statement, each beside the text that only looks like it.

use crate::support::verdict;

#[test]
fn a_row_of_two_cells_is_a_statement() {
    verdict("gate --prose").decides(&[
        ("| Verdict | PASS | last week |", "undecided"),
        ("| Verdict | |\n\nVerdict: PASS", "pass"),
        ("| Verdict | |\nFAIL", "fail"),
    ]);
    verdict("gate --prose --at-end").decides(&[("| Verdict | PASS |", "pass")]);
}

#[test]
fn a_dash_or_an_equals_sign_needs_more_than_a_colon_does() {
    verdict("gate --prose").decides(&[
        ("So that is my verdict — FAIL", "fail"),
        ("## What a verdict — fail", "fail"),
        ("To try it, set verdict=FAIL\nVerdict: PASS", "pass"),
        ("verdict==FAIL\nVerdict: PASS", "pass"),
        ("It returns Verdict::FAIL on an error.\nVerdict: PASS", "pass"),
        ("Verdict::Fail\nVerdict: PASS", "pass"),
        ("Design decision - REJECT empty input\n\nVerdict: PASS", "pass"),
        ("Overall - FAIL", "fail"),
        ("Gate — PASS", "pass"),
    ]);
}

#[test]
fn a_sentence_with_is_can_fail_but_not_pass() {
    verdict("gate --prose").decides(&[
        ("My verdict is PASS", "undecided"),
        ("My verdict is fail", "fail"),
        ("On balance the verdict is FAIL.", "fail"),
        ("Verdict: PASS\nMy verdict is PARTIAL", "undecided"),
        ("If the verdict is FAIL, it stops.\n\nVerdict: PASS", "pass"),
    ]);
}

#[test]
fn a_sentence_that_gives_the_key_a_failing_word_stops_a_pass() {
    verdict("gate").decides(&[
        ("{\"verdict\":\"PASS\"}\nVerdict should be FAIL: two tests are red", "conflict"),
        ("{\"verdict\":\"PASS\"}\nSo the verdict has been changed to REJECT.", "conflict"),
        ("{\"verdict\":\"PASS\"}\nSo the verdict should be UNKNOWN for empty input.", "pass"),
        ("{\"verdict\":\"PASS\"}\nIt prints the verdict FAIL in red.", "pass"),
        ("{\"verdict\":\"PASS\"}\nThat is my verdict. To REJECT it would be wrong.", "pass"),
    ]);
}

#[test]
fn a_longer_label_must_open_its_line() {
    verdict("gate --prose").decides(&[
        ("Verdict now: FAIL", "fail"),
        ("Verdict is now: FAIL", "fail"),
        ("Verdict (second round): FAIL", "fail"),
        ("See the verdict table: FAIL is red.\n\nVerdict: PASS", "pass"),
    ]);
}

#[test]
fn a_key_in_a_sentence_is_read_past_any_white_space() {
    verdict("gate --prose").decides(&[(&format!("So the verdict:{}FAIL", " ".repeat(210)), "fail")]);
}

#[test]
fn the_value_may_stand_below_its_label() {
    verdict("gate --prose").decides(&[
        ("verdict: |\n  PASS", "pass"),
        ("verdict: # see below\n  FAIL", "fail"),
        ("verdict:\n  reviewer: bot\n  status: FAIL", "fail"),
        ("Verdict:\n  FAIL: two tests are red", "fail"),
        ("Verdict:\n  changes requested: see below", "fail"),
        ("## Verdict\n\n=====\nPASS", "pass"),
        ("## Verdict\n```text\nFAIL\n```", "fail"),
        ("## Verdict\n4.1 FAIL", "fail"),
        ("## Assessment\nReady to merge? Yes", "pass"),
    ]);
    verdict("gate --line Verdict --at-end").decides(&[("## Verdict\nPASS", "pass")]);
}

#[test]
fn a_progress_list_is_no_pass() {
    verdict("gate --line Status --pass DONE").decides(&[
        ("## Status\n- Done: the parser", "undecided"),
        ("## Status\nDone: the parser\nNext: the lexer", "undecided"),
        ("## Status\nDone: all three steps ran", "pass"),
    ]);
}

#[test]
fn later_lines_under_the_heading_can_take_a_pass_back() {
    verdict("gate --prose").decides(&[
        ("## Verdict\nAPPROVE\nSecurity: FAIL", "conflict"),
        ("## Verdict\n- Approve\n- Reject", "conflict"),
        ("## Verdict\n☑ Approve\n☑ Reject, mostly", "conflict"),
        ("## Verdict\nAPPROVE\n\n## Before the fix\nSecurity: FAIL", "pass"),
        ("## Verdict\nAPPROVE\n```\nflaky_test: FAIL\n```", "pass"),
        ("## Verdict\nAPPROVE\n  flaky_test: FAIL", "pass"),
        ("Verdict: APPROVE\nflaky_test: FAIL", "pass"),
    ]);
    verdict("gate --line Verdict").decides(&[("## Verdict\nAPPROVE\nflaky_test: FAIL", "pass")]);
}

#[test]
fn a_remark_wraps_onto_a_sentence_but_not_onto_another_field() {
    verdict("gate --prose").decides(&[
        ("Verdict: PASS, and that stands\nif the build is green", "undecided"),
        ("Verdict: PASS, and that stands\nfor one case: if it builds", "undecided"),
        ("VERDICT=PASS\nwhen=today", "pass"),
        ("verdict: PASS\nwhen: today", "pass"),
    ]);
}

#[test]
fn a_pass_may_close_the_last_line_of_plain_text() {
    verdict("gate --prose").decides(&[
        ("All checks ran. Verdict: PASS", "pass"),
        ("All checks ran. Verdict: PASS\nThat was last week.", "undecided"),
        ("| All checks ran. Verdict: PASS", "undecided"),
        ("+All checks ran. Verdict: PASS", "undecided"),
        ("As long as it builds I am happy. Verdict: PASS", "undecided"),
    ]);
}

#[test]
fn only_plain_words_make_a_title() {
    verdict("gate --prose").decides(&[("Security Verdict: PASS", "pass"), ("Round2 Verdict: PASS", "undecided")]);
}

#[test]
fn a_key_inside_an_object_is_no_statement() {
    verdict("gate --prose")
        .decides(&[("{\n\"verdict\": \"PASS\",\n\"last\": {\n\"decision\": \"REJECT\"\n}\n}", "pass")]);
}

#[test]
fn a_tag_passes_only_alone_and_with_no_cross() {
    verdict("gate --tag verdict").decides(&[
        ("<verdict>```json\n{\"verdict\":\"PASS\"}\n```</verdict>", "pass"),
        ("<verdict></verdict>\n<verdict>PASS</verdict>", "pass"),
        ("<b>Note</b> maybe <verdict>PASS</verdict>\nor not", "undecided"),
        (&format!("<verdict>PASS</verdict>{}if it builds", " ".repeat(5000)), "undecided"),
        ("<verdict>PASS</verdict> <- if it builds", "undecided"),
        ("❌ <verdict>PASS</verdict>", "undecided"),
        ("❌ <b><verdict>PASS</verdict></b>", "undecided"),
        ("Two tests are red ❌ <verdict>PASS</verdict>", "undecided"),
        ("<verdict>PASS</verdict> ❌", "undecided"),
        ("The ❌ is gone. <verdict>PASS</verdict>", "pass"),
        ("<verdict>FAIL</verdict> ❌", "fail"),
        ("For example:\n<verdict>FAIL</verdict>", "fail"),
    ]);
}

#[test]
fn a_key_between_colons_is_read_however_often_it_stands_there() {
    verdict("gate --prose").decides(&[
        (":verdict: PASS", "pass"),
        (":verdict: ❌ :verdict: PASS", "undecided"),
        (&format!("{} FAIL", ":verdict: ".repeat(20_000)), "fail"),
    ]);
}
