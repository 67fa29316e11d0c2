//! OpenAI Responses, streamed or not.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;

pub const FORMAT: Format = Format {
    name: "openai",
    recognises,
    read,
    add_usage: None,
    own_keys: &["type", "object", "status", "output", "error", "text", "response", "reasoning"],
};

/// Besides functions, the items that wait for the client unless their output follows.
const CLIENT_CALLS: [&str; 5] =
    ["shell_call", "local_shell_call", "apply_patch_call", "computer_call", "mcp_approval_request"];

fn recognises(record: Node) -> bool {
    is_response(record) || record.kind().starts_with("response.")
}

fn is_response(record: Node) -> bool {
    record.get("object").text() == "response" && record.has_key("output")
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    match &*record.kind() {
        _ if is_response(record) => {
            run.begin();
            read_response(record, run);
        }
        "response.created" => {
            run.begin();
            run.resume();
        }
        // The last event repeats the whole reply.
        "response.completed" | "response.incomplete" | "response.failed" => read_response(record.get("response"), run),
        _ if recognises(record) => run.resume(),
        _ => record.error_body().into_iter().for_each(|reason| run.fail(&reason)),
    }
}

fn read_response<'a>(response: Node<'a, '_>, run: &mut Run<'a>) {
    run.check_error(response);
    response.get("output").items().for_each(|item| read_item(item, run));
    let reason = response.get("incomplete_details").get("reason");
    if reason.is_set() {
        run.stop_early(&reason.text());
    }
    run.end_with(response.get("status"), &["completed"], &["failed"]);
    run.close();
}

fn read_item<'a>(item: Node<'a, '_>, run: &mut Run<'a>) {
    let kind = item.kind();
    let id = item.get("call_id").text();
    match &*kind {
        "message" if item.get("phase").text() != "commentary" => {
            run.end_with(item.get("status"), &["", "completed"], &[]);
            run.break_line();
            for part in item.get("content").items() {
                match &*part.kind() {
                    "output_text" => run.append(part.get("text")),
                    "refusal" => run.fail(&format!("refusal: {}", part.get("refusal").text())),
                    _ => {}
                }
            }
        }
        "message" => item.get("content").items().for_each(|part| run.note_message(part.get("text"))),
        "reasoning" => {}
        "function_call" | "custom_tool_call" => {
            run.end_with(item.get("status"), &["", "completed"], &[]);
            run.call(
                id,
                item.get("name").text(),
                item.get(if kind == "function_call" { "arguments" } else { "input" }),
            );
        }
        name if CLIENT_CALLS.contains(&name) => run.call(id, kind, item.get("action")),
        name if name.ends_with("_output") => run.answer_call(&id),
        _ => run.set_draft_aside(),
    }
}
