//! OpenCode: `run --format json`. It has no closing record, so the last step must close with `stop`.

use super::{Format, Node, Run};
use crate::json::Kind;

pub const FORMAT: Format = Format { name: "opencode", recognises, read, own_keys: &["type", "error"] };

fn recognises(record: Node) -> bool {
    record.has_key("sessionID")
        && record.get("timestamp").is(Kind::Number)
        && (record.has_key("part") || record.has_key("error"))
}

fn read(record: Node, run: &mut Run) {
    let part = record.get("part");
    match &*record.get("type").text() {
        "step_start" => {
            run.resume();
            run.discard_draft();
        }
        "text" if !part.get("synthetic").is_true() && !part.get("ignored").is_true() => {
            run.resume();
            run.break_line();
            run.append(part.get("text"));
        }
        "step_finish" if part.get("reason").text() == "tool-calls" => {
            run.resume();
            run.discard_draft();
        }
        "step_finish" => run.end_with(part.get("reason"), &["stop"], &["error"]),
        "error" => run.fail(&record.get("error").reason()),
        _ => {}
    }
}
