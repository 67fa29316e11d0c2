//! Copilot CLI: `--output-format json`.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;
use crate::envelope::usage::Usage;
use crate::json::Type;

pub const FORMAT: Format =
    Format { name: "copilot", recognises, read, add_usage: Some(add_usage), own_keys: &["type", "data", "exitCode"] };

fn recognises(record: Node) -> bool {
    let kind = record.kind();
    let families = ["session.", "user.", "assistant.", "model.", "tool.", "agent.", "subagent.", "hook.", "abort"];
    let is_event = families.iter().any(|prefix| kind.starts_with(prefix)) && record.get("data").is(Type::Object);
    is_event || (kind == "result" && record.has_key("exitCode") && record.has_key("sessionId"))
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    let data = record.get("data");
    match &*record.kind() {
        _ if record.has_key("agentId") || data.get("parentToolCallId").is_set() => {}
        "user.message" => {
            run.set_draft_aside();
            run.note_prompt();
            run.resume();
        }
        // After a token limit it goes on in a new turn, and only the last piece becomes a message.
        "assistant.turn_start" => {
            run.keep_doubt();
            run.set_draft_aside();
            run.doubt_draft("turn without a message");
        }
        "assistant.message" => {
            run.trust_draft();
            run.break_line();
            run.append(data.get("content"));
            if data.get("toolRequests").first().is_set() {
                run.discard_draft();
            }
        }
        "tool.execution_start" | "tool.execution_complete" => run.discard_draft(),
        "session.error" => run.fail(&data.reason()),
        "abort" => run.stop_early("abort"),
        "result" => {
            match &*record.get("exitCode").text() {
                "0" => run.end(),
                code => run.fail(&format!("exitCode {code}")),
            }
            run.close();
        }
        _ => {}
    }
}

fn add_usage(record: Node, usage: &mut Usage) {
    if record.kind() == "assistant.message" {
        usage.add_model(&record.get("data").get("model").text());
    }
}
