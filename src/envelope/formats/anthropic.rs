//! Anthropic Messages, streamed or not.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;
use crate::json::Type;

pub const FORMAT: Format = Format {
    name: "anthropic",
    recognises,
    read,
    add_usage: None,
    own_keys: &["type", "content", "message", "delta", "stop_reason"],
};

/// The stop reasons that are errors rather than early stops.
pub const FAILURES: [&str; 2] = ["refusal", "schema_enforcement_failed"];

fn recognises(record: Node) -> bool {
    match &*record.kind() {
        "message" => {
            record.get("role").text() == "assistant"
                && record.get("content").is(Type::Array)
                && record.has_key("stop_reason")
        }
        "message_start" => record.get("message").kind() == "message",
        "content_block_start" | "content_block_delta" | "content_block_stop" | "message_delta" | "message_stop" => true,
        "ping" => record.is_event(),
        _ => false,
    }
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    run.check_error(record);
    let delta = record.get("delta");
    let index = record.get("index").text();
    match &*record.kind() {
        "message" if recognises(record) => {
            run.begin();
            // `begin` has closed the reply that the check above applied to.
            run.check_error(record);
            record.get("content").items().for_each(|block| read_block(block, record, run));
            run.end_with(record.get("stop_reason"), &["end_turn"], &FAILURES);
            run.close();
        }
        "message_start" => {
            run.begin();
            run.await_closing();
        }
        "content_block_start" => read_block(record.get("content_block"), record, run),
        "content_block_delta" if delta.kind() == "text_delta" => run.append(delta.get("text")),
        "content_block_delta" => _ = run.append_arguments(&index, delta.get("partial_json")),
        "message_delta" if delta.get("stop_reason").is_set() => {
            run.end_with(delta.get("stop_reason"), &["end_turn"], &FAILURES)
        }
        "message_stop" => run.close_stream(),
        _ => {}
    }
}

fn read_block<'a>(block: Node<'a, '_>, record: Node<'a, '_>, run: &mut Run<'a>) {
    match &*block.kind() {
        // Citations split a sentence into adjacent blocks, and a change of model can fall inside a word.
        "text" | "fallback" => run.append(block.get("text")),
        "tool_use" => run.call(record.get("index").text(), block.get("name").text(), block.get("input")),
        kind if kind.contains("tool_") => run.set_draft_aside(),
        _ => run.break_line(),
    }
}
