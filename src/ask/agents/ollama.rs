//! Ollama.

use super::known::KnownAgent;
use crate::envelope::Wrapping;

pub const AGENT: KnownAgent = KnownAgent {
    name: "ollama",
    tested_version: "0.24.0",
    install: "conda install --channel conda-forge ollama",
    login: None,
    format: Wrapping::Text,
    variables: &[],
    // Even in a pipe it would break long lines, and so the strings of an answer.
    arguments: "run --nowordwrap --hidethinking",
    tools: None,
};
