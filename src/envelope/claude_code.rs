//! Claude Code: `-p --output-format json` (an object, or an array when verbose) and `stream-json`.

use super::{Format, Node, Run};
use crate::json::Kind;

pub const FORMAT: Format = Format {
    name: "claude-code",
    recognises,
    read,
    own_keys: &["type", "subtype", "result", "is_error", "status", "message", "outcome", "output"],
};

fn recognises(record: Node) -> bool {
    let in_session = record.has_key("session_id");
    match &*record.get("type").text() {
        "result" => record.get("subtype").is(Kind::String) && (in_session || record.get("is_error").is(Kind::Boolean)),
        "system" | "assistant" | "user" | "stream_event" => in_session,
        "" => false,
        // Informational records, of which there are ever more kinds.
        _ => in_session && record.has_key("uuid"),
    }
}

fn read(record: Node, run: &mut Run) {
    let is_sub_agent = record.get("parent_tool_use_id").is_set();
    match &*record.get("type").text() {
        _ if is_sub_agent => {}
        "result" => read_result(record, run),
        "assistant" => read_message(record, run),
        "user" | "stream_event" => run.resume(),
        "system" if record.get("subtype").text() == "init" => run.resume(),
        _ => {}
    }
}

/// Remembers the turn's last text, for a result that has none.
fn read_message(record: Node, run: &mut Run) {
    run.resume();
    let blocks = record.get("message").get("content");
    let mut texts =
        blocks.items().filter(|block| block.get("type").text() == "text").map(|block| block.get("text")).peekable();
    if texts.peek().is_some() || record.get("supersedes").is_set() {
        run.discard_draft();
    }
    texts.for_each(|text| run.append(text));
    if record.get("aborted").is_true() {
        run.doubt_draft("its last message was aborted");
    }
}

fn read_result(record: Node, run: &mut Run) {
    // A background task's late notification adds to the answer before it.
    if record.get("origin").get("kind").text() != "task-notification" {
        run.forget_turns();
    }
    let (text, value) = (record.get("result"), record.get("structured_output"));
    let (subtype, is_error) = (record.get("subtype").text(), record.get("is_error"));
    if subtype != "success" {
        let first_error = record.get("errors").first().reason();
        run.fail(&if first_error.is_empty() { subtype.into_owned() } else { format!("{subtype}: {first_error}") });
    } else if is_error.is_true() {
        run.fail(&text.text());
    } else if !is_error.is(Kind::Boolean) {
        run.stop_early("the result does not say whether it is an error");
    }
    // Structured output is delivered by a tool call.
    let good_stops: &[&str] = if value.is_set() {
        &["", "end_turn", "stop_sequence", "tool_use"]
    } else {
        &["", "end_turn", "stop_sequence"]
    };
    run.end_with(record.get("terminal_reason"), &["", "completed"], &["api_error", "model_error", "prompt_too_long"]);
    run.end_with(record.get("stop_reason"), good_stops, &super::anthropic::FAILURES);

    if text.has_text() || value.is_set() {
        run.discard_draft();
        run.append(text);
    }
    if value.is_set() { run.commit_value(value) } else { run.commit() }
}
