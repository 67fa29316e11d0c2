//! What the scan looks for.

use crate::json::Field;
use crate::lexicon::{ADVISORY, BLOCKING, Vocabulary};
use crate::words::Words;

pub const NONCE_KEY: &str = "nonce";

#[derive(Clone)]
pub struct ScanOptions {
    /// The decision field.
    pub field: Field,
    pub words: Words,
    /// The fields that a condition or `--output` names, whose statements are read as values: `Score: 8`.
    pub fields: Vec<Field>,
    /// Those of them that `--pass-if` reads. They take the verdict's place, so they are looked for in broken JSON too.
    pub judged: Vec<Field>,
    /// The keys whose statements can be the answer.
    pub lines: Vec<String>,
    pub prose: bool,
    pub tag: Option<String>,
    /// Only an object that carries this value can be the answer.
    pub nonce: Option<String>,
    pub repair: bool,
    /// Whether a reply that is one word is an answer.
    pub lone_word: bool,
    /// Whether indented code and `<pre>` are quoted. `extract-json` takes an indented object wherever it stands.
    pub quotes_unfenced_code: bool,
    /// Whether a reply with no answer could exit 0. If so, refusals and failing lines are searched for even with no
    /// pass to stop.
    pub no_answer_may_pass: bool,
    pub arrays: bool,
    pub findings: FindingSearch,
    /// Besides `P0` to `P3`, the severities that make a list item a finding.
    pub severity_labels: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FindingSearch {
    Ignored,
    /// In JSON, and under `--prose` or `--line` also in Markdown lists.
    InJson,
    InJsonOrLists,
}

impl ScanOptions {
    /// The least that is looked for: JSON objects, and the values of `field` elsewhere that could stop their pass.
    pub fn new(field: Field, words: Words) -> Self {
        Self {
            field,
            words,
            fields: Vec::new(),
            judged: Vec::new(),
            lines: Vec::new(),
            prose: false,
            tag: None,
            nonce: None,
            repair: false,
            lone_word: false,
            quotes_unfenced_code: false,
            no_answer_may_pass: false,
            arrays: false,
            findings: FindingSearch::Ignored,
            severity_labels: Vec::new(),
        }
    }

    /// What `load-findings` looks for.
    pub fn for_findings() -> Self {
        let words = Words::new(&[], &[], Vocabulary::Review);
        let severity_labels = BLOCKING.iter().chain(ADVISORY).map(|&word| word.to_owned()).collect();
        Self { findings: FindingSearch::InJsonOrLists, severity_labels, ..Self::new(Field::verdict(), words) }
    }

    /// What `--prose` adds: its keys and its words.
    pub fn read_prose(&mut self) {
        (self.prose, self.words) = (true, self.words.with_vocabulary(Vocabulary::Prose));
    }

    pub fn reads_findings_in_text(&self) -> bool {
        self.findings == FindingSearch::InJsonOrLists
            || (self.findings == FindingSearch::InJson && self.reads_statements())
    }

    pub fn reads_statements(&self) -> bool {
        self.prose || !self.lines.is_empty()
    }
}
