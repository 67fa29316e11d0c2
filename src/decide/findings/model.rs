//! Findings in their canonical form, which is also what `--json` prints.

use std::sync::Arc;

use serde::Serialize;

use crate::place::Place;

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
pub struct Finding {
    pub severity: Severity,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub category: Option<Box<str>>,
    /// Shared, as one key can give it to many findings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Arc<str>>,
    #[serde(skip_serializing_if = "LineNumber::is_left_out")]
    pub line: LineNumber,
    /// Empty only in a blocking finding, which blocks all the same.
    pub message: Box<str>,
    /// Absent means that nobody classified it, which is not `Human`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<Action>,
    /// The diff under review does not show its place.
    #[serde(skip)]
    pub is_outside_change: bool,
    /// The diff has its file, whether or not it shows the line.
    #[serde(skip)]
    pub is_file_in_change: bool,
    #[serde(skip)]
    pub position: u32,
    #[serde(skip)]
    pub details: Option<Box<Details>>,
}

/// One enum, and not two options, as a review may hold 100,000 findings.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum LineNumber {
    Canonical(u32),
    /// Under another name, such as `start_line`. It is no part of the canonical form, nor of a fingerprint.
    Other(u32),
    Unknown,
}

impl LineNumber {
    pub fn canonical(self) -> Option<u32> {
        if let Self::Canonical(line) = self { Some(line) } else { None }
    }

    pub fn other(self) -> Option<u32> {
        if let Self::Other(line) = self { Some(line) } else { None }
    }

    fn is_left_out(&self) -> bool {
        self.canonical().is_none()
    }
}

/// What a person needs beyond the message. It is kept only for as many findings as a report can show.
#[derive(Default)]
pub struct Details {
    /// Which of several inputs it is from.
    pub reviewer: usize,
    /// The agent's own word for it.
    pub severity: Option<Box<str>>,
    pub title: Option<Box<str>>,
    pub description: Option<Box<str>>,
    pub suggestion: Option<Box<str>>,
}

impl Finding {
    fn order(&self) -> (Severity, Option<&str>, Option<&str>, &str, u32) {
        (self.severity, self.category.as_deref(), self.path.as_deref(), &self.message, self.position)
    }
}

/// Something that the reviewer says it did not look at.
#[derive(Serialize)]
pub struct Unexamined {
    pub aspect: Box<str>,
    pub reason: Box<str>,
}

/// All the results in an input, for people and reports. No decision is made from this.
#[derive(Default)]
pub struct Review {
    pub findings: Vec<Finding>,
    /// The entries that have no known severity. Their own `severity` is only a placeholder.
    pub unrated: Vec<Finding>,
    pub unexamined: Vec<Unexamined>,
    pub counts: Counts,
    /// The first few.
    pub dropped: Vec<Dropped>,
}

/// How many there were, kept or not.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub blocking: usize,
    pub advisory: usize,
    pub unrated: usize,
    pub unexamined: usize,
    pub dropped: usize,
}

/// Something that was left out for being unusable.
pub enum Dropped {
    Severity(String),
    Action(String, Place),
    Unexamined(Place),
}

/// How many findings of each kind a report for people shows at most.
pub const MOST_SHOWN: usize = 500;
const DROPPED_KEPT: usize = 3;

impl Review {
    pub fn drop(&mut self, describe: impl FnOnce() -> Dropped) {
        self.counts.dropped += 1;
        self.dropped.extend((self.dropped.len() < DROPPED_KEPT).then(describe));
    }

    /// How many findings are only counted.
    pub fn left_out(&self) -> usize {
        self.counts.blocking + self.counts.advisory - self.findings.len()
    }

    /// Ties keep their order. A stable sort would do that too, but hold the whole list twice.
    pub fn sort(&mut self) {
        self.findings.iter_mut().zip(0..).for_each(|(finding, position)| finding.position = position);
        self.findings.sort_unstable_by(|left, right| left.order().cmp(&right.order()));
    }

    pub fn merge(&mut self, mut other: Self, reviewer: usize) {
        let details =
            other.findings.iter_mut().chain(&mut other.unrated).filter_map(|finding| finding.details.as_mut());
        details.for_each(|details| details.reviewer = reviewer);
        self.findings.extend(other.findings);
        self.unrated.extend(other.unrated);
        self.unexamined.extend(other.unexamined);
        self.counts.blocking += other.counts.blocking;
        self.counts.advisory += other.counts.advisory;
        self.counts.unrated += other.counts.unrated;
        self.counts.unexamined += other.counts.unexamined;
        self.counts.dropped += other.counts.dropped;
        self.dropped.extend(other.dropped);
        self.dropped.truncate(DROPPED_KEPT);
    }
}
