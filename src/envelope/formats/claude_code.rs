//! Claude Code: `-p --output-format json` (an object, or an array when verbose) and `stream-json`.
//!
//! Qwen Code, Amp and Cursor write the same shapes.

use memchr::memmem;

use crate::envelope::format::Format;
use crate::envelope::formats::anthropic::FAILURES;
use crate::envelope::node::Node;
use crate::envelope::run::Run;
use crate::envelope::usage::{Usage, dollars};
use crate::json::Type;

pub const FORMAT: Format = Format {
    name: "claude-code",
    recognises,
    read,
    add_usage: Some(add_usage),
    own_keys: &[
        "type",
        "subtype",
        "result",
        "is_error",
        "status",
        "message",
        "outcome",
        "output",
        "error",
        "structured_output",
    ],
};

fn recognises(record: Node) -> bool {
    let in_session = record.has_key("session_id");
    match &*record.kind() {
        "result" => record.get("subtype").is(Type::String) && (in_session || record.get("is_error").is(Type::Boolean)),
        "system" | "assistant" | "user" | "stream_event" | "tool_call" => in_session,
        "" => false,
        // Informational records, of which there are ever more kinds.
        _ => in_session && record.has_key("uuid"),
    }
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    if record.get("parent_tool_use_id").is_set() {
        return;
    }
    run.in_session(record.get("session_id"));
    match (&*record.kind(), &*record.get("subtype").text()) {
        ("result", _) => read_result(record, run),
        ("assistant", _) => read_message(record, run),
        ("user", _) if record.get("isSynthetic").is_true() && opens_with(record, "Output token limit hit") => {
            run.await_rest();
        }
        ("user", _) if record.has_key("hook_feedback") || opens_with(record, "Stop hook feedback") => {
            run.keep_as_earlier();
            run.discard_draft();
            run.note_prompt();
        }
        ("user", _) if run.transcript.is_some() && is_prompt(record) => {
            run.discard_draft();
            run.note_prompt();
        }
        ("user" | "tool_call", _) => run.discard_draft(),
        ("stream_event", _) => run.resume(),
        ("system", "init") if run.sub_agents().were_used() => run.start_turn(),
        ("system", "init") => {
            run.begin();
            run.resume();
        }
        // A shell command, such as a server, may well outlive the answer.
        ("system", "task_started") if record.get("task_type").text() != "local_bash" => {
            run.resume();
            run.sub_agents().start(record.get("task_id").text());
        }
        ("system", "task_notification") => run.sub_agents().report(&record.get("task_id").text()),
        ("system", "notification") if record.get("key").text() == "stop-hook-block-cap" => {
            run.fail_draft("a Stop hook sent it back until it gave up");
        }
        ("system", "retry") if !record.get("data").get("preserveText").is_true() => run.discard_draft(),
        _ => {}
    }
}

/// Tools' results, and the CLI's own nudges, come as `user` records too.
fn is_prompt(record: Node) -> bool {
    let content = record.get("message").get("content");
    let is_text =
        content.has_text() || (content.first().is_set() && content.items().all(|block| block.kind() == "text"));
    is_text && !record.get("isSynthetic").is_true()
}

fn opens_with(record: Node, start: &str) -> bool {
    let message = record.get("message");
    // Most of a stream is tools' results, and a search is quicker than parsing each. An escape could spell any letter.
    let holds =
        |piece: &str| message.value.is_some_and(|value| memmem::find(value.0.as_bytes(), piece.as_bytes()).is_some());
    if !holds(start) && !holds("\\u00") {
        return false;
    }
    let content = message.get("content");
    content.text().starts_with(start) || content.first().get("text").text().starts_with(start)
}

