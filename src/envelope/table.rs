//! The formats that are known.
//!
//! To add a format:
//! 1. Write `formats/NAME.rs`, after `bedrock.rs`. List the good endings, not the bad ones. If its records tell the model,
//!    tokens or cost, give it an `add_usage`, as `codex.rs` has.
//! 2. Add its `mod` line to `mod.rs`, and its row here. If its good ending can occur in mid-run, name it in
//!    `records_its_end`.
//! 3. Add a finished run to `tests/support/envelopes.rs`, with a decoy in every text that is not the answer, and its bad
//!    endings to `tests/formats/runs.rs`.
//! 4. Regenerate the completions, and add a row to `docs/formats.md`.

use super::format::Format;
use super::formats::{
    anthropic, bedrock, claude_code, codex, copilot, gemini, gemini_cli, hook, ollama, openai_chat, openai_responses,
    opencode, pi,
};
use super::frame::opens_with_prose;
use super::node::{Node, Record};
use crate::json::{Field, Object};

/// The first that recognises a record has it.
const FORMATS: [Format; 13] = [
    claude_code::FORMAT,
    codex::FORMAT,
    copilot::FORMAT,
    gemini_cli::FORMAT,
    opencode::FORMAT,
    pi::FORMAT,
    hook::FORMAT,
    openai_chat::FORMAT,
    openai_responses::FORMAT,
    anthropic::FORMAT,
    gemini::FORMAT,
    ollama::FORMAT,
    bedrock::FORMAT,
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wrapping {
    Text,
    Auto,
    /// Any format's records, whatever stands before them.
    Any,
    Named(&'static str),
}

impl Wrapping {
    pub const CLAUDE_CODE: Self = Self::Named(claude_code::FORMAT.name);
    pub const CODEX: Self = Self::Named(codex::FORMAT.name);
    pub const COPILOT: Self = Self::Named(copilot::FORMAT.name);
    pub const GEMINI_CLI: Self = Self::Named(gemini_cli::FORMAT.name);
    pub const OPENCODE: Self = Self::Named(opencode::FORMAT.name);

    /// Whether `text` is plain text, whatever objects it holds.
    pub(super) fn rules_out_records(self, text: &str) -> bool {
        self == Self::Text || (self == Self::Auto && opens_with_prose(text))
    }

    pub fn names() -> Vec<&'static str> {
        let mut names: Vec<_> = ["auto", "text"].into_iter().chain(FORMATS.iter().map(|format| format.name)).collect();
        names.dedup();
        names
    }

    pub fn named(name: &str) -> Option<Self> {
        match name {
            "auto" => Some(Self::Auto),
            "text" => Some(Self::Text),
            _ => FORMATS.iter().find(|format| format.name == name).map(|format| Self::Named(format.name)),
        }
    }
}

/// Whether the format's good ending shows that no more will come. OpenCode's can occur in mid-run.
pub fn records_its_end(name: &str) -> bool {
    ![opencode::FORMAT.name, hook::FORMAT.name].contains(&name)
}

pub fn recognise(record: Node) -> Option<&'static Format> {
    FORMATS.iter().find(|format| (format.recognises)(record))
}

/// The format of which `object` is a record. One that gives a verdict of its own only resembles a record.
pub fn format_of(object: &Object, field: &Field) -> Option<&'static str> {
    if Field::verdict().is_in(object) {
        return None;
    }
    let format = recognise(Record::new(&object.json, object, false).root())?;
    (!format.gives(field, object)).then_some(format.name)
}
