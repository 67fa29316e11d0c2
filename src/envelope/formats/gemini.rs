//! The Gemini API's `generateContent`: one reply, or its pieces in an array or as events.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;
use crate::json::Type;

pub const FORMAT: Format = Format { name: "gemini", recognises, read, add_usage: None, own_keys: &["candidates"] };

const SERVER_TOOL_KEYS: [&str; 4] = ["executableCode", "codeExecutionResult", "toolCall", "toolResponse"];

fn recognises(record: Node) -> bool {
    // Other JSON has a list of `candidates` too.
    let candidates = record.get("candidates");
    let first = candidates.first();
    let is_reply = !first.is_set() || first.has_key("content") || first.has_key("finishReason");
    (candidates.is(Type::Array) && is_reply) || record.has_key("promptFeedback")
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    let is_empty_later_reply = is_reply_without_candidates(record, run) && run.follows_reply();
    run.in_session(record.get("responseId"));
    if is_empty_later_reply {
        run.begin();
        run.end();
    }
    run.check_error(record);
    let blocked = record.get("promptFeedback").get("blockReason");
    if blocked.is_set() {
        run.fail(&format!("blockReason: {}", blocked.text()));
    }
    if is_empty_later_reply {
        return run.close();
    }
    for (position, candidate) in record.get("candidates").items().enumerate() {
        // No line closes a stream, so only the next reply shows that one is over.
        if position == 0 && run.has_ended() && candidate.index_or(0) == 0 {
            run.begin();
        }
        run.select(candidate.index_or(position));
        candidate.get("content").get("parts").items().for_each(|part| read_part(part, run));
        match &*candidate.get("finishReason").text() {
            "" => run.resume(),
            "STOP" => run.end(),
            reason @ ("MAX_TOKENS" | "CONTINUATION") => run.stop_early(reason),
            reason => run.fail(reason),
        }
    }
}

fn is_reply_without_candidates(record: Node, run: &Run) -> bool {
    let id = record.get("responseId");
    let has_usage = record.has_key("usageMetadata");
    // A stream may close with a piece that only counts its tokens.
    let is_piece = run.is_in_session(id) || (record.is_event() && has_usage && !id.is_set());
    (recognises(record) || id.is_set() || has_usage) && !record.get("candidates").first().is_set() && !is_piece
}

fn read_part<'a>(part: Node<'a, '_>, run: &mut Run<'a>) {
    let call = part.get("functionCall");
    if call.is_set() {
        run.call(call.get("id").text(), call.get("name").text(), call.get("args"));
    } else if SERVER_TOOL_KEYS.iter().any(|key| part.get(key).is_set()) {
        run.set_draft_aside();
    } else if !part.get("thought").is_true() {
        run.append(part.get("text"));
    }
}
