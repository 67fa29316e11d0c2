//! `llm`.

use super::known::KnownAgent;
use crate::envelope::Wrapping;

pub const AGENT: KnownAgent = KnownAgent {
    name: "llm",
    tested_version: "0.36",
    install: "pipx install llm",
    login: Some(("LLM_USER_PATH", ".config/io.datasette.llm")),
    format: Wrapping::Text,
    variables: &[],
    // Copies that run at once would collide on its database.
    arguments: "-d :memory:",
    tools: None,
};
