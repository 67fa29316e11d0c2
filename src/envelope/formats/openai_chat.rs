//! OpenAI chat completions, streamed or not, and the servers that copy them.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;
use crate::json::Type;

pub const FORMAT: Format =
    Format { name: "openai", recognises, read, add_usage: None, own_keys: &["object", "choices", "error"] };

fn recognises(record: Node) -> bool {
    let choices = record.get("choices");
    match &*record.get("object").text() {
        "chat.completion" | "chat.completion.chunk" | "text_completion" => choices.is(Type::Array),
        // Compatible servers may leave `object` out.
        "" if record.is_event() => choices.is(Type::Array),
        "" => choices.first().has_key("finish_reason") && choices.first().has_key("message"),
        _ => false,
    }
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    if !recognises(record) {
        return run.check_error(record);
    }
    let is_chunk = record.is_event() || record.get("object").text() == "chat.completion.chunk";
    if is_chunk {
        run.in_session(record.get("id"))
    } else {
        run.begin()
    }
    if record.is_event() {
        run.await_closing();
    }
    run.check_error(record);
    for (position, choice) in record.get("choices").items().enumerate() {
        run.select(if is_chunk { choice.index_or(position) } else { position });
        run.check_error(choice);
        run.append(choice.get("text"));
        read_message(choice.get(if choice.has_key("delta") { "delta" } else { "message" }), is_chunk, run);
        if !is_chunk || choice.get("finish_reason").has_text() {
            run.end_with(choice.get("finish_reason"), &["stop", "eos"], &["error"]);
        }
    }
    // A reply with no choice at all has still been given.
    if !is_chunk || !run.is_open() {
        run.select(0);
    }
    if !is_chunk {
        run.close();
    }
}

fn read_message<'a>(message: Node<'a, '_>, is_chunk: bool, run: &mut Run<'a>) {
    if message.get("refusal").has_text() {
        run.fail(&format!("refusal: {}", message.get("refusal").text()));
    }
    let content = message.get("content");
    if content.has_text() {
        run.resume();
    }
    run.append(content);
    for part in content.items() {
        match &*part.kind() {
            "text" => run.append(part.get("text")),
            "refusal" => run.fail(&format!("refusal: {}", part.get("refusal").text())),
            _ => {}
        }
    }
    let listed =
        message.get("tool_calls").items().enumerate().map(|(at, call)| (call.index_or(at), call.get("function")));
    for (index, function) in listed.chain(Some((0, message.get("function_call"))).filter(|(_, call)| call.is_set())) {
        let id = index.to_string();
        let name = function.get("name");
        let arguments = function.get("arguments");
        if !is_chunk || name.has_text() || !run.append_arguments(&id, arguments) {
            run.call(id.into(), name.text(), arguments);
        }
    }
}
