//! One finished run in each form of each format. Wherever a format has text that is not the answer, it holds a decoy.

use serde_json::json;

pub struct Envelope {
    pub format: &'static str,
    /// `ANSWER` stands for the answer as a JSON string, `HEAD` and `TAIL` for its halves, `VALUE` for it as it is,
    /// and `DECOY` for the decoy.
    template: &'static str,
}

impl Envelope {
    pub fn wrap(&self, answer: &str, decoy: &str) -> String {
        let middle = answer.char_indices().nth(answer.chars().count() / 2).map_or(0, |(at, _)| at);
        let (head, tail) = answer.split_at(middle);
        let fill = |part: &str| match part {
            "ANSWER" => json!(answer).to_string(),
            "VALUE" => answer.to_owned(),
            "HEAD" => json!(head).to_string(),
            "TAIL" => json!(tail).to_string(),
            "DECOY" => json!(decoy).to_string(),
            _ => part.to_owned(),
        };
        self.template.split('@').map(fill).collect()
    }
}

const fn envelope(format: &'static str, template: &'static str) -> Envelope {
    Envelope { format, template }
}

pub const ENVELOPES: [Envelope; 25] = [
    envelope(
        "claude-code",
        r#"{"type":"result","subtype":"success","is_error":false,"result":@ANSWER@,"session_id":"s"}"#,
    ),
    envelope(
        "claude-code",
        r#"[
  {"type":"system","subtype":"init","session_id":"s"},
  {"type":"user","message":{"content":[{"type":"tool_result","content":@DECOY@}]},"session_id":"s"},
  {"type":"result","subtype":"success","is_error":false,"result":@ANSWER@,"session_id":"s"}
]"#,
    ),
    envelope(
        "claude-code",
        r#"{"type":"system","subtype":"init","session_id":"s"}
{"type":"assistant","message":{"content":[{"type":"text","text":@DECOY@},{"type":"tool_use","input":{}}]},"session_id":"s"}
{"type":"assistant","message":{"content":[{"type":"thinking","thinking":@DECOY@},{"type":"text","text":@ANSWER@}]},"session_id":"s"}
{"type":"assistant","parent_tool_use_id":"t","message":{"content":[{"type":"text","text":@DECOY@}]},"session_id":"s"}
{"type":"result","subtype":"success","is_error":false,"result":"","session_id":"s"}"#,
    ),
    envelope(
        "codex",
        r#"{"type":"thread.started","thread_id":"t"}
{"type":"turn.started"}
{"type":"item.completed","item":{"type":"agent_message","text":@DECOY@}}
{"type":"item.completed","item":{"type":"command_execution","aggregated_output":@DECOY@}}
{"type":"item.completed","item":{"type":"agent_message","text":@ANSWER@}}
{"type":"item.completed","item":{"type":"reasoning","text":@DECOY@}}
{"type":"turn.completed","usage":{}}"#,
    ),
    envelope("gemini-cli", "{\n  \"session_id\": \"s\",\n  \"response\": @ANSWER@,\n  \"stats\": {}\n}"),
    envelope(
        "gemini-cli",
        r#"{"type":"init","timestamp":"t","session_id":"s"}
{"type":"message","timestamp":"t","role":"user","content":@DECOY@}
{"type":"message","timestamp":"t","role":"assistant","content":@DECOY@,"delta":true}
{"type":"tool_result","timestamp":"t","output":@DECOY@}
{"type":"message","timestamp":"t","role":"assistant","content":@HEAD@,"delta":true}
{"type":"message","timestamp":"t","role":"assistant","content":@TAIL@,"delta":true}
{"type":"result","timestamp":"t","status":"success","stats":{}}"#,
    ),
    envelope(
        "opencode",
        r#"{"type":"step_start","timestamp":1,"sessionID":"s","part":{}}
{"type":"text","timestamp":2,"sessionID":"s","part":{"text":@DECOY@}}
{"type":"step_finish","timestamp":3,"sessionID":"s","part":{"reason":"tool-calls"}}
{"type":"step_start","timestamp":4,"sessionID":"s","part":{}}
{"type":"reasoning","timestamp":5,"sessionID":"s","part":{"text":@DECOY@}}
{"type":"text","timestamp":6,"sessionID":"s","part":{"text":@DECOY@,"synthetic":true}}
{"type":"text","timestamp":6,"sessionID":"s","part":{"text":@DECOY@,"ignored":true}}
{"type":"text","timestamp":7,"sessionID":"s","part":{"text":@ANSWER@}}
{"type":"step_finish","timestamp":8,"sessionID":"s","part":{"reason":"stop"}}"#,
    ),
    envelope(
        "openai",
        r#"{"object":"chat.completion","choices":[{"finish_reason":"stop","message":{"reasoning_content":@DECOY@,"content":@ANSWER@,"refusal":null}}]}"#,
    ),
    envelope("openai", r#"{"choices":[{"finish_reason":"stop","message":{"content":@ANSWER@}}]}"#),
    envelope(
        "openai",
        r#"{"object":"response","status":"completed","error":null,"output":[{"type":"reasoning","summary":[{"text":@DECOY@}]},{"type":"message","phase":"commentary","content":[{"type":"output_text","text":@DECOY@}]},{"type":"message","status":"completed","content":[{"type":"output_text","text":@ANSWER@}]}]}"#,
    ),
    envelope(
        "anthropic",
        r#"{"type":"message","role":"assistant","stop_reason":"end_turn","content":[{"type":"thinking","thinking":@DECOY@},{"type":"text","text":@HEAD@},{"type":"text","text":@TAIL@}]}"#,
    ),
    envelope(
        "gemini",
        r#"{"candidates":[{"finishReason":"STOP","content":{"parts":[{"text":@DECOY@,"thought":true},{"text":@ANSWER@}]}}]}"#,
    ),
    envelope(
        "gemini",
        r#"[{"candidates":[{"content":{"parts":[{"text":@HEAD@}]}}]},
{"candidates":[{"finishReason":"STOP","content":{"parts":[{"text":@TAIL@}]}}]}]"#,
    ),
    envelope(
        "ollama",
        r#"{"model":"m","message":{"thinking":@DECOY@,"content":@ANSWER@},"done":true,"done_reason":"stop"}"#,
    ),
    envelope(
        "ollama",
        r#"{"model":"m","response":"","thinking":@DECOY@,"done":false}
{"model":"m","response":@HEAD@,"done":false}
{"model":"m","response":@TAIL@,"done":true}"#,
    ),
    envelope(
        "copilot",
        r#"{"type":"user.message","data":{"content":@DECOY@}}
{"type":"assistant.message","data":{"content":@DECOY@,"toolRequests":[{}]}}
{"type":"tool.execution_complete","data":{"result":@DECOY@}}
{"type":"assistant.turn_start","data":{}}
{"type":"assistant.message","data":{"content":@ANSWER@,"toolRequests":[]}}
{"type":"result","timestamp":"t","sessionId":"s","exitCode":0}"#,
    ),
    envelope(
        "pi",
        r#"{"type":"session","version":3}
{"type":"message_end","message":{"role":"assistant","content":[{"type":"text","text":@DECOY@}],"stopReason":"toolUse"}}
{"type":"message_end","message":{"role":"toolResult","content":[{"type":"text","text":@DECOY@}]}}
{"type":"message_end","message":{"role":"assistant","content":[{"type":"text","text":@ANSWER@}],"stopReason":"stop"}}
{"type":"agent_end"}"#,
    ),
    envelope(
        "bedrock",
        r#"{"output":{"message":{"content":[{"reasoningContent":{"text":@DECOY@}},{"text":@ANSWER@}]}},"stopReason":"end_turn"}"#,
    ),
    envelope(
        "hook",
        r#"{"session_id":"s","cwd":@DECOY@,"hook_event_name":"Stop","stop_hook_active":false,"last_assistant_message":@ANSWER@}"#,
    ),
    envelope("openai", r#"{"object":"text_completion","choices":[{"finish_reason":"eos","text":@ANSWER@}]}"#),
    envelope(
        "openai",
        r#"{"choices":[{"finish_reason":"stop","message":{"refusal":"","content":[{"type":"thinking","text":@DECOY@},{"type":"text","text":@ANSWER@}]}}]}"#,
    ),
    envelope(
        "openai",
        r#": waiting

data: {"object":"chat.completion.chunk","choices":[{"index":0,"delta":{"reasoning":@DECOY@,"content":@HEAD@},"finish_reason":null}]}

data: {"object":"chat.completion.chunk","choices":[{"index":0,"delta":{"content":@TAIL@},"finish_reason":null}]}

data: {"object":"chat.completion.chunk","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

data: [DONE]"#,
    ),
    envelope(
        "openai",
        r#"event: response.created
data: {"type":"response.created"}

event: response.reasoning_text.delta
data: {"type":"response.reasoning_text.delta","delta":@DECOY@}

event: response.completed
data: {"type":"response.completed","response":{"status":"completed","output":[{"type":"message","content":[{"type":"output_text","text":@ANSWER@}]}]}}"#,
    ),
    envelope(
        "anthropic",
        r#"event: message_start
data: {"type":"message_start","message":{"type":"message"}}

event: content_block_delta
data: {"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":@DECOY@}}

event: ping
data: {"type":"ping"}

event: content_block_delta
data: {"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":@HEAD@}}

event: content_block_start
data: {"type":"content_block_start","index":2,"content_block":{"type":"fallback"}}

event: content_block_start
data: {"type":"content_block_start","index":3,"content_block":{"type":"text","text":@TAIL@}}

event: message_delta
data: {"type":"message_delta","delta":{"stop_reason":"end_turn"}}

event: message_stop
data: {"type":"message_stop"}"#,
    ),
    envelope(
        "gemini",
        r#"data: {"candidates":[{"content":{"parts":[{"text":@HEAD@}]}}]}

data: {"candidates":[{"finishReason":"STOP","content":{"parts":[{"text":@TAIL@}]}}]}"#,
    ),
];

