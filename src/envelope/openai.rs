//! OpenAI: chat completions and Responses, not streamed.

use super::{Format, Node, Run};
use crate::json::Kind;

pub const FORMAT: Format =
    Format { name: "openai", recognises, read, own_keys: &["status", "output", "error", "text"] };

fn recognises(record: Node) -> bool {
    is_chat(record) || is_response(record)
}

fn is_chat(record: Node) -> bool {
    let choices = record.get("choices");
    match &*record.get("object").text() {
        "chat.completion" => choices.is(Kind::Array),
        // Compatible servers may leave `object` out.
        "" => choices.first().has_key("finish_reason") && choices.first().has_key("message"),
        _ => false,
    }
}

fn is_response(record: Node) -> bool {
    record.get("object").text() == "response" && record.has_key("output")
}

fn read(record: Node, run: &mut Run) {
    run.check_error(record);
    if is_chat(record) {
        record.get("choices").items().for_each(|choice| read_choice(choice, run));
    } else if is_response(record) {
        record.get("output").items().for_each(|item| read_item(item, run));
        run.commit();
        let reason = record.get("incomplete_details").get("reason");
        if reason.is_set() {
            run.stop_early(&reason.text());
        }
        run.end_with(record.get("status"), &["completed"], &["failed"]);
    }
}

fn read_choice(choice: Node, run: &mut Run) {
    let message = choice.get("message");
    if message.get("refusal").is_set() {
        run.fail(&format!("refusal: {}", message.get("refusal").text()));
    }
    run.check_error(choice);
    run.end_with(choice.get("finish_reason"), &["stop"], &["error"]);
    if message.get("tool_calls").first().is_set() {
        run.stop_early("tool_calls");
    }
    run.append(message.get("content"));
    run.commit();
}

fn read_item(item: Node, run: &mut Run) {
    match &*item.get("type").text() {
        "message" if item.get("phase").text() != "commentary" => {
            run.end_with(item.get("status"), &["", "completed"], &[]);
            run.break_line();
            for part in item.get("content").items() {
                match &*part.get("type").text() {
                    "output_text" => run.append(part.get("text")),
                    "refusal" => run.fail(&format!("refusal: {}", part.get("refusal").text())),
                    _ => {}
                }
            }
        }
        kind @ ("function_call" | "custom_tool_call") => run.stop_early(kind),
        _ => {}
    }
}
