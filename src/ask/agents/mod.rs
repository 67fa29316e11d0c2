//! The command line behind each `--agent`. `tests/agents/run` runs each against a model that tries every tool.

mod claude;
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
