//! Which words block.

use super::entry::WORD_REACH;
use super::model::Severity;
use crate::decoration;
use crate::lexicon::{ADVISORY, BLOCKING};
use crate::text::head;

/// The caller's words, which beat the built-in ones.
#[derive(Clone, Default)]
pub struct Severities {
    pub fail_on: Vec<String>,
    pub advisory: Vec<String>,
}

impl Severities {
    pub fn of(&self, word: &str) -> Option<Severity> {
        let word = word.trim();
        classify(word, &self.fail_on, &self.advisory).or_else(|| classify(word, BLOCKING, ADVISORY))
    }

    /// What `word` means under `key`, one of the keys that may stand for a severity.
    pub fn under(&self, key: &str, word: &str) -> Option<Severity> {
        match (key, word.trim()) {
            ("blocking", "true" | "True" | "yes") => Some(Severity::Error),
            ("blocking", "false" | "False" | "no") => Some(Severity::Warning),
            ("priority", digit @ ("0" | "1" | "2" | "3")) => self.of(digit).or_else(|| self.of(&format!("P{digit}"))),
            _ => self.of(word),
        }
    }

    /// The severity and the message of `critical: Data loss` or `[P1] Data loss`.
    pub fn label<'a>(&self, text: &'a str) -> Option<(Severity, &'a str)> {
        let text = decoration::strip_start(text);
        let end = head(text, WORD_REACH).find([':', ']'])?;
        Some((self.of(decoration::strip_end(&text[..end]))?, text[end + 1..].trim_start_matches([' ', '*', ':'])))
    }
}

fn classify(word: &str, blocking: &[impl AsRef<str>], advisory: &[impl AsRef<str>]) -> Option<Severity> {
    if blocking.iter().any(|known| known.as_ref().eq_ignore_ascii_case(word)) {
        return Some(Severity::Error);
    }
    advisory.iter().any(|known| known.as_ref().eq_ignore_ascii_case(word)).then_some(Severity::Warning)
}
