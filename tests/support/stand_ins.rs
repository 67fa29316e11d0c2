//! Scripts in place of the makers' CLIs.

use super::Shell;

/// Fills in the object that ends its prompt, which it adds to `$PROMPTS`. It fails a new line with `BUG`, or else says `$WORD`.
pub const REVIEWER: &str = r#"prompt=$(cat)
printf '%s\n' "$prompt" >> "${PROMPTS:-/dev/null}"
if grep -q '^+.*BUG' <<< "$prompt"; then WORD=FAIL score=3; fi
nonce=$(sed -n '1s/^Your answer will need this nonce: //p' <<< "$prompt")
tail -n 1 <<< "$prompt" |
  sed -E 's/"nonce": "\.{3}"/"nonce": "'"$nonce"'"/; s/"summary": "..."/"summary": "Read."/; s/"(confidence|score)": "..."/"\1": '"${score:-9}"'/; s/"verdict": "..."/"verdict": "'"${WORD:-PASS}"'"/'"#;

/// Codex is first asked for the user's MCP servers, and to try its sandbox.
pub const NO_SERVERS: &str = "[ \"$1\" = mcp -o \"$1\" = sandbox ] && exec echo []";

const FORMATS: [(&str, &str); 3] = [
    ("claude", r#"{type: "result", subtype: "success", is_error: false, result: .}"#),
    (
        "codex",
        r#"{type: "turn.started"}, {type: "item.completed", item: {type: "agent_message", text: .}}, {type: "turn.completed"}"#,
    ),
    ("gemini", r#"{session_id: "s", response: ., stats: {}}"#),
];

/// With `reviewer`, which prints plain text, and with the same behind each of three CLIs' formats.
pub fn with_agents(shell: Shell) -> Shell {
    FORMATS.iter().fold(shell.program("reviewer", REVIEWER), |shell, (name, records)| {
        shell.program(name, &format!("{NO_SERVERS}\nreviewer | jq --raw-input --slurp --compact-output '{records}'"))
    })
}
