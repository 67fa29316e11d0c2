//! Which words block.

use super::model::Severity;
use crate::decoration;
use crate::lexicon::{ADVISORY, BLOCKING, FALSE, TRUE, WORST_FIRST};
use crate::scan::reports_none;
use crate::text::{head, is_one_of};
use crate::words::opens_with;

/// Enough of a value to know it as a word, or to quote it.
pub const WORD_REACH: usize = 256;

/// The caller's words, which beat the built-in ones.
#[derive(Clone, Default)]
pub struct Severities {
    pub fail_on: Vec<String>,
    pub advisory: Vec<String>,
    /// `fail_on`, and each known word of the same rank as one of those, or worse.
    pub blocking: Vec<String>,
}

impl Severities {
    pub fn new(fail_on: Vec<String>, advisory: Vec<String>) -> Self {
        let is_in = |list: &[String], word: &str| list.iter().any(|own| own.eq_ignore_ascii_case(word));
        // `none` says that there is no severity, so it has no rank.
        let known = || BLOCKING.iter().chain(ADVISORY).copied().filter(|&word| word != "none");
        let mut blocking = fail_on.clone();
        if let Some(mildest) = known().filter(|word| is_in(&fail_on, word)).map(rank).max() {
            blocking.extend(known().filter(|word| rank(word) <= mildest && !is_in(&advisory, word)).map(str::to_owned));
        }
        Self { fail_on, advisory, blocking }
    }

    pub fn of(&self, word: &str) -> Option<Severity> {
        let word = word.trim();
        classify(word, &self.blocking, &self.advisory).or_else(|| classify(word, BLOCKING, ADVISORY))
    }

    /// What `word` means under `key`, one of the keys that may stand for a severity.
    pub fn under(&self, key: &str, word: &str) -> Option<Severity> {
        match (key, word.trim()) {
            ("blocking", word) if is_one_of(word, TRUE) => Some(Severity::Error),
            ("blocking", word) if is_one_of(word, FALSE) => Some(Severity::Warning),
            ("priority", digit @ ("0" | "1" | "2" | "3")) => self.of(digit).or_else(|| self.of(&format!("P{digit}"))),
            _ => self.of(word).or_else(|| self.opens_with_blocking(word).then_some(Severity::Error)),
        }
    }

    /// `🔴 Critical` or `high (security)`, but not `high|medium|low`, which a template shows.
    fn opens_with_blocking(&self, text: &str) -> bool {
        let text = decoration::strip_start(text);
        let words = self.blocking.iter().map(String::as_str).chain(BLOCKING.iter().copied());
        let mut blocking = words.filter(|word| self.of(word) == Some(Severity::Error));
        let options = || text.split(['|', '/', ',']).flat_map(|piece| piece.split(" or ")).map(decoration::strip);
        let is_choice = || options().any(|option| classify(option, BLOCKING, ADVISORY) == Some(Severity::Warning));
        blocking.any(|word| opens_with(text, &[word])) && !(options().nth(1).is_some() && is_choice())
    }

    /// Splits `critical: Data loss`, `high (security): Data loss` or `[P1] Data loss`.
    pub fn label<'a>(&self, text: &'a str) -> Option<Labelled<'a>> {
        let text = decoration::strip_start(text);
        let end = head(text, WORD_REACH).find([':', ']'])?;
        let word = decoration::strip_end(text[..end].split_once('(').map_or(&text[..end], |(word, _)| word));
        let message = text[end + 1..].trim_start_matches([' ', '*', ':']);
        let is_none = reports_none(word, text[end..].starts_with(']'), message);
        Some(Labelled { severity: self.of(word)?, message, is_none })
    }
}

/// 0 is the worst. A text that opens with no ranked word comes last.
pub fn rank(text: &str) -> usize {
    WORST_FIRST.iter().position(|words| opens_with(decoration::strip_start(text), words)).unwrap_or(WORST_FIRST.len())
}

pub struct Labelled<'a> {
    pub severity: Severity,
    pub message: &'a str,
    /// It says that there is no finding of that severity.
    pub is_none: bool,
}

fn classify(word: &str, blocking: &[impl AsRef<str>], advisory: &[impl AsRef<str>]) -> Option<Severity> {
    if blocking.iter().any(|known| known.as_ref().eq_ignore_ascii_case(word)) {
        return Some(Severity::Error);
    }
    advisory.iter().any(|known| known.as_ref().eq_ignore_ascii_case(word)).then_some(Severity::Warning)
}