/// The answer is the arguments of a call to `submit`, and the decoy is the text beside it.
pub const TOOL_CALLS: [Envelope; 8] = [
    envelope(
        "openai",
        r#"{"choices":[{"finish_reason":"tool_calls","message":{"content":@DECOY@,"tool_calls":[{"function":{"name":"submit","arguments":@ANSWER@}}]}}]}"#,
    ),
    envelope(
        "openai",
        r#"data: {"object":"chat.completion.chunk","choices":[{"index":0,"delta":{"content":@DECOY@,"tool_calls":[{"index":0,"function":{"name":"submit","arguments":@HEAD@}}]},"finish_reason":null}]}

data: {"object":"chat.completion.chunk","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":@TAIL@}}]},"finish_reason":"tool_calls"}]}

data: [DONE]"#,
    ),
    envelope(
        "openai",
        r#"{"object":"response","status":"completed","output":[{"type":"message","content":[{"type":"output_text","text":@DECOY@}]},{"type":"function_call","name":"submit","arguments":@ANSWER@}]}"#,
    ),
    envelope(
        "anthropic",
        r#"{"type":"message","role":"assistant","stop_reason":"tool_use","content":[{"type":"text","text":@DECOY@},{"type":"tool_use","name":"submit","input":@VALUE@}]}"#,
    ),
    envelope(
        "anthropic",
        r#"event: message_start
data: {"type":"message_start","message":{"type":"message"}}

event: content_block_start
data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":@DECOY@}}

event: content_block_start
data: {"type":"content_block_start","index":1,"content_block":{"type":"tool_use","name":"submit","input":{}}}

event: content_block_delta
data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":@HEAD@}}

event: content_block_delta
data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":@TAIL@}}

event: message_delta
data: {"type":"message_delta","delta":{"stop_reason":"tool_use"}}

event: message_stop
data: {"type":"message_stop"}"#,
    ),
    envelope(
        "gemini",
        r#"{"candidates":[{"finishReason":"STOP","content":{"parts":[{"text":@DECOY@},{"functionCall":{"name":"submit","args":@VALUE@}}]}}]}"#,
    ),
    envelope(
        "ollama",
        r#"{"model":"m","message":{"content":@DECOY@,"tool_calls":[{"function":{"name":"submit","arguments":@VALUE@}}]},"done":true}"#,
    ),
    envelope(
        "bedrock",
        r#"{"output":{"message":{"content":[{"text":@DECOY@},{"toolUse":{"name":"submit","input":@VALUE@}}]}},"stopReason":"tool_use"}"#,
    ),
];
