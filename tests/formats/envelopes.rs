//! `--from`.

use serde_json::json;

use crate::support::envelopes::ENVELOPES;
use crate::support::{FAIL, PASS, Ran, verdict};

const INIT: &str = r#"{"type":"system","subtype":"init","session_id":"s"}"#;

fn gate(text: impl AsRef<[u8]>) -> Ran {
    verdict("gate").reads(text)
}

/// The first form of `format` that holds `old`, around a pass, with `old` replaced.
fn changed(format: &str, old: &str, new: &str) -> String {
    let forms = ENVELOPES.iter().filter(|envelope| envelope.format == format).map(|envelope| envelope.wrap(PASS, FAIL));
    forms
        .into_iter()
        .find(|text| text.contains(old))
        .unwrap_or_else(|| panic!("{format} has no {old}"))
        .replace(old, new)
}

fn claude(answer: &str) -> String {
    ENVELOPES[0].wrap(answer, "")
}

#[test]
fn only_the_final_answer_is_read() {
    let answer = r#"{"verdict":"PASS","note":"\"naïve\" 😀"}"#;
    for envelope in &ENVELOPES {
        for from in ["auto", envelope.format] {
            let text = envelope.wrap(&format!("Done.\n```json\n{answer}\n```"), FAIL);
            verdict(&format!("extract-json --from {from}")).reads(&text).answers(answer);
            verdict(&format!("gate --from {from}")).reads(&text).passes();
            verdict(&format!("gate --from {from}")).reads(envelope.wrap("I looked.", PASS)).is_undecided("no-json");
        }
    }
}

#[test]
fn a_named_format_takes_its_own_records_only() {
    for envelope in &ENVELOPES {
        let from = verdict(&format!("gate --from {}", envelope.format));
        from.reads(format!("starting up\n{}\nbye", envelope.wrap(PASS, FAIL))).passes();
        from.reads(PASS).is_undecided("malformed");
        for other in ENVELOPES.iter().filter(|other| other.format != envelope.format) {
            from.reads(other.wrap(PASS, PASS)).is_undecided("malformed");
        }
    }
}

