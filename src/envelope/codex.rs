//! Codex: `exec --json`.

use super::{Format, Node, Run};

pub const FORMAT: Format = Format { name: "codex", recognises, read, own_keys: &["type"] };

fn recognises(record: Node) -> bool {
    let kind = record.get("type").text();
    ["thread.", "turn.", "item."].iter().any(|prefix| kind.starts_with(prefix))
}

fn read(record: Node, run: &mut Run) {
    let item = record.get("item");
    match &*record.get("type").text() {
        "thread.started" | "turn.started" => *run = Run::default(),
        "item.completed" if item.get("type").text() == "agent_message" => {
            run.resume();
            run.discard_draft();
            run.append(item.get("text"));
        }
        "turn.completed" => run.end(),
        "turn.failed" => run.fail(&record.get("error").reason()),
        // Reconnect notices look the same as fatal errors.
        "error" => run.fail_unless_it_ends_well(&record.reason()),
        _ => {}
    }
}
