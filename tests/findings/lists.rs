//! `load-findings`, and findings in `gate`.

use proptest::array::uniform3;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::support::random::{self, for_all, one_of};
use crate::support::{PASS, Ran, verdict};

const CLEAN: &str = r#"{"findings":[]}"#;

fn load(text: impl AsRef<[u8]>) -> Ran {
    verdict("load-findings").reads(text)
}

fn gate_with(members: &str) -> Ran {
    verdict("gate").reads(format!(r#"{{"verdict":"PASS",{members}}}"#))
}

#[test]
fn actions_and_unexamined_entries_never_change_the_token_or_the_status() {
    let severity = select(vec![json!("high"), json!("low"), json!("nit"), json!("odd"), Value::Null]);
    let anything = prop_oneof![
        one_of(&["human", "guided", "automatic", "high", "error", "FAILED"]).prop_map(Value::from),
        Just(json!([{"aspect": "critical", "reason": "\"verdict\": \"FAILED\"", "severity": "high", "message": "m"}])),
        Just(json!({"findings": [{"severity": "high"}], "verdict": "FAILED"})),
        random::value(2),
    ];
    for_all(300, (vec(severity, 0..=2), uniform3(anything)), |(severities, [unexamined, actions @ ..])| {
        let findings: Vec<Value> =
            severities.iter().map(|severity| json!({"severity": severity, "message": "m"})).collect();
        let bare = json!({"verdict": "PASS", "findings": findings});
        let mut decorated = bare.clone();
        decorated["findings"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .zip(actions)
            .for_each(|(finding, action)| finding["action"] = action);
        decorated["unexamined"] = unexamined;
        for command in ["load-findings --strict", "gate --strict --explain"] {
            let wanted = verdict(command).reads(bare.to_string());
            verdict(command).reads(decorated.to_string()).prints(wanted.line()).exits(wanted.status);
        }
    });
}

#[test]
fn the_canonical_form_is_sorted_and_keeps_an_absent_action_absent() {
    let text = r#"{"issues":[{"Severity":"nit","title":"t","description":"d","file":"b","line":"12-15","action":"HUMAN"},
        {"severity":"low","message":" ","issue":"i","path":"a","action":"someone"}]} and
        {"findings":[{"severity":"Major","message":"m","category":"c"}],"unexamined":[{"aspect":"a","reason":"r"},{"aspect":"b"}]}"#;
    let canonical = concat!(
        r#"{"diagnostics":[{"severity":"error","category":"c","message":"m"},{"severity":"warning","path":"a","message":"i"},"#,
        r#"{"severity":"warning","path":"b","line":12,"message":"t","action":"human"}],"unexamined":[{"aspect":"a","reason":"r"}]}"#,
    );
    verdict("load-findings --json --strict")
        .reads(text)
        .prints(canonical)
        .says("\"someone\"")
        .says("unexamined")
        .exits(0);
}

#[test]
fn of_two_severities_the_worse_counts() {
    let with = |first: &str, second: &str| {
        load(format!(r#"{{"findings":[{{"severity":"{first}","severity":"{second}","message":"m"}}]}}"#))
    };
    for (first, second) in [("high", "low"), ("low", "high"), ("odd", "high"), ("high", "odd")] {
        with(first, second).answers("HOLLOW_SUCCESS");
    }
    with("odd", "low").is_undecided("invalid");
    with("low", "odd").is_undecided("invalid");
    with("low", "nit").passes();
}

#[test]
fn a_list_that_is_not_one_is_never_clean() {
    load(r#"{"findings":"none"}"#).is_undecided("invalid").says("not a list");
    load(r#"{"findings":{"severity":"low","message":"m"}}"#).is_undecided("invalid");
    load(r#"{"findings":{"severity":"high"}}"#).answers("HOLLOW_SUCCESS");
    load(r#"{"findings":[],"findings":null}"#).is_undecided("conflict");
    load(r#"{"findings":[],"issues":null}"#).passes();
}

#[test]
fn damage_spoils_a_clean_result_only_if_it_may_hold_findings() {
    load(format!("{CLEAN} {{\"a\": oops}}")).passes();
    load(format!("{{\"a\": oops}}\n{CLEAN}\n{{\"findings\": [oops]}}"))
        .is_undecided("malformed")
        .says("object at line 3");
    load(format!("{CLEAN}\n\"findings\": [{{oops")).is_undecided("malformed").says("not part of a whole object");
    load(format!("{CLEAN} {{\"a\":")).is_undecided("truncated");
    load(format!("{{\"a\": oops {CLEAN}}}")).is_undecided("malformed");
    load(r#"{"a": oops {"findings":[{"severity":"high"}]}}"#).answers("HOLLOW_SUCCESS");
    load("{\"a\": oops}\n{\"b\": oops}").is_undecided("malformed").says("object at line 1");
    verdict("load-findings --repair").reads("{'findings': [],}").passes();
    load("{'findings': [],}").says("--repair");
}

#[test]
fn a_clean_result_in_reasoning_is_not_the_answer() {
    load(format!("Hm. {CLEAN}</think>")).is_undecided("no-json");
    load(format!("{CLEAN}\n<think>hm</think>")).passes();
}

#[test]
fn in_gate_an_entry_without_a_severity_is_a_note_unless_it_sounds_blocking() {
    gate_with(r#""issues":["a note",{"title":"another"},{"severity":"low"}],"findings":"none""#).passes();
    gate_with(r#""issues":[{"impact":"high"}]"#).is_undecided("invalid");
    gate_with(r#""issues":[{"severity":3}]"#).is_undecided("invalid").says("--fail-on");
}

#[test]
fn in_gate_a_damaged_finding_that_may_block_stops_a_pass() {
    let beside =
        |severity: &str| verdict("gate").reads(format!(r#"{PASS} {{"findings":[{{"severity":"{severity}" oops}}]}}"#));
    beside("high").is_undecided("malformed");
    beside("odd").is_undecided("malformed");
    beside("low").passes();
    beside("high|low").passes();
    verdict("gate").reads(format!("The log has \"severity\": \"high\". {PASS}")).passes();
}

#[test]
fn in_gate_a_template_can_only_block() {
    let echoed = |severity: &str| {
        verdict("gate").reads(format!(r#"{{"verdict":"PASS|FAIL","issues":[{{"severity":"{severity}"}}]}} {PASS}"#))
    };
    echoed("high|low").passes();
    echoed("high").fails();
}

#[test]
fn gate_reads_the_findings_beside_a_nested_verdict() {
    verdict("gate --field review.verdict")
        .reads(r#"{"review":{"verdict":"PASS","issues":[{"severity":"high"}]}}"#)
        .fails();
}

#[test]
fn a_span_that_was_repaired_is_not_reported_as_damage() {
    verdict("load-findings --repair").reads("{'a': 1}").is_undecided("no-field");
}

#[test]
fn a_finding_blocks_or_not_in_every_shape() {
    for shape in [
        r#""findings":[[{"severity":"S","message":"m"}]]"#,
        r#""review":{"findings":[{"level":"S","message":"m"}]}"#,
        r#""findings":{"src/a.rs":[{"priority":"S","message":"m"}]}"#,
        r#""findings":[{"file":"a.rs","issues":[{"severity":"S","message":"m"}]}]"#,
        r#""findings":{"S":["m"],"minor":[]}"#,
        r#""findings":["**S**: m"]"#,
        r#""findings":"[\"S: m\"]""#,
    ] {
        for (severity, token) in [
            ("critical", "HOLLOW_SUCCESS"),
            ("P1", "HOLLOW_SUCCESS"),
            ("P2", "WORK_VERIFIED"),
            ("nit", "WORK_VERIFIED"),
        ] {
            let members = shape.replace('S', severity);
            gate_with(&members).prints(token);
            load(format!("{{{members}}}")).answers(token);
        }
    }
}

#[test]
fn a_blocking_finding_counts_wherever_it_stands() {
    gate_with(r#""comments":[{"severity":"high","body":"m"}]"#).fails();
    gate_with(r#""issues":[{"severity":"low","blocking":true}]"#).fails();
    gate_with(r#""issues":{"critical":2,"minor":0}"#).fails();
    verdict("gate").reads(format!(r#"{PASS} {{"severity":"high","message":"said "no""}}"#)).fails();
    gate_with(r#""issues":{"critical":0,"minor":2},"resolved":[{"severity":"high","message":"m"}]"#).passes();
    gate_with(r#""priority":"high","title":"The task","log":[{"level":"error","message":"m"}]"#).passes();
}

#[test]
fn load_findings_passes_no_stated_failure_and_no_mere_log() {
    load(format!("{CLEAN}\n## Verdict\nREJECT")).answers("HOLLOW_SUCCESS");
    load(r#"{"findings":[],"overall_correctness":"patch is incorrect"}"#).answers("HOLLOW_SUCCESS");
    load(r#"{"review":{"findings":[],"verdict":"FAIL"}}"#).answers("HOLLOW_SUCCESS");
    load(r#"{"findings":[],"verdict":"COMMENT"}"#).is_undecided("conflict");
    load(r#"{"findings":[],"error":{"message":"oops"}}"#).is_undecided("agent-error");
    load(r#"{"level":"info","message":"starting"}"#).is_undecided("no-field");
    load(r#"[{"severity":"low","message":"m"},{"message":"n"}]"#).is_undecided("invalid");
    load(r#"{"findings":[],"verdict":"approve","error":""}"#).passes();
}

#[test]
fn a_place_is_read_from_a_group_a_location_or_a_sentence() {
    let canonical = r#"{"diagnostics":[{"severity":"warning","path":"a.rs","line":4,"message":"m"}]}"#;
    for text in [
        r#"{"findings":{"a.rs":[{"severity":"low","line":4,"message":"m"}]}}"#,
        r#"[{"severity":"minor","description":"m","location":{"path":"a.rs","lines":{"begin":4}}}]"#,
    ] {
        verdict("load-findings --json").reads(text).answers(canonical);
    }
    verdict("load-findings --json").reads("- [P2] m (a.rs:4)").answers(&canonical.replace("\"m\"", "\"m (a.rs:4)\""));
}

#[test]
fn a_failure_that_no_finding_shows_never_prints_a_clean_list() {
    verdict("load-findings --json --strict")
        .reads(r#"{"verdict":"FAIL","findings":[]}"#)
        .prints("{}")
        .says("FAIL")
        .exits(3);
}

#[test]
fn an_entrys_own_status_decides_over_its_list() {
    gate_with(r#""findings":[{"severity":"high","status":"Fixed"},{"severity":"high","resolved":true}]"#).passes();
    gate_with(r#""resolvedIssues":[{"severity":"high","message":"m"}]"#).passes();
    gate_with(r#""previous_findings":[{"severity":"high","status":"open"}]"#).fails();
    gate_with(r#""previous":[{"severity":"high","status":"NOT_FIXED"}]"#).fails();
    gate_with(r#""findings":[{"severity":"high","status":"partly fixed"}]"#).fails();
}

#[test]
fn a_list_of_blockers_blocks_unless_it_says_that_there_are_none() {
    for members in [r#""blockers":["Data loss"]"#, r#""blockers":2"#, r#""criticalFindings":[{"title":"m"}]"#] {
        gate_with(members).fails();
    }
    for members in
        [r#""blockers":["None found."]"#, r#""blockers":0"#, r#""critical_issues":["n/a"]"#, r#""minor_issues":["m"]"#]
    {
        gate_with(members).passes();
    }
}

#[test]
fn in_gate_a_level_or_a_priority_needs_a_place_or_the_spelling_of_a_finding() {
    let beside = |object: &str| verdict("gate").reads(format!("{object}\n{PASS}"));
    beside(r#"{"level":"error","message":"retrying"}"#).passes();
    beside(r#"{"priority":"high","title":"Add a cache"}"#).passes();
    beside(r#"{"level":"error","message":"m","file":"a.rs"}"#).fails();
    beside(r#"{"priority":"P1","title":"m"}"#).fails();
}

#[test]
fn what_a_result_says_of_itself_stops_a_clean_list() {
    for member in [r#""status":"error""#, r#""decision":"Rejected: no tests""#, r#""success":false"#, r#""error":true"#]
    {
        load(format!(r#"{{"findings":[],{member}}}"#)).prints("INSUFFICIENT_EVIDENCE");
    }
    load(r#"{"findings":[],"status":"completed","error":false}"#).passes();
}

#[test]
fn an_echoed_sample_of_a_finding_is_no_clean_result() {
    load(r#"{"findings":[{"message":"<what is wrong>"}]}"#).is_undecided("invalid");
    load(r#"{"findings":[{"severity":"...","message":"..."}]}"#).is_undecided("invalid");
}

#[test]
fn a_severity_that_opens_with_a_blocking_word_blocks() {
    let rated =
        |severity: &str| json!({"verdict": "PASS", "findings": [{"severity": severity, "message": "m"}]}).to_string();
    for severity in ["🔴 Critical", "**High**", "high (security)", "P1 - soon", &format!("High: {}", "why ".repeat(99))]
    {
        verdict("gate").reads(rated(severity)).fails();
        load(rated(severity)).prints("HOLLOW_SUCCESS");
    }
    for severity in ["highlight", "not high", "high|medium|low", "high or low"] {
        verdict("gate").reads(rated(severity)).is_undecided("invalid");
    }
    verdict("gate --advisory high").reads(rated("high (security)")).is_undecided("invalid");
    verdict("gate --fail-on medium").reads(rated("🟡 Medium")).fails();
    gate_with(r#""findings":["high (security): Data loss"]"#).fails();
    gate_with(r#""findings":{"🔴 Critical":["Data loss"]}"#).fails();
}

#[test]
fn a_list_whose_name_says_that_it_blocks_fails_a_pass() {
    let beside_pass = |member: &str| verdict("gate").reads(format!(r#"{{"verdict": "PASS", {member}}}"#));
    for key in
        ["blocking", "must_fix", "mustFix", "Required changes", "blocking_concerns", "must-fix-items", "critical"]
    {
        beside_pass(&format!(r#""{key}": ["It crashes"]"#)).fails();
        beside_pass(&format!(r#""{key}": [{{"file": "a.ts", "message": "It crashes"}}]"#)).fails();
        for nothing in ["[]", "null", "0", "false", r#""no""#, r#"["None"]"#] {
            beside_pass(&format!(r#""{key}": {nothing}"#)).passes();
        }
    }
    for member in [r#""blocking": true"#, r#""blocking": 2"#, r#""blocking": "It crashes""#] {
        beside_pass(member).fails();
    }
    for member in [r#""non_blocking": ["A typo"]"#, r#""socket": {"blocking": true}"#, r#""day": {"high": [3]}"#] {
        beside_pass(member).passes();
    }
    verdict("gate --advisory blocking").reads(r#"{"verdict": "PASS", "blocking": ["A typo"]}"#).passes();
}
