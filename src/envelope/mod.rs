//! Unwraps an agent's final answer from the records that its CLI or API puts around it.

mod answer;
mod draft;
mod event;
mod format;
mod frame;
mod node;
mod reply;
mod run;
mod run_facts;
mod sub_agents;
mod transcript;
mod unwrap;
mod usage;

mod formats {
    pub mod anthropic;
    pub mod bedrock;
    pub mod claude_code;
    pub mod codex;
    pub mod copilot;
    pub mod gemini;
    pub mod gemini_cli;
    pub mod hook;
    pub mod ollama;
    pub mod openai_chat;
    pub mod openai_responses;
    pub mod opencode;
    pub mod pi;
}
mod table;

pub use answer::{Answer, Part};
pub use event::Event;
pub use run_facts::{last_error, read_usage};
pub use table::{Wrapping, format_of, records_its_end};
pub use transcript::Message;
pub use unwrap::{Request, unwrap};
pub use usage::Usage;
