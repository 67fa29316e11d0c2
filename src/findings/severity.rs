//! Which words block.

use super::Severity;

const BLOCKING: [&str; 6] = ["error", "blocker", "blocking", "critical", "high", "major"];
const ADVISORY: [&str; 9] = ["warning", "warn", "medium", "minor", "low", "info", "note", "nit", "suggestion"];

/// The caller's words, which beat the built-in ones.
pub struct Severities {
    pub fail_on: Vec<String>,
    pub advisory: Vec<String>,
}

impl Severities {
    pub fn of(&self, word: &str) -> Option<Severity> {
        let word = word.trim();
        classify(word, &self.fail_on, &self.advisory).or_else(|| classify(word, &BLOCKING, &ADVISORY))
    }
}

fn classify(word: &str, blocking: &[impl AsRef<str>], advisory: &[impl AsRef<str>]) -> Option<Severity> {
    if blocking.iter().any(|known| known.as_ref().eq_ignore_ascii_case(word)) {
        return Some(Severity::Error);
    }
    advisory.iter().any(|known| known.as_ref().eq_ignore_ascii_case(word)).then_some(Severity::Warning)
}
