//! Gemini CLI: `--output-format json` and `stream-json`.
//!
//! It reports success after a detected loop or a blocked step too; only a warning gives those away.

use super::{Format, Node, Run};
use crate::json::Kind;

pub const FORMAT: Format = Format {
    name: "gemini-cli",
    recognises,
    read,
    own_keys: &["type", "status", "response", "content", "message", "output", "error", "severity"],
};

fn recognises(record: Node) -> bool {
    let is_event = record.get("timestamp").is(Kind::String) && !record.has_key("subtype");
    match &*record.get("type").text() {
        "" => {
            (record.has_key("response") && record.has_key("stats"))
                || (record.has_key("session_id") && record.has_key("error"))
        }
        "init" | "message" | "tool_use" | "tool_result" | "error" | "result" => is_event,
        _ => false,
    }
}

fn read(record: Node, run: &mut Run) {
    match &*record.get("type").text() {
        "" if recognises(record) => read_whole(record, run),
        "message" if record.get("role").text() == "assistant" => {
            run.resume();
            run.append(record.get("content"));
        }
        // The stream echoes the prompt, and only text after the last tool call is the answer.
        "init" | "message" | "tool_use" | "tool_result" => {
            run.resume();
            run.discard_draft();
        }
        "error" if record.get("severity").text() == "warning" => run.doubt_draft(&record.reason()),
        "error" => run.fail(&record.reason()),
        "result" => {
            run.check_error(record);
            run.end_with(record.get("status"), &["success"], &["error"]);
        }
        _ => {}
    }
}

fn read_whole(record: Node, run: &mut Run) {
    run.check_error(record);
    let warning = record.get("warnings").first();
    if warning.is_set() {
        run.stop_early(&warning.text());
    }
    run.append(record.get("response"));
    run.commit();
    run.end();
}