#[test]
fn an_error_is_reported_in_the_agents_own_words() {
    for (format, old, new) in [
        ("claude-code", r#""subtype":"success""#, r#""subtype":"error_max_turns","errors":["oops"]"#),
        ("claude-code", r#""is_error":false,"result":"{"#, r#""is_error":true,"result":"oops {"#),
        ("codex", r#""turn.completed""#, r#""turn.failed","error":{"message":"oops"}"#),
        ("codex", r#""turn.completed""#, r#""error","message":"oops""#),
        ("gemini-cli", r#""stats": {}"#, r#""error":{"type":"INVALID_STREAM","message":"oops"}"#),
        ("gemini-cli", r#""status":"success""#, r#""status":"error","error":{"message":"oops"}"#),
        ("gemini-cli", r#""tool_result""#, r#""error","severity":"error","message":"oops""#),
        ("opencode", r#""reasoning""#, r#""error","error":{"name":"E","data":{"message":"oops"}}"#),
        ("openai", r#""refusal":null"#, r#""refusal":"oops""#),
        ("openai", r#""status":"completed","error":null"#, r#""status":"failed","error":{"message":"oops"}"#),
        ("openai", r#""completed","content":["#, r#""completed","content":[{"type":"refusal","refusal":"oops"},"#),
        ("gemini", r#""STOP""#, r#""oops""#),
        ("gemini", r#"{"candidates""#, r#"{"promptFeedback":{"blockReason":"oops"},"no""#),
        ("ollama", r#""done":true}"#, "\"done\":false}\n{\"error\":\"oops\"}"),
    ] {
        gate(changed(format, old, new)).is_undecided("agent-error").says("oops");
    }
    gate(changed("anthropic", "end_turn", "refusal")).is_undecided("agent-error");
}

#[test]
fn an_error_body_in_place_of_a_run_is_an_agent_error() {
    for body in
        [r#"{"error":"oops"}"#, r#"{"error":{"message":"oops"},"id":1}"#, r#"{"type":"error","message":"oops"}"#]
    {
        gate(body).is_undecided("agent-error").says("oops");
        verdict("gate --from openai").reads(body).is_undecided("agent-error").says("oops");
        gate(format!("{body}\nis handled now. {PASS}")).passes();
    }
    gate(r#"{"error":"none","n":1}"#).is_undecided("no-field");
}

#[test]
fn any_ending_that_is_not_known_to_be_good_is_truncated() {
    for (format, old, new) in [
        ("claude-code", r#""session_id""#, r#""stop_reason":"max_tokens","session_id""#),
        ("claude-code", r#""session_id""#, r#""stop_reason":"tool_use","session_id""#),
        ("claude-code", r#""session_id""#, r#""terminal_reason":"something_new","session_id""#),
        ("claude-code", r#""is_error":false,"#, ""),
        ("claude-code", r#"{"type":"assistant","message""#, r#"{"type":"assistant","aborted":true,"message""#),
        ("gemini-cli", r#""stats": {}"#, r#""stats":{},"warnings":["Loop detected"]"#),
        (
            "gemini-cli",
            r#"{"type":"result""#,
            "{\"type\":\"error\",\"timestamp\":\"t\",\"severity\":\"warning\"}\n{\"type\":\"result\"",
        ),
        ("opencode", r#""stop""#, r#""length""#),
        ("opencode", r#""stop""#, r#""tool-calls""#),
        ("openai", r#""stop""#, r#""content_filter""#),
        ("openai", r#""stop""#, "null"),
        ("openai", r#""refusal":null"#, r#""tool_calls":[{}]"#),
        ("openai", r#""error":null"#, r#""incomplete_details":{"reason":"max_output_tokens"}"#),
        ("openai", r#""message","status":"completed""#, r#""message","status":"incomplete""#),
        ("openai", r#""type":"reasoning""#, r#""type":"function_call""#),
        ("anthropic", "end_turn", "stop_sequence"),
        ("gemini", "STOP", "MAX_TOKENS"),
        ("gemini", r#""thought":true"#, r#""functionCall":{}"#),
        ("ollama", r#""stop""#, r#""length""#),
        ("ollama", r#""thinking""#, r#""tool_calls":[{}],"thinking""#),
    ] {
        gate(changed(format, old, new)).is_undecided("truncated");
    }
}

#[test]
fn work_after_an_ending_needs_another_ending() {
    for (format, more) in [
        ("claude-code", INIT),
        ("claude-code", r#"{"type":"user","session_id":"s"}"#),
        ("claude-code", r#"{"type":"assistant","session_id":"s"}"#),
        ("codex", r#"{"type":"turn.started"}"#),
        ("opencode", r#"{"type":"step_start","timestamp":9,"sessionID":"s","part":{}}"#),
        ("gemini", r#"{"candidates":[{"content":{}}]}"#),
        ("ollama", r#"{"model":"m","response":"","done":false}"#),
    ] {
        gate(format!("{}\n{more}", changed(format, "", ""))).is_undecided("truncated");
    }
    for notice in
        [r#"{"type":"system","subtype":"status","session_id":"s"}"#, r#"{"type":"new","session_id":"s","uuid":"u"}"#]
    {
        gate(format!("{notice}\n{}\n{notice}", claude(PASS))).passes();
    }
}

#[test]
fn a_codex_error_event_is_forgiven_by_a_good_ending() {
    gate(changed("codex", r#"{"type":"turn.started"}"#, r#"{"type":"error","message":"Reconnecting"}"#)).passes();
}

#[test]
fn every_claude_result_counts_and_a_task_notification_adds_to_the_last() {
    let notification = |answer: &str| claude(answer).replacen('{', r#"{"origin":{"kind":"task-notification"},"#, 1);
    gate([claude(FAIL), claude(PASS)].join("\n")).fails();
    gate([claude("Hello."), claude(PASS)].join("\n")).is_undecided("no-json");
    let next_turn = r#"{"type":"user","session_id":"s"}"#;
    gate([&claude("Hello."), next_turn, &claude(PASS)].join("\n")).passes();
    gate([&claude(FAIL), next_turn, &claude(PASS)].join("\n")).fails();
    gate([claude(PASS), claude("Bye.")].join("\n")).is_undecided("no-json");
    gate([claude(PASS), notification("Bye.")].join("\n")).passes();
    gate([claude(FAIL), notification(PASS)].join("\n")).fails();
    gate(claude(" ")).is_undecided("no-input");
}

#[test]
fn an_empty_claude_result_stands_for_the_last_text_that_was_not_withdrawn() {
    let result = r#"{"type":"result","subtype":"success","is_error":false,"result":"""#;
    let before_result = |record: &str| gate(changed("claude-code", result, &format!("{record}\n{result}")));
    before_result(r#"{"type":"assistant","message":{"content":[{"type":"tool_use"}]},"session_id":"s"}"#)
        .is_undecided("no-input");
    before_result(r#"{"type":"assistant","supersedes":["u"],"session_id":"s"}"#).is_undecided("no-input");
}

#[test]
fn structured_output_is_the_answer_and_the_text_only_counts_against() {
    let with = |text: &str, value: &str| {
        gate(claude(text).replacen('{', &format!(r#"{{"stop_reason":"tool_use","structured_output":{value},"#), 1))
    };
    with("", PASS).passes();
    with(FAIL, PASS).fails();
    with(PASS, "{\"n\":1}").is_undecided("no-json");
}

#[test]
fn separate_texts_do_not_run_together() {
    let line = |text: String| verdict("gate --line VERDICT").reads(text);
    let part = |text: &str| format!(r#"{{"type":"text","timestamp":1,"sessionID":"s","part":{{"text":"{text}"}}}}"#);
    let finish = r#"{"type":"step_finish","timestamp":1,"sessionID":"s","part":{"reason":"stop"}}"#;
    line([&part("Done."), &part("VERDICT: PASS"), finish].join("\n")).passes();
    let choice = |text: &str| format!(r#"{{"finish_reason":"stop","message":{{"content":"VERDICT: {text}"}}}}"#);
    line(format!(r#"{{"choices":[{},{}]}}"#, choice("PASS"), choice("FAILED"))).fails();
}

#[test]
fn auto_unwraps_once_and_only_from_the_start() {
    gate(claude(&claude(PASS))).is_undecided("no-field");
    gate(format!("starting up\n{}", claude(PASS))).is_undecided("no-field").says("--from claude-code");
    verdict("extract-json").reads(claude(PASS)).answers(&claude(PASS));
}

#[test]
fn json_that_only_resembles_a_record_is_plain() {
    for object in [
        r#"{"type":"result","subtype":"a"}"#,
        r#"{"type":"user","name":"a"}"#,
        r#"{"type":"note","session_id":"s"}"#,
        r#"{"session_id":"s","uuid":"u"}"#,
        r#"{"type":"message","role":"assistant","content":[]}"#,
        r#"{"type":"message","role":"user","content":[],"stop_reason":null}"#,
        r#"{"response":"ok"}"#,
        r#"{"session_id":"s"}"#,
        r#"{"sessionID":"s","timestamp":1}"#,
        r#"{"timestamp":1,"part":{}}"#,
        r#"{"choices":[{"message":"a"}]}"#,
        r#"{"object":"response"}"#,
        r#"{"candidates":["Ann"]}"#,
        r#"{"model":"m","done":true}"#,
        r#"{"done":true,"response":"ok"}"#,
    ] {
        verdict("extract-json --from auto").reads(object).answers(object);
    }
}

#[test]
fn dressing_a_failure_as_a_record_does_not_silence_it() {
    for failure in [r#""verdict":"FAILED""#, r#""issues":[{"severity":"high"}]"#] {
        let decorated = INIT.replacen('{', &format!("{{{failure},"), 1);
        gate(format!("{decorated}\n{}", claude(PASS))).fails();
        gate(format!("{INIT}\n{decorated}\n{}", claude(PASS))).fails();
    }
}

#[test]
fn a_field_that_records_also_have_is_read_from_the_answer() {
    for envelope in &ENVELOPES {
        let text = envelope.wrap(r#"{"status":"PASS"}"#, "");
        verdict(&format!("gate --field status --from {}", envelope.format)).reads(text).passes();
    }
}

#[test]
fn text_outside_the_records_counts_against_even_under_pick() {
    let after = |options: &str, answer: &str, outside: &str| {
        verdict(&format!("gate --line VERDICT {options}")).reads(format!("{}\n{outside}", claude(answer)))
    };
    after("", "Done.", PASS).is_undecided("no-json");
    after("", "Done.", "VERDICT: PASS").is_undecided("no-json");
    after("--require-text run-7", PASS, "run-7").is_undecided("unmet");
    after("--forbid-text run-7", PASS, "run-7").fails();
    after("--pick last", PASS, PASS).passes();
    after("--pick last", PASS, FAIL).fails();
    after("--pick last", PASS, "VERDICT: FAILED").fails();
    after("--pick last", PASS, "VERDICT: PARTIAL").is_undecided("conflict");
    after("--pick last", PASS, "log {\"a\":").is_undecided("truncated");
    after("--pick last", PASS, r#"{"verdict":"PASS","issues":[{"severity":"high"}]}"#).fails();
}

#[test]
fn a_record_that_cannot_be_trusted_stops_a_pass() {
    gate(format!("{INIT}\n{{\"type\":\"user\" oops\n{}", claude(PASS))).is_undecided("malformed");
    gate(format!("{}\nlog: {}", claude(PASS), claude(FAIL))).is_undecided("malformed").says("standard error");
    gate(claude(PASS).replace("false", "false,\"is_error\":true")).is_undecided("conflict");
    gate(format!("{INIT}\nlog: {{\"a\" : oops}} {{\"n\":1}}\n{}", claude(PASS))).passes();
    verdict("gate --from claude-code").reads(format!("{{\"log\": oops}}\n{}", claude(PASS))).passes();
    verdict("gate --from claude-code").reads("{").is_undecided("truncated");
    verdict("gate --from claude-code").reads(&INIT[..20]).is_undecided("truncated");
}

#[test]
fn a_damaged_last_record_is_named_as_well_as_the_missing_ending() {
    let run = "{\"type\":\"turn.started\"}\n{\"type\":\"turn.completed\",}\n";
    verdict("gate").reads(run).is_undecided("truncated").says("not valid JSON at line 2, column 26");
}

#[test]
fn text_cannot_be_pieced_together_from_separate_answers() {
    let choice = |text: &str| json!({"finish_reason": "stop", "message": {"content": text}});
    let reply = json!({"choices": [choice(&format!("{PASS} DO")), choice("NE, I think.")]}).to_string();
    verdict("gate --require-text DONE").reads(reply).is_undecided("unmet");
}

#[test]
fn damage_beside_the_records_is_not_mistaken_for_them() {
    verdict("gate --from codex").reads("{\"a\": x}").is_undecided("malformed").says("no codex record");
    let run = ENVELOPES[3].wrap(PASS, "");
    verdict("gate").reads(format!("{run}\n{{\"type\": \"x\",}}")).is_undecided("malformed").never_says("--repair");
    let gate = verdict("gate --require 'a == 1'");
    let run = ENVELOPES[3].wrap(r#"{"verdict":"PASS","a":1}"#, "");
    gate.reads(format!("{run}\nlog: {{\"x\": oops {PASS}}}")).is_undecided("unmet");
}

#[test]
fn a_format_is_suggested_only_if_it_gives_an_answer() {
    gate(format!("Starting.\n{}", claude(FAIL))).exits(3).says("--from claude-code");
    gate(format!("Starting.\n{INIT}")).exits(3).never_says("--from");
    gate(format!("It printed {}", claude(PASS))).exits(3).never_says("--from");
}

#[test]
fn plain_text_cannot_stand_in_for_a_tool_call() {
    verdict("gate --tool submit").reads(PASS).is_undecided("no-json").says("no call to the tool");
}
