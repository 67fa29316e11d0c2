//! What an option of `gate` may do to the token, on generated replies and with every combination of options.

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

use crate::support::random::{Often, for_all, one_of};
use crate::support::{PASS, Ran, Shell, verdict};

#[rustfmt::skip]
const PASSING: [&str; 10] = [
    PASS, r#"{"verdict":"PASS","score":8,"Status":"ok"}"#, r#"{"score":9}"#, "Verdict: PASS", "Status: PASS", "Lint: PASS",
    "Score: 8/10", "<done>PASS</done>", r#"{"review":{"verdict":"PASS"}}"#, "{'verdict':'PASS','score':8,}",
];
#[rustfmt::skip]
const FAILING: [&str; 8] = [
    r#"{"verdict":"FAIL: data loss"}"#, "Verdict: FAIL", "Tests: FAIL", "**Build** - ❌", "<tests>failed</tests>",
    r#"{"result":"rejected"}"#, "Advice: do not merge", r#"{"findings":[{"severity":"high","message":"Data loss"}]}"#,
];
#[rustfmt::skip]
const OTHERS: [&str; 12] = [
    "Looks fine.", "Status: BROKEN", "Score: 3", r#"{"score":2}"#, r#"{"verdict":"UNCLEAR"}"#, "> Verdict: PASS", "## Status",
    r#"{"verdict":"PASS","sc"#, r#"{"findings":[{"severity":"medium","message":"Slow"}]}"#, r#"{"verdict":"PASS|FAIL"}"#,
    r#"{"findings":[{"severity":"odd","message":"Odd"}]}"#, "Verdict: PASS if it builds",
];

const READING: [&str; 7] =
    ["--prose", "--line Status", "--line Score", "--tag done", "--repair", "--pick last", "--pass-if 'score >= 7'"];
const REPORTING: [&str; 4] =
    ["--json", "--explain", "--json --output Status --output score", "--json --explain --output Lint"];
#[rustfmt::skip]
const LOWERING: [&str; 6] = [
    "--require 'score >= 7'", "--require 'Status != null'", "--require-text fine", "--forbid-text Lint", "--at-end",
    "--fail-on medium,odd",
];

fn reply() -> impl Strategy<Value = String> {
    let line = prop_oneof![5 => one_of(&PASSING), 1 => one_of(&FAILING), 3 => one_of(&OTHERS)];
    vec(line, 1..4).prop_map(|lines| lines.join("\n"))
}

fn combinations(options: &[&str]) -> Vec<String> {
    let chosen = |bits: usize| options.iter().enumerate().filter(move |(index, _)| bits >> index & 1 == 1);
    (0..1 << options.len()).map(|bits| chosen(bits).map(|(_, option)| format!("{option} ")).collect()).collect()
}

fn reading() -> impl Strategy<Value = String> {
    proptest::sample::select(combinations(&READING))
}

/// A failure is lowest, and a pass highest.
fn height(ran: &Ran) -> usize {
    [1, 3, 0].iter().position(|status| *status == ran.status).unwrap_or_else(|| panic!("{ran:#?}"))
}

