//! Claude Code runs that go on after the agent meant to stop: sub-agents in the background, and Stop hooks.

use serde_json::{Value, json};

use crate::support::{FAIL, PASS, Ran, verdict};

fn system(subtype: &str) -> Value {
    json!({"type": "system", "subtype": subtype, "task_id": "t", "task_type": "local_agent", "key": "stop-hook-block-cap"})
}

fn says(text: &str) -> Value {
    json!({"type": "assistant", "message": {"content": [{"type": "text", "text": text}]}})
}

fn result(text: &str) -> Value {
    json!({"type": "result", "subtype": "success", "is_error": false, "result": text})
}

fn later_result(text: &str) -> Value {
    let mut record = result(text);
    record["origin"] = json!({"kind": "task-notification"});
    record
}

fn gate(records: &[Value]) -> Ran {
    let line = |record: &Value| {
        let mut record = record.clone();
        record["session_id"] = "s".into();
        format!("{record}\n")
    };
    verdict("gate").reads(records.iter().map(line).collect::<String>())
}

/// The first turn's result comes either at once, or held back until the second turn is over.
fn with_sub_agent(first: &str, second: &str) -> [Vec<Value>; 2] {
    let start = [system("init"), system("task_started"), says(first)];
    let report = [system("task_notification"), system("init"), says(second)];
    [
        [&start[..], &[result(first)], &report, &[later_result(second)]].concat(),
        [&start[..], &report, &[result(first), later_result(second)]].concat(),
    ]
}

#[test]
fn only_what_follows_a_sub_agents_report_can_pass() {
    for (first, second, status) in
        [("Waiting.", PASS, 0), (PASS, PASS, 0), (PASS, "It found a bug.", 3), (PASS, FAIL, 1), (FAIL, PASS, 1)]
    {
        for run in with_sub_agent(first, second) {
            gate(&run).exits(status);
        }
    }
}

#[test]
fn the_same_holds_where_no_record_announces_the_sub_agent() {
    let call =
        json!({"type": "assistant", "message": {"content": [{"type": "tool_use", "name": "Agent", "input": {}}]}});
    for (first, second, status) in
        [("Waiting.", PASS, 0), (PASS, "It found a bug.", 3), (PASS, FAIL, 1), (FAIL, PASS, 1)]
    {
        for mut run in with_sub_agent(first, second) {
            run[1] = call.clone();
            run.retain(|record| record["subtype"] != "task_notification");
            gate(&run).exits(status);
        }
    }
    let start = [system("init"), call, says("Waiting."), system("init")];
    let last_turns = [system("init"), says("One more."), system("init"), says(PASS), later_result("One more.")];
    for second in ["", "Still waiting."] {
        let middle = [says(second), result("Waiting."), later_result(second)];
        gate(&[&start[..], &middle, &last_turns, &[later_result(PASS)]].concat()).passes();
    }
    gate(&[&start[..2], &[says(PASS), result(PASS)]].concat()).passes();
}

#[test]
fn a_run_with_a_sub_agent_is_whole_only_at_its_last_result() {
    for run in with_sub_agent(PASS, PASS) {
        for length in 1..run.len() {
            gate(&run[..length]).is_undecided("truncated");
        }
    }
    let (start, report) = (system("task_started"), system("task_notification"));
    gate(&[start.clone(), says(PASS), report.clone(), result(PASS)]).is_undecided("truncated").says("sub-agent");
    gate(&[start.clone(), report, says(PASS), result(PASS)]).passes();
    gate(&[start, says(FAIL), result(FAIL)]).fails();
}

#[test]
fn reports_that_come_together_make_turns_in_which_nothing_is_said() {
    let start = [system("init"), system("task_started"), says("Waiting."), system("task_notification")];
    let empty_turn = [system("init"), result("Waiting."), later_result("")];
    gate(&[&start[..], &empty_turn].concat()).is_undecided("truncated");
    gate(&[&start[..], &empty_turn, &[system("init"), says(PASS), later_result(PASS)]].concat()).passes();
}

#[test]
fn a_shell_command_may_outlive_the_answer() {
    let mut server = system("task_started");
    server["task_type"] = "local_bash".into();
    gate(&[system("init"), server, says(PASS), result(PASS)]).passes();
}

#[test]
fn a_failure_that_a_hook_sent_back_stands_until_an_answer_follows() {
    let feedback = json!({"type": "user", "isSynthetic": true, "message": {"content": "Stop hook feedback:\nGo on."}});
    let after = |first: &str, rest: &[Value]| gate(&[&[says(first), feedback.clone()], rest].concat());
    let error = json!({"type": "result", "subtype": "error_max_turns", "is_error": true});
    let cap = [says("Hm."), feedback.clone(), system("notification"), result("")];
    for ending in [&cap[..], &[], &[result("")], &[error], &[says("I give up."), result("I give up.")]] {
        after(FAIL, ending).fails();
        after(PASS, ending).exits(3);
    }
    after("Hm.", &cap).is_undecided("agent-error").says("Stop hook");
    after(FAIL, &[says(PASS), result(PASS)]).passes();
    after(FAIL, &[result(r#"{"verdict":"INCONCLUSIVE"}"#)]).exits(3);
}
