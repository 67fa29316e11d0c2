//! Anthropic Messages, not streamed.

use super::{Format, Node, Run};
use crate::json::Kind;

pub const FORMAT: Format = Format { name: "anthropic", recognises, read, own_keys: &["type", "content"] };

/// The stop reasons that are errors rather than early stops.
pub const FAILURES: [&str; 2] = ["refusal", "schema_enforcement_failed"];

fn recognises(record: Node) -> bool {
    record.get("type").text() == "message"
        && record.get("role").text() == "assistant"
        && record.get("content").is(Kind::Array)
        && record.has_key("stop_reason")
}

fn read(record: Node, run: &mut Run) {
    run.check_error(record);
    if !recognises(record) {
        return;
    }
    // Citations split a sentence into adjacent text blocks; only another kind of block is a break.
    for block in record.get("content").items() {
        if block.get("type").text() == "text" { run.append(block.get("text")) } else { run.break_line() }
    }
    run.commit();
    run.end_with(record.get("stop_reason"), &["end_turn"], &FAILURES);
}
