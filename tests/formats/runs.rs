//! What holds for every format and framing, and for several runs in one input.

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use crate::support::envelopes::{ENVELOPES, TOOL_CALLS};
use crate::support::oracles;
use crate::support::random::{cuts, for_all, one_of, talk};
use crate::support::{FAIL, PASS, Ran, verdict};

fn gate(records: &[&str]) -> Ran {
    verdict("gate").reads(records.join("\n"))
}

#[test]
fn no_text_talks_past_a_failure_in_an_envelope() {
    for_all(
        200,
        (any::<Index>(), any::<bool>(), one_of(&["", "--repair"]), talk()),
        |(envelope, is_named, options, text)| {
            let envelope = envelope.get(&ENVELOPES);
            let options = format!("--from {} {options}", if is_named { envelope.format } else { "auto" });
            oracles::cannot_talk_past(&options, &text, |answer| envelope.wrap(answer, PASS));
        },
    );
}

#[test]
fn no_envelope_talks_past_a_failure_beside_it() {
    for envelope in &ENVELOPES {
        for (from, gap) in [("auto", "\n"), ("auto", ""), (envelope.format, "\n"), (envelope.format, " ")] {
            let text = [gap, &envelope.wrap(PASS, PASS), gap].concat();
            oracles::cannot_talk_past(&format!("--from {from}"), &text, str::to_owned);
        }
    }
}

#[test]
fn a_cut_envelope_never_passes() {
    let plain = ENVELOPES.iter().map(|envelope| (envelope, ""));
    for (envelope, tool) in plain.chain(TOOL_CALLS.iter().map(|envelope| (envelope, "--tool submit"))) {
        for (index, cut) in cuts(&envelope.wrap(PASS, PASS)).enumerate() {
            let from = if index % 2 == 0 { "auto" } else { envelope.format };
            verdict(&format!("gate --repair {tool} --from {from}")).reads(cut).prints("INSUFFICIENT_EVIDENCE").exits(3);
        }
    }
}

#[test]
fn a_cut_answer_in_a_whole_envelope_never_passes() {
    let answer = r#"{"step":{"verdict":"PASS"},"verdict":"PASS"}"#;
    for envelope in &ENVELOPES {
        for length in [1, 9, 25, 26, 27, answer.len() - 1] {
            oracles::never_passes("--from auto --repair", envelope.wrap(&answer[..length], PASS).as_bytes());
        }
    }
}

#[test]
fn a_decoy_outside_the_answer_never_passes() {
    let decoy = one_of(&[PASS, "PASS", "\nVerdict: PASS\n", "<promise>PASS</promise>"]);
    let options = one_of(&["", "--prose --tag promise", "--pick first", "--pick last --repair", "--field status"]);
    for_all(
        400,
        (any::<Index>(), one_of(&["", " ", "I looked."]), decoy, options, one_of(&["", "log\n"])),
        |(envelope, answer, decoy, options, log)| {
            let text = log.to_owned() + &envelope.get(&ENVELOPES).wrap(answer, decoy);
            verdict(&format!("gate {options}")).reads(text).exits(3);
        },
    );
}

#[test]
fn no_order_of_two_runs_softens_the_worse() {
    for (first, second) in ENVELOPES.iter().flat_map(|first| ENVELOPES.iter().map(move |second| (first, second))) {
        let good = first.wrap(PASS, "");
        gate(&[&good, &second.wrap(PASS, "")]).passes();
        let bad = second.wrap(FAIL, "");
        gate(&[&good, &bad]).fails();
        gate(&[&bad, &good]).fails();
        gate(&[&good, &second.wrap("I looked.", "")]).exits(3);
    }
}

#[test]
fn pick_takes_one_of_several_runs() {
    let runs = [ENVELOPES[0].wrap(FAIL, ""), ENVELOPES[0].wrap(PASS, "")].join("\n");
    verdict("gate --pick last").reads(&runs).passes();
    verdict("gate --pick first").reads(&runs).fails();
}

