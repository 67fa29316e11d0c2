//! Gemini CLI: `--output-format json` and `stream-json`.
//!
//! It reports success after a detected loop or a blocked step too; only a warning gives those away.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;
use crate::envelope::usage::Usage;
use crate::json::Type;

pub const FORMAT: Format = Format {
    name: "gemini-cli",
    recognises,
    read,
    add_usage: Some(add_usage),
    own_keys: &["type", "status", "response", "content", "message", "output", "error", "severity"],
};

fn recognises(record: Node) -> bool {
    match &*record.kind() {
        "" => {
            (record.has_key("response") && record.has_key("stats"))
                || (record.has_key("session_id") && record.has_key("error"))
        }
        "init" | "message" | "tool_use" | "tool_result" | "error" | "result" => {
            record.get("timestamp").is(Type::String) && !record.has_key("subtype") && !record.has_key("exitCode")
        }
        _ => false,
    }
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    match &*record.kind() {
        "" if recognises(record) => read_whole(record, run),
        "init" => {
            run.begin();
            run.resume();
        }
        "message" if record.get("role").text() == "assistant" => run.append(record.get("content")),
        // The stream echoes the prompt.
        "message" => {
            run.discard_draft();
            run.note_prompt();
        }
        "tool_use" | "tool_result" => run.discard_draft(),
        "error" if record.get("severity").text() == "warning" => run.doubt_draft(&record.reason()),
        "error" => run.fail(&record.reason()),
        "result" => {
            run.check_error(record);
            run.end_with(record.get("status"), &["success"], &["error"]);
            run.close();
        }
        _ => {}
    }
}

fn read_whole<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    run.begin();
    run.check_error(record);
    let warning = record.get("warnings").first();
    if warning.is_set() {
        run.stop_early(&warning.text());
    }
    run.append(record.get("response"));
    run.end();
    run.close();
}

fn add_usage(record: Node, usage: &mut Usage) {
    let stats = record.get("stats");
    match &*record.kind() {
        "init" if record.get("model").text() != "auto" => usage.add_model(&record.get("model").text()),
        "result" => {
            stats.get("models").members().iter().for_each(|(model, _)| usage.add_model(model));
            // Only its total counts the tokens of reasoning.
            let input = stats.count("input_tokens");
            let rest = stats.count("total_tokens").zip(input).and_then(|(total, input)| total.checked_sub(input));
            usage.add_tokens(&[input], &[rest.max(stats.count("output_tokens"))]);
        }
        _ => {}
    }
}
