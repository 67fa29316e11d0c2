//! Replies that carry a nonce.

use serde_json::{Value, json};

pub const NONCE: &str = "7f3a9c21";

pub fn answer(word: &str) -> String {
    json!({"nonce": NONCE, "verdict": word}).to_string()
}

/// A Claude Code stream. `TOOL` is a tool call, `USER` and `HOOK` speak, and the rest are the agent's messages.
pub fn claude_run(steps: &[&str]) -> String {
    let message = |role: &str, block: Value| json!({"type": role, "session_id": "s", "message": {"content": [block]}});
    let text = |role: &str, text: &str| message(role, json!({"type": "text", "text": text}));
    let records = steps.iter().flat_map(|step| match *step {
        "TOOL" => vec![
            message("assistant", json!({"type": "tool_use", "name": "Read", "input": {}})),
            message("user", json!({"type": "tool_result", "content": "a tool's output"})),
        ],
        "USER" => vec![text("user", "I have fixed it.")],
        "HOOK" => vec![text("user", "Stop hook feedback: fix it")],
        said => vec![text("assistant", said)],
    });
    let result =
        json!({"type": "result", "subtype": "success", "is_error": false, "result": steps.last(), "session_id": "s"});
    records.chain([result]).map(|record| format!("{record}\n")).collect()
}

#[cfg(unix)]
pub fn review() -> String {
    let findings = json!([
        {"severity": "low", "message": "A typo"},
        {"severity": "high", "path": "pay.py", "line": 3, "message": "It subtracts\n::error::x", "suggestion": "Add"},
    ]);
    json!({"nonce": NONCE, "summary": "The total is wrong.", "findings": findings, "verdict": "FAIL"}).to_string()
}
