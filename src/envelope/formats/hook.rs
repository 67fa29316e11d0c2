//! What Claude Code and Codex give a Stop or SubagentStop hook on standard input.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;

pub const FORMAT: Format =
    Format { name: "hook", recognises, read, add_usage: None, own_keys: &["stop_hook_active", "model"] };

fn recognises(record: Node) -> bool {
    matches!(&*record.get("hook_event_name").text(), "Stop" | "SubagentStop")
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    run.append(record.get("last_assistant_message"));
    run.end();
    if awaits_sub_agent(record) {
        run.keep_as_earlier();
        run.sub_agents().start("".into());
    }
    run.close();
}

/// The list does not say whose each task is, so only the main agent is taken to be waiting.
pub fn awaits_sub_agent(record: Node) -> bool {
    let is_at_work = |task: Node| task.kind() == "subagent" && task.get("status").text() == "running";
    record.get("hook_event_name").text() == "Stop" && record.get("background_tasks").items().any(is_at_work)
}
