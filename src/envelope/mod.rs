//! Unwraps an agent's final answer from the records that its CLI or API puts around it.

mod anthropic;
mod claude_code;
mod codex;
mod gemini;
mod gemini_cli;
mod node;
mod ollama;
mod openai;
mod opencode;
mod run;
mod unwrap;

use node::Node;
use run::Run;
pub use unwrap::read;

pub struct Format {
    /// Its name for `--from`.
    pub name: &'static str,
    /// Whether an object is one of this format's records, by its top-level keys.
    recognises: fn(Node) -> bool,
    /// Takes in the next object of a run. It must pass over what it does not know.
    read: fn(Node, &mut Run),
    /// The keys of its records that someone might also use as a decision field.
    own_keys: &'static [&'static str],
}

/// `auto` takes the first format that recognises a record.
pub const FORMATS: [Format; 8] = [
    claude_code::FORMAT,
    codex::FORMAT,
    gemini_cli::FORMAT,
    opencode::FORMAT,
    openai::FORMAT,
    anthropic::FORMAT,
    gemini::FORMAT,
    ollama::FORMAT,
];

#[derive(Clone, Copy)]
pub enum Wrapping {
    Text,
    Auto,
    Named(&'static Format),
}

impl Wrapping {
    pub fn names() -> impl Iterator<Item = &'static str> {
        ["auto", "text"].into_iter().chain(FORMATS.iter().map(|format| format.name))
    }

    pub fn named(name: &str) -> Option<Self> {
        match name {
            "auto" => Some(Self::Auto),
            "text" => Some(Self::Text),
            _ => FORMATS.iter().find(|format| format.name == name).map(Self::Named),
        }
    }
}