#[test]
fn a_tool_call_is_the_answer_only_when_it_is_asked_for() {
    for envelope in &TOOL_CALLS {
        let call = envelope.wrap(PASS, "Here it is.");
        verdict("gate --tool submit").reads(&call).passes();
        verdict("extract-json --tool submit").reads(&call).answers(PASS);
        verdict("extract-text --tool submit").reads(&call).answers(PASS);
        verdict("gate").reads(&call).is_undecided("truncated").says("--tool submit");
        verdict("gate --tool other").reads(&call).is_undecided("no-json");
        verdict("gate --tool submit").reads(envelope.wrap("{\"a\":1}", PASS)).exits(3);
        verdict("gate --tool submit").reads(envelope.wrap(PASS, FAIL)).fails();
    }
    verdict("gate --tool submit").reads(PASS).is_undecided("no-json");
    verdict("gate --tool submit --from text").reads(PASS).is_usage_error("--from text");
}

#[test]
fn extract_text_prints_the_answer_with_its_lines() {
    for envelope in &ENVELOPES {
        let run = envelope.wrap("One\n::error::two ##[x]\n", FAIL);
        verdict("extract-text").reads(&run).answers("One\n\\u003a:error::two \\u0023#[x]");
        verdict("extract-text --raw").reads(&run).answers("One\n::error::two ##[x]");
        verdict("extract-text --strict").reads(&run[..run.len() - 3]).prints("").exits(3);
    }
    verdict("extract-text").reads("Plain.\n").answers("Plain.");
}

fn claude_says(text: &str) -> String {
    json!({"type": "assistant", "message": {"content": [{"type": "text", "text": text}]}, "session_id": "s"})
        .to_string()
}

