//! Rules that several readers need. Each test gives one rule to all of them.

use crate::support::verdict;

#[test]
fn every_kind_of_heading_puts_a_pass_in_another_time() {
    let headings =
        ["## T", " ## T", "   # T", "##T", "<h2>T</h2>", "<H3>T</H3>", "- ## T", " **T**", "__T__", " T\n ---"];
    for heading in headings {
        let under = |title| format!("Hello.\n\n{}\nVerdict: PASS\n", heading.replace('T', title));
        verdict("gate --prose").decides(&[(&under("Previous review"), "undecided"), (&under("Summary"), "pass")]);
    }
}

#[test]
fn a_reference_or_a_comment_ends_no_section() {
    for line in ["#12 is fixed", "#include <a.h>", "    # a comment"] {
        verdict("gate --prose").decides(&[(&format!("## Previous review\n{line}\n\nVerdict: PASS"), "undecided")]);
    }
    verdict("gate --prose").decides(&[(" ## Previous review\nIt failed.\n<h2>Now</h2>\nVerdict: PASS", "pass")]);
}

#[test]
fn a_caveat_stops_a_pass_and_a_score_alike() {
    for (remark, wanted) in [
        (" (conditional on the fix)", "undecided"),
        (" - as soon as the build is green", "undecided"),
        (" (the leak must be fixed)", "undecided"),
        (" (security review pending)", "undecided"),
        (", provisional", "undecided"),
        (", subject to the audit", "undecided"),
        ("\nAs long as the build is green.", "undecided"),
        ("\n\nOnce it builds.", "undecided"),
        ("\nConditions: fix the leak", "undecided"),
        (" (nothing pending)", "pass"),
        (" (it isn't conditional)", "pass"),
        ("\nConditions: none", "pass"),
    ] {
        verdict("gate --prose").decides(&[(&format!("Verdict: PASS{remark}"), wanted)]);
        verdict("gate --prose --pass-if 'score >= 7'").decides(&[(&format!("Score: 9{remark}"), wanted)]);
    }
}

#[test]
fn a_doubt_stops_only_a_pass() {
    verdict("gate --prose").decides(&[("Verdict: PASS (good, but terse)", "undecided")]);
    verdict("gate --prose --pass-if 'score >= 7'").decides(&[("Score: 8 (good, but terse)", "pass")]);
}

#[test]
fn a_negation_counts_in_any_letter_case() {
    for negation in ["cannot", "Cannot", "CANNOT", "Didn't", "COULDN’T", "Never"] {
        verdict("gate --prose").decides(&[
            (&format!("Verdict: PASS ({negation} run the tests)"), "undecided"),
            (&format!("I {negation} say:\nVerdict: PASS"), "undecided"),
        ]);
    }
}

#[test]
fn a_lone_word_may_stand_in_any_fence() {
    for fence in ["```", "~~~", "````", "~~~~~"] {
        let fenced = |label, word| format!("{fence}{label}\n{word}\n{fence}\n");
        verdict("gate").decides(&[(&fenced("", "FAIL"), "fail"), (&fenced("text", "PASS"), "pass")]);
        verdict("gate --at-end").decides(&[(&fenced("json", r#"{"verdict":"PASS"}"#), "pass")]);
    }
}

#[test]
fn a_finding_stays_closed_only_if_nothing_of_its_own_opens_it() {
    for (member, wanted) in [
        (r#""line":1"#, "pass"),
        (r#""status":"✅ Fixed""#, "pass"),
        (r#""status":"addressed""#, "pass"),
        (r#""fixed":true"#, "pass"),
        (r#""status":null,"resolved":"yes""#, "pass"),
        (r#""fixed":false"#, "fail"),
        (r#""Addressed":"no""#, "fail"),
        (r#""resolved":"partly""#, "fail"),
        (r#""status":"regressed""#, "fail"),
        (r#""status":"still present""#, "fail"),
        (r#""status":"fixed","resolved":false"#, "fail"),
    ] {
        let reply =
            format!(r#"{{"verdict":"PASS","previous_findings":[{{"severity":"high","message":"m",{member}}}]}}"#);
        verdict("gate").decides(&[(&reply, wanted)]);
    }
}

#[test]
fn an_entry_that_says_none_is_no_finding_in_a_string_or_in_text() {
    for (entry, wanted) in [
        ("High: none found", "pass"),
        ("**Critical:** None.", "pass"),
        ("[HIGH] N/A", "pass"),
        ("High: 0", "pass"),
        ("High: 0 (both fixed)", "pass"),
        ("High: none of the tests pass", "fail"),
        ("High: 0-day in the parser", "fail"),
        ("High: 0, Critical: 2", "fail"),
        ("[P1] None", "fail"),
    ] {
        let (in_string, in_text) = (format!(r#"{{"findings":["{entry}"]}}"#), format!("- {entry}\n- Low: a typo"));
        verdict("load-findings").decides(&[(&in_string, wanted), (&in_text, wanted)]);
    }
}

#[test]
fn a_decimal_under_a_heading_is_a_score_however_it_is_set() {
    for form in ["N", "**N**", "`N`", "**N**/10", "**N** / 10", "- **N**", "**N** out of 10", "[N]", "N ✅"] {
        let under = |number| format!("## Score\n\n{}\n", form.replace('N', number));
        verdict("gate --prose --pass-if 'score >= 7'").decides(&[(&under("7.5"), "pass"), (&under("6.5"), "fail")]);
    }
}
