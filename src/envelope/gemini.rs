//! The Gemini API's `generateContent`: one reply, or the array of replies that its streaming form returns.

use super::{Format, Node, Run};
use crate::json::Kind;

pub const FORMAT: Format = Format { name: "gemini", recognises, read, own_keys: &[] };

fn recognises(record: Node) -> bool {
    // Other JSON has a list of `candidates` too.
    let candidates = record.get("candidates");
    let first = candidates.first();
    let is_reply = !first.is_set() || first.has_key("content") || first.has_key("finishReason");
    (candidates.is(Kind::Array) && is_reply) || record.has_key("promptFeedback")
}

fn read(record: Node, run: &mut Run) {
    run.check_error(record);
    let blocked = record.get("promptFeedback").get("blockReason");
    if blocked.is_set() {
        run.fail(&format!("the prompt was blocked: {}", blocked.text()));
    }
    let candidate = record.get("candidates").first();
    if !candidate.is_set() {
        return;
    }
    for part in candidate.get("content").get("parts").items() {
        if part.get("functionCall").is_set() {
            run.stop_early("functionCall");
        } else if !part.get("thought").is_true() {
            run.append(part.get("text"));
        }
    }
    match &*candidate.get("finishReason").text() {
        "" => run.resume(),
        "STOP" => {
            run.commit();
            run.end();
        }
        reason @ ("MAX_TOKENS" | "CONTINUATION") => run.stop_early(reason),
        reason => run.fail(reason),
    }
}