fn read_message<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    run.resume();
    run.sub_agents().mark_reports_read();
    if record.get("supersedes").is_set() {
        run.discard_draft();
    }
    let message = record.get("message");
    let mut is_first = true;
    for block in message.get("content").items() {
        match &*block.kind() {
            "text" => {
                if std::mem::take(&mut is_first) {
                    run.break_line();
                }
                run.append(block.get("text"));
            }
            // An answer that does not fit its schema is sent back, and the agent may then give another.
            "tool_use" if block.get("name").text() == "StructuredOutput" => {
                run.discard_draft();
                run.note_message(block.get("input"));
            }
            "tool_use" if ["Agent", "Task"].contains(&&*block.get("name").text()) => {
                run.discard_draft();
                run.sub_agents().note_call();
            }
            kind if kind.contains("tool_") => run.discard_draft(),
            _ => {}
        }
    }
    match &*message.get("stop_reason").text() {
        _ if record.get("aborted").is_true() => run.doubt_draft("aborted"),
        "" | "end_turn" | "stop_sequence" | "tool_use" => {}
        reason => run.doubt_draft(reason),
    }
}

fn read_result<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    let follows_report = record.get("origin").get("kind").text() == "task-notification";
    if follows_report {
        run.follow_report();
    }
    // A shell command's late notification adds to the answer before it.
    let is_sequel = follows_report && !run.sub_agents().were_used();
    if !is_sequel {
        run.follow_last_turn();
    }
    let text = record.get("result");
    let value = record.get("structured_output");
    let subtype = record.get("subtype").text();
    let is_error = record.get("is_error");
    let error = [record.get("errors").first(), record.get("error")].into_iter().find(|error| error.is_set());
    if subtype != "success" {
        run.fail(&error.map_or(subtype.to_string(), |error| format!("{subtype}: {}", error.reason())));
    } else if is_error.is_true() {
        run.fail(&error.unwrap_or(text).reason());
    } else if !is_error.is(Type::Boolean) {
        run.stop_early("no is_error");
    }
    // Structured output is delivered by a tool call.
    let good_stops = ["", "end_turn", "stop_sequence", if value.is_set() { "tool_use" } else { "" }];
    run.end_with(record.get("terminal_reason"), &["", "completed"], &["api_error", "model_error", "prompt_too_long"]);
    run.end_with(record.get("stop_reason"), &good_stops, &FAILURES);

    if run.sub_agents().take_held_result() {
        run.set_aside(text);
        run.set_aside(value);
        return run.resume();
    }
    run.reconcile(text);
    if value.is_set() {
        run.answer_with(value);
    }
    // Reports that come together make turns in which nothing is said.
    let is_empty_turn = follows_report && run.sub_agents().may_report_later() && !text.has_text() && !value.is_set();
    if run.sub_agents().are_awaited() || is_empty_turn {
        run.end_turn();
    } else if is_sequel {
        run.close_as_sequel();
    } else {
        run.close();
    }
}

fn add_usage(record: Node, usage: &mut Usage) {
    let counts = record.get("usage");
    let input = counts.count("input_tokens");
    let output = counts.count("output_tokens");
    match (&*record.kind(), &*record.get("subtype").text()) {
        ("system", "init") => usage.add_model(&record.get("model").text()),
        // Only Qwen Code writes a total, and its input includes the cached tokens.
        ("result", _) if counts.has_key("total_tokens") => usage.add_tokens(&[input], &[output]),
        ("result", _) => {
            let cached = [counts.count("cache_read_input_tokens"), counts.count("cache_creation_input_tokens")];
            usage.add_tokens(&[input, cached[0], cached[1]], &[output]);
            // Each result has the tokens of its own turn, but the cost of the run so far.
            usage.cost_usd = dollars(record.get("total_cost_usd")).or(usage.cost_usd);
            count_all_models(record.get("modelUsage"), usage);
        }
        _ => {}
    }
}

/// These counts are of the run so far, and only they have the tokens of its sub-agents.
fn count_all_models(models: Node, usage: &mut Usage) {
    let mut all = Usage::default();
    for (model, counts) in models.members() {
        usage.add_model(&model);
        let input = ["inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens"].map(|key| counts.count(key));
        all.add_tokens(&input, &[counts.count("outputTokens")]);
    }
    usage.input_tokens = all.input_tokens.or(usage.input_tokens);
    usage.output_tokens = all.output_tokens.or(usage.output_tokens);
}