#[test]
fn reporting_options_never_change_the_token() {
    let passes = Often::default();
    for_all(250, (reading(), one_of(&LOWERING), any::<bool>(), reply()), |(reading, lowering, lowers, reply)| {
        let options = if lowers { format!("{reading} {lowering}") } else { reading };
        let plain = verdict(&format!("gate {options}")).reads(&reply);
        passes.note(plain.status == 0);
        for reporting in REPORTING {
            verdict(&format!("gate {options} {reporting}")).reads(&reply).exits(plain.status);
        }
    });
    passes.held_in_one_of(10);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn reports_never_change_the_token() {
    let reports = "--summary s --dotenv d --gitlab-report g --github --output Status --output Lint";
    for_all(40, (reading(), reply()), |(reading, reply)| {
        let plain = verdict(&format!("gate {reading}")).reads(&reply);
        let reported = Shell::new().stdin(&reply).run(&format!("verdict gate {reading} {reports}"));
        reported.prints(plain.line()).exits(plain.status);
    });
}

#[test]
fn lowering_options_never_raise_the_token() {
    let lowered = Often::default();
    let lowering = combinations(&LOWERING);
    for_all(60, (reading(), reply()), |(reading, reply)| {
        let runs: Vec<Ran> =
            lowering.iter().map(|more| verdict(&format!("gate {reading} {more}")).reads(&reply)).collect();
        lowered.note(runs.iter().any(|ran| height(ran) < height(&runs[0])));
        for (bits, ran) in runs.iter().enumerate() {
            for without in (0..LOWERING.len()).map(|index| &runs[bits & !(1 << index)]) {
                assert!(height(ran) <= height(without), "{ran:#?} is above {without:#?}");
            }
        }
    });
    lowered.held_in_one_of(3);
}

#[test]
fn renaming_a_findings_file_or_list_changes_nothing() {
    let files = ["fixed_point.rs", "src/previous.rs", "resolved.py", "action.yml", "addressed/a.go", "unexamined.md"];
    let lists = ["action_items", "actions", "fixed_later", "previous_work", "resolver", "addressed_to", "concerns"];
    let blocked = Often::default();
    let choices = (reading(), one_of(&["high", "low", "critical"]), any::<bool>(), one_of(&files), one_of(&lists));
    for_all(150, choices, |(reading, severity, has_message, file, list)| {
        let finding =
            if has_message { json!({"severity": severity, "message": "m"}) } else { json!({"severity": severity}) };
        let replies = |file: &str, list: &str| {
            [
                json!({"verdict": "PASS", "score": 8, "findings": {file: [finding]}}),
                json!({"verdict": "PASS", "score": 8, "findings": [], list: [finding]}),
                json!({"verdict": "PASS", "score": 8, "findings": [], "files": {file: {list: [finding]}}}),
            ]
        };
        for (renamed, plain) in replies(file, list).iter().zip(replies("a.rs", "items")) {
            for command in [&format!("gate {reading}"), "load-findings"] {
                let wanted = verdict(command).reads(plain.to_string());
                blocked.note(wanted.line() == "HOLLOW_SUCCESS");
                verdict(command).reads(renamed.to_string()).prints(wanted.line());
            }
        }
    });
    blocked.held_in_one_of(2);
}

/// What the reply gives with the flag that its warning suggests.
fn follow_suggestion(reply: &str) -> Option<Ran> {
    let ran = verdict("gate").reads(reply);
    let (_, advice) = ran.stderr.split_once("; add --").or_else(|| ran.stderr.split_once("; use --"))?;
    Some(verdict(&format!("gate --{}", advice.split(" to ").next()?.replace('"', "'"))).reads(reply))
}

#[test]
fn following_a_suggestion_never_passes_a_reply_that_holds_a_failure() {
    let leads_to_pass = Often::default();
    for_all(300, (vec(one_of(&PASSING[3..]), 1..3), one_of(&FAILING), 0..3_usize), |(mut lines, failure, at)| {
        leads_to_pass.note(follow_suggestion(&lines.join("\n")).is_some_and(|ran| ran.status == 0));
        lines.insert(at.min(lines.len()), failure);
        if let Some(ran) = follow_suggestion(&lines.join("\n")) {
            assert_ne!(ran.status, 0, "{ran:#?}");
        }
    });
    leads_to_pass.held_in_one_of(2);
}

#[test]
fn no_flag_is_suggested_for_the_verdict_of_another_time() {
    assert_eq!(follow_suggestion("Lint: PASS").unwrap().status, 0);
    for reply in
        ["Previous: PASS", "Expected result: PASS", "<example>PASS</example>", r#"{"prior":{"verdict":"PASS"}}"#]
    {
        assert!(follow_suggestion(reply).is_none(), "{reply}");
    }
}

#[test]
fn statements_that_only_an_option_reads_do_not_crowd_out_a_failure() {
    let reply = "a: 1\n".repeat(120_000) + "Verdict: FAIL";
    verdict("gate --prose --require 'a == 1'").reads(&reply).fails();
    verdict("gate --prose --json --output a").reads(&reply).exits(1);
}
