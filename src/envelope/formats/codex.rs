//! Codex: `exec --json`.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;

pub const FORMAT: Format = Format { name: "codex", recognises, read, own_keys: &["type", "item", "error"] };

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
            run.append(item.get("text"));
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
