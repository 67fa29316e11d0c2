//! The command line behind each `--agent`. `tests/agents/run` runs each against a model that tries every tool.
//!
//! To add a CLI:
//! 1. Write `NAME.rs`, after `copilot.rs`. Add it to `AGENTS`, and its name to the help of `--agent` in `cli/help.rs`.
//! 2. In `tests/agents/`, add a class to `test_agent_option.py` and to `test_sealed.py`, and its settings files to
//!    `checkout.py` and `home.py`.
//! 3. Add it to `tests/ask/command_lines.rs`, regenerate its record and the completions, and add a row to `docs/agents.md`.

mod claude;
mod claude_rules;
mod codex;
mod copilot;
mod folder;
mod gemini;
mod known;
mod launch;
mod llm;
mod ollama;
mod opencode;
mod qwen;
mod safe_options;

use std::path::PathBuf;

pub use known::KnownAgent;
pub use launch::NotStarted;

pub const AGENTS: [KnownAgent; 8] = [
    claude::AGENT,
    codex::AGENT,
    gemini::AGENT,
    copilot::AGENT,
    opencode::AGENT,
    qwen::AGENT,
    llm::AGENT,
    ollama::AGENT,
];

/// The logins to a cloud that serves a model. Each is a variable, and its default under the home folder.
const CLOUD_LOGINS: [(&str, &str); 3] = [
    ("GOOGLE_APPLICATION_CREDENTIALS", if cfg!(windows) { "AppData/Roaming/gcloud" } else { ".config/gcloud" }),
    ("AWS_SHARED_CREDENTIALS_FILE", ".aws"),
    ("AWS_WEB_IDENTITY_TOKEN_FILE", ".aws"),
];

/// The files and folders in which any CLI may keep the user's login.
pub fn logins() -> Vec<PathBuf> {
    let places = AGENTS.iter().filter_map(|agent| agent.login).chain(CLOUD_LOGINS);
    places.filter_map(|(variable, in_home)| launch::settings_folder(variable, in_home)).collect()
}
