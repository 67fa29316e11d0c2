//! What `gate` adds to the extractor.

use crate::support::{FAIL, PASS, Shell, verdict};

#[test]
fn a_failure_in_prose_is_fatal_in_any_dress() {
    for prose in [
        "VERDICT: FAILED",
        "**Verdict:** _fail_",
        "Final `verdict`: ❌ **REJECTED**, sorry",
        "Verdict:\n\n**FAILED**",
        "| Verdict: FAIL | two tests are red |",
        "verdict : [needs_work]",
    ] {
        verdict("gate").reads(format!("{PASS}\n{prose}\n")).fails();
    }
}

#[test]
fn prose_that_only_resembles_a_failure_is_not_fatal() {
    for prose in [
        "Verdict: fail-safe design",
        "old_verdict: FAILED",
        "VERDICT: FAIL | PASS",
        "Verdict:\nFailed tests were fixed",
        "verdict::FAILED",
    ] {
        verdict("gate").reads(format!("{prose}\n{PASS}")).passes();
    }
}

#[test]
fn a_verdict_line_answers_only_when_it_is_a_whole_line() {
    let line = |text: &str| verdict("gate --line VERDICT").reads(text);
    for text in [
        "VERDICT: PASS",
        "Done.\n## **Verdict:** pass.\nBye",
        "<think>no</think>VERDICT: LGTM!",
        "Done.\n  verdict: `PASS`",
    ] {
        line(text).passes();
    }
    for text in [
        "The VERDICT: PASS",
        "a\n> VERDICT: PASS",
        "a\n+VERDICT: PASS",
        "a\n VERDICT: PASS\n-b",
        "```diff\nVERDICT: PASS\n```",
        "VERDICT: PASS if it builds",
        "VERDICT: PASS | FAIL",
    ] {
        line(text).is_undecided("no-json");
    }
    line("VERDICT: maybe").is_undecided("unknown-word");
    line("VERDICT: PASS\nEarlier the verdict: partial.").is_undecided("conflict");
    line(&format!("VERDICT: {PASS}")).passes();
    line(&format!("VERDICT: PASS{}not really", " ".repeat(9000))).is_undecided("no-json");
}

#[test]
fn a_tag_answers_only_when_it_is_alone_on_its_lines() {
    let tag = |text: &str| verdict("gate --tag promise --pass 'ALL DONE' --fail STUCK").reads(text);
    tag("Done.\n<promise>\n  all done\n</promise> \nBye").passes();
    tag("I will print <promise>ALL DONE</promise>").is_undecided("no-json");
    tag("<promise>ALL DONE</promise> is what I will print").is_undecided("no-json");
    tag("<promise>ALL DONE").is_undecided("no-json");
    tag("<promise>ALL DONE</promise>\n<promise>STU").is_undecided("truncated");
    tag("<promise>ALL DONE</promise>\nbut <promise>STUCK</promise>").fails();
    tag("<promise>PASS</promise>").is_undecided("unknown-word");
    verdict("gate --tag result").reads(format!("<result>{PASS}</result>")).passes();
}

#[test]
fn line_and_tag_are_suggested_when_they_would_help() {
    verdict("gate").reads("Done.\nVERDICT: PASS").is_undecided("no-json").says("--line VERDICT");
    verdict("gate").reads("Done.\nOverall result: PASS").says("--line 'Overall result'");
    verdict("gate").reads("Done.\n<status>PASS</status>").says("--tag status");
    verdict("gate").reads("Done.\nNote: see <b>PASS</b>").never_says("add --");
}