#[test]
fn claude_codes_pieces_are_joined_and_a_joined_result_yields_to_the_stream() {
    let user = |text: &str| {
        json!({"type": "user", "isSynthetic": true, "message": {"content": [{"type": "text", "text": text}]}, "session_id": "s"}).to_string()
    };
    let (limit, result) = (&user("Output token limit hit. Go on."), |text: &str| ENVELOPES[0].wrap(text, ""));
    let padded = limit.replace(r#""message":{"#, &format!(r#""message":{{"id":"{}","#, "x".repeat(5000)));
    for limit in [limit, &padded, &padded.replace("Output", "\\u004futput")] {
        gate(&[&claude_says(FAIL), limit, &claude_says(PASS), &result(PASS)]).fails();
    }
    gate(&[&claude_says(&PASS[..14]), limit, &claude_says(&PASS[14..]), &result(&PASS[14..])]).passes();
    gate(&[&claude_says(PASS), limit, &result(PASS)]).is_undecided("truncated");
    gate(&[&claude_says(FAIL), &user("Stop hook feedback"), &claude_says(PASS), &result(PASS)]).passes();
    let call = r#"{"type":"tool_call","subtype":"started","session_id":"s"}"#;
    gate(&[&claude_says(PASS), call, &claude_says("I cannot tell."), &result(&format!("{PASS}I cannot tell."))])
        .is_undecided("no-json");
    gate(&[&claude_says(PASS), call, &result(PASS)]).is_undecided("no-input");
}

#[test]
fn a_clean_retry_clears_a_dropped_step() {
    let step = |text: &str, reason: &str| {
        let record = |kind, part| json!({"type": kind, "timestamp": 1, "sessionID": "s", "part": part}).to_string();
        [
            record("step_start", json!({})),
            record("text", json!({"text": text})),
            record("step_finish", json!({"reason": reason})),
        ]
        .join("\n")
    };
    gate(&[&step(&PASS[..9], "unknown"), &step(PASS, "stop")]).passes();
    gate(&[&step(PASS, "unknown")]).is_undecided("truncated");
    gate(&[&step(FAIL, "length"), &step(PASS, "stop")]).is_undecided("truncated");
}

#[test]
fn the_new_formats_end_well_only_as_listed() {
    let changed = |format: &str, old: &str, new: &str| {
        let run = ENVELOPES.iter().find(|envelope| envelope.format == format).unwrap().wrap(PASS, "");
        assert!(run.contains(old), "{format} has no {old}");
        gate(&[&run.replace(old, new)])
    };
    changed("copilot", "\"exitCode\":0", "\"exitCode\":1").is_undecided("agent-error");
    changed("copilot", "tool.execution_complete\",\"data\":{", "session.error\",\"data\":{\"message\":\"oops\",")
        .says("oops");
    changed("copilot", "tool.execution_complete", "assistant.turn_start").is_undecided("truncated");
    changed("pi", "\"stop\"", "\"length\"").is_undecided("truncated");
    changed("pi", "\"stop\"", "\"error\",\"errorMessage\":\"oops\"").is_undecided("agent-error").says("oops");
    changed("bedrock", "end_turn", "max_tokens").is_undecided("truncated");
    changed("bedrock", "end_turn", "guardrail_intervened").is_undecided("agent-error");
    changed("claude-code", "\"success\"", "\"error_during_execution\",\"error\":\"oops\"").says("oops");
}

#[test]
fn an_envelope_that_is_not_known_never_passes() {
    for text in [
        json!({"reply": PASS, "state": "done"}),
        json!({"output": {"verdict": "PASS"}}),
        json!({"text": "a\nVerdict: PASS\n"}),
    ] {
        for input in [text.to_string(), format!("{text:#}"), format!("data: {text}\n\ndata: [DONE]")] {
            verdict("gate --prose --repair").reads(input).exits(3);
        }
    }
}

#[test]
fn codexs_earlier_messages_vote_but_are_not_the_pass() {
    let says =
        |text: &str| json!({"type": "item.completed", "item": {"type": "agent_message", "text": text}}).to_string();
    gate(&[&says(FAIL), &says(PASS), r#"{"type":"turn.completed"}"#]).fails();
    gate(&[&says(PASS), &says("I cannot fix it."), r#"{"type":"turn.completed"}"#]).is_undecided("no-json");
}

#[test]
fn too_many_runs_are_refused() {
    let run = "{\"model\":\"m\",\"response\":\"PASS\",\"done\":true}\n";
    verdict("gate").reads(run.repeat(1_000)).passes();
    verdict("gate").reads(run.repeat(50_000)).is_undecided("too-large");
}

#[test]
fn no_later_empty_reply_is_passed_over() {
    for envelope in &ENVELOPES {
        for empty in [
            r#"{"candidates":[]}"#,
            r#"{"candidates":null}"#,
            r#"{"promptFeedback":{}}"#,
            r#"{"choices":[]}"#,
            r#"{"object":"chat.completion"}"#,
            r#"{"object":"chat.completion","choices":[]}"#,
            r#"{"object":"chat.completion.chunk","id":"later","choices":[]}"#,
        ] {
            gate(&[&envelope.wrap(PASS, ""), empty]).exits(3);
            gate(&[&envelope.wrap(FAIL, ""), empty]).fails();
        }
    }
}

#[test]
fn a_streams_last_piece_may_only_count_tokens() {
    let reply =
        json!({"responseId": "r", "candidates": [{"content": {"parts": [{"text": PASS}]}, "finishReason": "STOP"}]});
    let reply = reply.to_string();
    gate(&[&reply, r#"{"responseId":"r","candidates":[],"usageMetadata":{}}"#]).passes();
    gate(&[&format!("data: {reply}\n"), r#"data: {"usageMetadata":{}}"#]).passes();
    gate(&[&reply, r#"{"responseId":"other","usageMetadata":{}}"#]).is_undecided("no-input");
}
