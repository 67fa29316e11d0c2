//! Ollama: `/api/generate` and `/api/chat`, streamed or not.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;
use crate::json::Type;

pub const FORMAT: Format =
    Format { name: "ollama", recognises, read, add_usage: None, own_keys: &["done", "response", "message"] };

fn recognises(record: Node) -> bool {
    record.has_key("model")
        && record.get("done").is(Type::Boolean)
        && (record.has_key("response") || record.has_key("message"))
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    run.check_error(record);
    if !record.get("done").is(Type::Boolean) {
        return;
    }
    let message = record.get("message");
    run.resume();
    run.append(record.get("response"));
    run.append(message.get("content"));
    for function in message.get("tool_calls").items().map(|call| call.get("function")) {
        run.call("".into(), function.get("name").text(), function.get("arguments"));
    }
    if record.get("done").is_true() {
        run.end_with(record.get("done_reason"), &["", "stop"], &[]);
        run.close();
    }
}
