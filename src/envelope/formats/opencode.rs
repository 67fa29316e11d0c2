//! OpenCode: `run --format json`. It has no closing record, so the last step must close with `stop`.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;
use crate::envelope::usage::{Usage, dollars};
use crate::json::Type;

pub const FORMAT: Format =
    Format { name: "opencode", recognises, read, add_usage: Some(add_usage), own_keys: &["type", "part", "error"] };

fn recognises(record: Node) -> bool {
    record.has_key("sessionID")
        && record.get("timestamp").is(Type::Number)
        && (record.has_key("part") || record.has_key("error"))
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    run.in_session(record.get("sessionID"));
    let part = record.get("part");
    match (&*record.kind(), &*part.get("reason").text()) {
        ("step_start", _) => {
            // `stop` can occur in mid-run, so this may be the same run or the next.
            if run.has_ended() {
                run.set_draft_aside();
            }
            run.discard_draft();
        }
        ("text", _) if !part.get("synthetic").is_true() && !part.get("ignored").is_true() => {
            run.resume();
            run.break_line();
            run.append(part.get("text"));
        }
        ("tool_use", _) | ("step_finish", "tool-calls") => run.discard_draft(),
        // The stream was dropped, and a retry may follow.
        ("step_finish", "unknown") => run.doubt_draft("unknown"),
        ("step_finish", _) => run.end_with(part.get("reason"), &["stop"], &["error"]),
        ("error", _) => run.fail(&record.get("error").reason()),
        _ => {}
    }
}

fn add_usage(record: Node, usage: &mut Usage) {
    if record.kind() == "step_finish" {
        let tokens = record.get("part").get("tokens");
        let input = [tokens.count("input"), tokens.get("cache").count("read"), tokens.get("cache").count("write")];
        usage.add_tokens(&input, &[tokens.count("output"), tokens.count("reasoning")]);
        usage.add_cost(dollars(record.get("part").get("cost")));
    }
}
