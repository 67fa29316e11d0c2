//! Amazon Bedrock: Converse.

use crate::envelope::format::Format;
use crate::envelope::node::Node;
use crate::envelope::run::Run;

pub const FORMAT: Format =
    Format { name: "bedrock", recognises, read, add_usage: None, own_keys: &["output", "stopReason"] };

const FAILURES: [&str; 4] =
    ["guardrail_intervened", "content_filtered", "malformed_model_output", "malformed_tool_use"];

fn recognises(record: Node) -> bool {
    record.has_key("stopReason") && record.get("output").has_key("message")
}

fn read<'a>(record: Node<'a, '_>, run: &mut Run<'a>) {
    for block in record.get("output").get("message").get("content").items() {
        let call = block.get("toolUse");
        if call.is_set() {
            run.call(call.get("toolUseId").text(), call.get("name").text(), call.get("input"));
        } else if block.has_key("toolResult") {
            run.answer_call(&block.get("toolResult").get("toolUseId").text());
        }
        run.append(block.get("text"));
        block.get("citationsContent").get("content").items().for_each(|cited| run.append(cited.get("text")));
    }
    run.end_with(record.get("stopReason"), &["end_turn"], &FAILURES);
    run.close();
}
