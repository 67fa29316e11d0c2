//! Pi: `--mode json`.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;
use crate::json::Type;

pub const FORMAT: Format =
    Format { name: "pi", recognises, read, add_usage: None, own_keys: &["type", "message", "result", "success"] };

fn recognises(record: Node) -> bool {
    match &*record.kind() {
        "session" => record.get("version").is(Type::Number),
        "agent_start" | "agent_end" | "turn_start" | "turn_end" | "message_update" | "message_end" => true,
        // Anthropic's event of this name holds a typed message.
        "message_start" => !record.get("message").has_key("type"),
        kind => kind.starts_with("tool_execution_") || kind.starts_with("auto_retry_"),
    }
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    match &*record.kind() {
        "session" => {
            run.begin();
            run.resume();
        }
        "agent_start" | "turn_start" | "message_start" => run.resume(),
        "message_end" => read_message(record.get("message"), run),
        "agent_end" => run.end(),
        _ => {}
    }
}

fn read_message<'a>(message: Node<'a, '_>, run: &mut Run<'a>) {
    // An answer that a later message follows still votes.
    run.set_draft_aside();
    run.discard_draft();
    match &*message.get("role").text() {
        "assistant" => {}
        "user" => return run.note_prompt(),
        _ => return,
    }
    let stop_reason = message.get("stopReason").text();
    if stop_reason != "stop" {
        message.get("content").items().for_each(|part| run.note_message(part.get("text")));
    }
    match &*stop_reason {
        "stop" => {}
        "error" => return run.fail_draft(&message.get("errorMessage").text()),
        "toolUse" => return run.doubt_draft("toolUse"),
        reason => return run.stop_early(reason),
    }
    for part in message.get("content").items() {
        match &*part.kind() {
            "text" => run.append(part.get("text")),
            "toolCall" => run.doubt_draft("toolCall"),
            _ => run.break_line(),
        }
    }
}
