//! What Claude Code and Codex give a Stop or SubagentStop hook on standard input.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;

pub const FORMAT: Format = Format { name: "hook", recognises, read, own_keys: &["stop_hook_active", "model"] };

fn recognises(record: Node) -> bool {
    matches!(&*record.get("hook_event_name").text(), "Stop" | "SubagentStop")
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    run.answer.is_retry = record.get("stop_hook_active").is_true();
    run.append(record.get("last_assistant_message"));
    run.end();
    run.close();
}