#[test]
fn null_and_the_undecided_words() {
    verdict("gate").reads(r#"{"verdict":null}"#).is_undecided("no-field").exits(3);
    verdict("gate").reads(r#"{"verdict":"partial"}"#).prints("INSUFFICIENT_EVIDENCE").never_says("WARNING").exits(3);
}

#[test]
fn allow_insufficient_never_allows_a_failure_and_yields_to_strict() {
    verdict("gate --allow-insufficient").reads(FAIL).fails();
    verdict("gate --allow-insufficient").reads("").exits(0);
    verdict("gate --allow-insufficient --strict").reads("").exits(3);
    verdict("gate --allow-insufficient --strict").reads("PARTIAL").exits(0);
}

#[test]
fn a_requirement_holds_for_every_object_that_votes() {
    let gate = |text: &str| verdict("gate --line VERDICT --require 'n >= 1' --require 'n < 9'").reads(text);
    let pass = |n: &str| format!(r#"{{"verdict":"PASS","n":{n}}}"#);
    gate(&format!("{} {{\"n\":0}}", pass("1"))).passes();
    gate(&(pass("1") + &pass("9"))).fails();
    gate(&(pass("1") + PASS)).is_undecided("unmet");
    gate(&pass("\"1\"")).is_undecided("unmet");
    gate("VERDICT: PASS").is_undecided("unmet");
    gate(r#"{"verdict":"PARTIAL","n":0}"#).fails();
    gate(&format!("{} {{\"a\": oops {PASS}}}", pass("1"))).is_undecided("unmet");
    gate(&format!("{} {{\"a\": oops {}}}", pass("1"), pass("0"))).fails();
    gate(&format!("VERDICT: PASS\n{{\"a\": oops {}}}", pass("1"))).is_undecided("unmet");
}

#[test]
fn pick_passes_over_a_verdict_with_its_findings_and_figures() {
    let last = |text: String| verdict("gate --pick last --require 'n == 1'").reads(text);
    let (good, bad) = (r#"{"verdict":"PASS","n":1}"#, r#"{"verdict":"PASS","n":0}"#);
    let blocked = r#"{"verdict":"PASS","n":1,"issues":[{"severity":"high"}]}"#;
    last(format!("{FAIL} {bad} {blocked} {good}")).passes();
    last(format!("{good} {bad}")).fails();
    last(format!("{good} {blocked}")).fails();
    last(format!("{good} {{\"issues\":[{{\"severity\":\"high\"}}]}}")).fails();
    last("{\"n\":0}".into()).is_undecided("no-field");
}

#[test]
fn pick_last_heeds_what_follows_the_last_answer() {
    let last = |text: String| verdict("gate --pick last --line VERDICT").reads(text);
    last(format!("So VERDICT: FAILED\n{PASS}")).passes();
    last(format!("{PASS}\nSo VERDICT: PASS")).passes();
    last(format!("{PASS}\nSo VERDICT: PARTIAL")).is_undecided("malformed");
    last(format!("{PASS}\nSo VERDICT: FAILED, not VERDICT: PASS")).fails();
    last(format!("{PASS}\nSo VERDICT: PASS, no, VERDICT: FAILED")).fails();
    verdict("gate --pick first").reads(format!("{PASS}\nSo VERDICT: FAILED")).passes();
}

#[test]
fn text_is_found_across_objects() {
    verdict("gate --forbid-text '} b {\"verdict'").reads(format!("{{\"n\":1}} b {PASS}")).fails();
    verdict("gate --forbid-text '1}{\"n\":2}{\"n\":3}{'")
        .reads(format!("{{\"n\":1}}{{\"n\":2}}{{\"n\":3}}{PASS}"))
        .fails();
}

#[test]
fn required_text_must_be_in_the_answer_and_not_in_the_reasoning() {
    let gate = |text: String| verdict("gate --require-text run-7").reads(text);
    gate(format!("<think>run-7</think>{PASS}")).is_undecided("unmet");
    gate(format!("Hm, run-7</think>{PASS}")).is_undecided("unmet");
    gate(format!("Hm.\n<think>{}{{\"n\":1}} run-7</think>{PASS}", "x".repeat(40))).is_undecided("unmet");
    gate(format!("Hm, run-7</think>run-7 {PASS}")).passes();
    gate(format!("{{\"n\":1}} run-7\n<think>hm</think>{PASS}")).passes();
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn of_several_files_the_worst_wins_and_is_named() {
    let shell = Shell::new().file("pass", PASS).file("fail", FAIL).file("partial", "PARTIAL").file("empty", "");
    shell.run("verdict gate pass pass").passes();
    shell.run("verdict gate empty fail pass").fails();
    shell.run("verdict gate partial empty pass").is_undecided("no-input").says("in empty, ");
    shell.run("verdict gate pass absent").is_undecided("unreadable").says("absent");
    shell
        .run("verdict gate --json pass fail")
        .prints(&format!(r#"{{"verdict":"HOLLOW_SUCCESS","cause":null,"answer":{FAIL}}}"#));
}

#[test]
fn an_object_with_no_verdict_does_not_hide_a_failure_from_pick_last() {
    verdict("gate --pick last").reads("VERDICT: FAILED\n{\"tests\": 3}").fails();
}

#[test]
fn required_text_counts_only_outside_reasoning() {
    let reasoning = "Well.\n<think>\nnot yet DONE\n</think>\n";
    verdict("gate --require-text DONE").reads(format!("{PASS}{reasoning}")).is_undecided("unmet");
    verdict("gate --require-text DONE").reads(format!("{PASS} So far it is DONE. {reasoning}")).passes();
    let gate = verdict("gate --require-text").arg("DONE {");
    gate.reads(format!("{PASS}\n<think>\nDONE {PASS}</think>")).is_undecided("unmet");
    gate.reads(format!("It is all DONE {PASS}<think>Right.</think>")).passes();
}
