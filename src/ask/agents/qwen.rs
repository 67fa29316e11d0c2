//! Qwen Code.

use super::known::{KnownAgent, Tools};
use crate::envelope::Wrapping;

pub const AGENT: KnownAgent = KnownAgent {
    name: "qwen",
    tested_version: "0.24.4",
    install: "npm install --global @qwen-code/qwen-code",
    login: Some(("QWEN_HOME", ".qwen")),
    format: Wrapping::CLAUDE_CODE,
    variables: &[("QWEN_RUNTIME_DIR", "$PRIVATE/run")],
    arguments: "--bare --safe-mode --chat-recording=false --approval-mode default",
    tools: Some(Tools {
        // These are all that `--bare` leaves.
        off: "--exclude-tools=read_file,edit,write_file,notebook_edit,run_shell_command,get_goal,update_goal \
            -o stream-json",
        reading: None,
        prepare: None,
        attaches_files: true,
    }),
};
