//! Ollama: `/api/generate` and `/api/chat`, streamed or not.

use super::{Format, Node, Run};
use crate::json::Kind;

pub const FORMAT: Format = Format { name: "ollama", recognises, read, own_keys: &["done", "response", "message"] };

fn recognises(record: Node) -> bool {
    record.has_key("model")
        && record.get("done").is(Kind::Boolean)
        && (record.has_key("response") || record.has_key("message"))
}

fn read(record: Node, run: &mut Run) {
    run.check_error(record);
    if !record.get("done").is(Kind::Boolean) {
        return;
    }
    let message = record.get("message");
    run.resume();
    run.append(record.get("response"));
    run.append(message.get("content"));
    if message.get("tool_calls").first().is_set() {
        run.stop_early("tool_calls");
    }
    if record.get("done").is_true() {
        run.commit();
        run.end_with(record.get("done_reason"), &["", "stop"], &[]);
    }
}
