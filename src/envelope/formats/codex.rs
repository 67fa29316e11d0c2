//! Codex: `exec --json`.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;
use crate::envelope::usage::Usage;
use crate::json::{Str, Value};

pub const FORMAT: Format =
    Format { name: "codex", recognises, read, add_usage: Some(add_usage), own_keys: &["type", "item", "error"] };

fn recognises(record: Node) -> bool {
    let kind = record.kind();
    ["thread.", "turn.", "item."].iter().any(|prefix| kind.starts_with(prefix))
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    let item = record.get("item");
    match (&*record.kind(), &*item.kind()) {
        ("thread.started", _) => {
            run.begin();
            run.resume();
        }
        ("turn.started", _) => {
            run.set_draft_aside();
            run.resume();
        }
        // The message before it may be one that a Stop hook sent back.
        ("item.completed", "agent_message") => {
            run.set_draft_aside();
            run.append_string(item.get("text").value.and_then(Value::string).map_or(Str(""), without_citation));
        }
        // The plan is completed after the last message.
        (_, "agent_message" | "reasoning" | "error" | "todo_list") => {}
        ("item.started" | "item.completed", _) => run.discard_draft(),
        ("turn.completed", _) => {
            run.end();
            run.close();
        }
        ("turn.failed", _) => {
            run.fail(&record.get("error").reason());
            run.close();
        }
        // Reconnect notices look the same as fatal errors.
        ("error", _) => run.fail_unless_it_ends_well(&record.reason()),
        _ => {}
    }
}

/// With its memory on, Codex closes a message with a block that names the notes it used.
fn without_citation(message: Str) -> Str {
    let closed = message.0.rsplit_once("</oai-mem-citation>").filter(|(_, rest)| Str(rest).is_blank());
    closed.and_then(|(text, _)| text.rsplit_once("<oai-mem-citation>")).map_or(message, |(text, _)| Str(text))
}

fn add_usage(record: Node, usage: &mut Usage) {
    if record.kind() == "turn.completed" {
        let counts = record.get("usage");
        usage.add_tokens(&[counts.count("input_tokens")], &[counts.count("output_tokens")]);
    }
}
