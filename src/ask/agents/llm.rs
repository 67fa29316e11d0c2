//! `llm`.

use super::known::KnownAgent;
use crate::envelope::Wrapping;

pub const AGENT: KnownAgent = KnownAgent {
    name: "llm",
    tested_version: "0.36",
    install: "pipx install llm",
    login: Some(("LLM_USER_PATH", USUAL_SETTINGS)),
    format: Wrapping::Text,
    variables: &[],
    // Copies that run at once would collide on its database.
    arguments: "-d :memory:",
    tools: None,
};

const USUAL_SETTINGS: &str = if cfg!(windows) {
    "AppData/Roaming/io.datasette.llm"
} else if cfg!(target_os = "macos") {
    "Library/Application Support/io.datasette.llm"
} else {
    ".config/io.datasette.llm"
};
