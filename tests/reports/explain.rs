//! `--explain`.

use serde_json::json;

use crate::support::{FAIL, PASS, Shell, verdict};

#[test]
fn it_says_what_was_found_what_decided_and_what_to_change() {
    let ran = verdict("gate --explain").reads(format!("Before: {PASS}\n{{\"n\":1}}\nNow: {FAIL}"));
    ran.fails().says("verdict gate: HOLLOW_SUCCESS (fail)\n").says("one failure").says("\nNext ");
    ran.says("line 1, column 9: object votes \"PASS\" (pass)").says("line 2, column 1: object lacks the field");
    ran.says("line 3, column 6: object votes \"FAILED\" (fail)").never_says("\x1b");
}

#[test]
fn it_leaves_standard_output_and_the_status_alone() {
    verdict("extract-json --explain").reads(PASS).answers(PASS).says("every verdict agrees");
    verdict("load-findings --explain").reads("{\"findings\":[]}").passes().says("result with 0 findings");
}

#[test]
fn the_filters_and_an_envelope_are_explained_too() {
    let choice = verdict("choose --one-of merge,wait --explain").reads(r#"{"verdict":"wait","reason":"It is large"}"#);
    choice.says("Agent says  It is large").says(r#"object votes "wait" (an option)"#);
    verdict("extract-json --explain").reads(r#"{"n":1}"#).says("object lacks the field");
    let run = json!({"type": "result", "subtype": "success", "is_error": false, "result": PASS});
    verdict("gate --explain").reads(run.to_string()).says("Format      claude-code");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn it_fits_a_screen_and_says_what_it_left_out() {
    let long = "word ".repeat(500);
    let finding = json!({"severity": "high", "message": long, "path": long, "action": "human"});
    let gap = json!({"aspect": long, "reason": long});
    let answer = json!({"verdict": long, "findings": vec![finding; 50], "unexamined": vec![gap; 50]}).to_string();
    let shell = Shell::new().file("a", [answer, PASS.repeat(100), FAIL.to_owned(), PASS.repeat(100)].concat());
    let ran = shell.run("verdict gate --explain a a a a a a");
    ran.says("(3 more not shown)")
        .says("(196 more not shown)")
        .says("(296 more not shown)")
        .says("(298 more not shown)");
    assert!(ran.stderr.lines().count() <= 30 && ran.stderr.lines().all(|line| line.chars().count() <= 100), "{ran:#?}");
}

#[test]
fn the_remedy_fits_the_form_of_the_answer() {
    verdict("gate")
        .reads(r#"{"n": 1, "review": {"verdict": "PASS"}}"#)
        .is_undecided("no-field")
        .says(r#"--field "review.verdict""#);
    verdict("gate").reads(r#"{"$(id)": {"verdict": "PASS"}}"#).is_undecided("no-field").never_says("--field");
    verdict("gate").reads(r#"{"findings": []}"#).is_undecided("no-field").says("load-findings");
    verdict("gate").reads(r#"{"a": []}"#).is_undecided("no-field").never_says("load-findings");
    verdict("gate --line VERDICT").reads("So:\n> VERDICT: PASS").is_undecided("no-json").says("alone on a line");
    verdict("extract-json")
        .reads(r#"{"verdict": "PASS", "verdict": "FAIL"}"#)
        .says(r#"says "PASS", but also says "FAIL""#);
}

#[test]
fn it_names_the_requirement_the_object_and_the_count() {
    verdict("gate --explain --require 'a > 1'")
        .reads(r#"{"verdict":"PASS","a":1}"#)
        .fails()
        .says(r#"--require "a > 1" is false"#);
    verdict("gate")
        .reads(r#" {"verdict":"PASS","verdict":"LGTM"}"#)
        .says("in the object at line 1, column 2, the field");
    let two_lists = r#"{"findings":[{"severity":"low","message":"m"}],"issues":[{"severity":"low","message":"n"}]}"#;
    verdict("load-findings --explain").reads(two_lists).passes().says("result with 2 findings");
}

#[test]
fn only_a_result_that_needs_a_change_has_advice() {
    verdict("gate --explain").reads(PASS).passes().never_says("Next");
    verdict("gate --explain").reads(r#"{"verdict":"UNCLEAR"}"#).exits(3).says("the agent itself could not decide");
    verdict("gate").reads(r#"{"a":{"verdict":"PASS"}} {"b":"#).is_undecided("truncated").never_says("--field");
    verdict("gate").reads(r#"I say "verdict": "PASS"."#).is_undecided("no-json").never_says("alone on a line");
}
