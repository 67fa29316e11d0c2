//! Findings in their canonical form, which is also what `--json` prints.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Blocks.
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// Who closes a finding.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Automatic,
    Guided,
    Human,
}

impl Action {
    pub const ALL: [Self; 3] = [Self::Automatic, Self::Guided, Self::Human];

    pub fn name(self) -> &'static str {
        match self {
            Self::Automatic => "automatic",
            Self::Guided => "guided",
            Self::Human => "human",
        }
    }
}

#[derive(Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// Empty only in a blocking finding, which blocks all the same.
    pub message: Box<str>,
    /// Absent means that nobody classified it, which is not `Human`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<Action>,
}

impl Diagnostic {
    pub fn shown_message(&self) -> &str {
        if self.message.is_empty() { "(no message)" } else { &self.message }
    }
}

/// Something that the reviewer says it did not look at.
#[derive(Serialize)]
pub struct Unexamined {
    pub aspect: Box<str>,
    pub reason: Box<str>,
}

/// All the results in an input, for people and reports. No decision is made from this.
#[derive(Default, Serialize)]
pub struct Review {
    pub diagnostics: Vec<Diagnostic>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unexamined: Vec<Unexamined>,
    #[serde(skip)]
    pub counts: Counts,
    #[serde(skip)]
    pub dropped: Dropped,
}

/// How many there were, kept or not.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub blocking: usize,
    pub advisory: usize,
    pub unexamined: usize,
}

/// What was left out for being unusable: descriptions of the first few, and how many there were.
#[derive(Default)]
pub struct Dropped {
    first: Vec<String>,
    count: usize,
}

impl Dropped {
    const DESCRIBED: usize = 3;

    pub fn note(&mut self, describe: impl FnOnce() -> String) {
        self.count += 1;
        if self.first.len() < Self::DESCRIBED {
            self.first.push(describe());
        }
    }

    pub fn warning(&self) -> Option<String> {
        let more = self.count - self.first.len();
        let rest = if more > 0 { format!("; and {more} more") } else { String::new() };
        (self.count > 0).then(|| format!("dropped {}{rest}", self.first.join("; ")))
    }
}

impl Review {
    pub fn sort(&mut self) {
        self.diagnostics.sort_by(|left, right| {
            (left.severity, &left.category, &left.path, &left.message).cmp(&(
                right.severity,
                &right.category,
                &right.path,
                &right.message,
            ))
        });
    }

    pub fn merge(&mut self, other: Self) {
        self.diagnostics.extend(other.diagnostics);
        self.unexamined.extend(other.unexamined);
        self.counts.blocking += other.counts.blocking;
        self.counts.advisory += other.counts.advisory;
        self.counts.unexamined += other.counts.unexamined;
        self.dropped.first.extend(other.dropped.first);
        self.dropped.first.truncate(Dropped::DESCRIBED);
        self.dropped.count += other.dropped.count;
    }
}
