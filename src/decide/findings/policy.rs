//! What counts as a finding, for `gate` and for `load-findings`.

use super::entry::{Entry, Rating};
use super::model::Severity;
use super::severity::{Severities, WORD_REACH};
use super::walk::Context;
use crate::json::Str;
use crate::lexicon::SEVERITY_KEYS;
use crate::problem::ProblemKind;
use crate::scan::{is_priority_label, is_template};
use crate::sentence::{affirms, says_nothing};
use crate::text::is_blank;
use crate::words::Words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Policy {
    /// A verdict's `issues` may be plain notes, and the text around it may quote logs and tasks.
    Gate,
    /// Every entry must be a finding.
    LoadFindings,
}

/// None if it is no finding; an error if it is one that cannot be judged.
pub type Judged = Option<Result<Severity, ProblemKind>>;

/// What stands around an object that is in no list of findings and no other object.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    pub has_verdict: bool,
    pub is_in_array: bool,
    /// A finding came before it in its array.
    pub follows_finding: bool,
}

pub struct Rater<'a> {
    pub policy: Policy,
    pub severities: &'a Severities,
    pub words: &'a Words,
    /// The agent was asked to give each finding a severity, so an entry with none is more than a note.
    pub was_asked: bool,
}

impl Rater<'_> {
    /// An object in a list of findings.
    pub fn listed(&self, entry: Entry, holds_list: bool, context: &Context) -> Judged {
        let rating = entry.rating(SEVERITY_KEYS, self.severities);
        let is_loading = self.policy == Policy::LoadFindings;
        // `gate` passes over an entry left from a template. `load-findings` must not, or an echoed prompt would be clean.
        let is_filler = |text: &str| if is_loading { says_nothing(text) } else { self.is_filler(text) };
        match (rating, context.severity) {
            _ if !is_loading && entry.0.value().is_unfilled() => None,
            (Rating::Absent, _) if entry.says_only(is_filler) => None,
            (Rating::Unknown(word), _) if word.string().is_some_and(Str::is_unfilled) && entry.says_only(is_filler) => {
                None
            }
            (Rating::Known(Severity::Error), _) | (_, Some(Severity::Error)) => Some(Ok(Severity::Error)),
            (Rating::Unknown(word), _) => Some(Err(ProblemKind::UnknownSeverity(word.start(WORD_REACH).into()))),
            (Rating::Known(_), _) | (_, Some(_)) if is_loading && entry.message().is_none() => {
                Some(Err(ProblemKind::NoMessage))
            }
            (Rating::Known(_), _) | (_, Some(_)) => Some(Ok(Severity::Warning)),
            (Rating::Absent, None) if entry.sounds_blocking(self.severities) || (is_loading && !holds_list) => {
                Some(Err(ProblemKind::NoSeverity))
            }
            (Rating::Absent, None) if self.was_asked && !holds_list && entry.0.members().next().is_some() => {
                Some(Err(ProblemKind::NoSeverity))
            }
            (Rating::Absent, None) => None,
        }
    }

    /// `None found`, or what is left of a template.
    pub fn is_filler(&self, text: &str) -> bool {
        says_nothing(text) || is_template(text, self.words) || (self.was_asked && affirms(text))
    }

    /// An object under some other key, which can block and do nothing else.
    pub fn nested(&self, entry: Entry) -> Judged {
        // Log lines have a `level` and a message too.
        let keys: &[&str] = if self.policy == Policy::LoadFindings { &["priority"] } else { &[] };
        let blocks = matches!(self.stray_rating(entry, keys), Rating::Known(Severity::Error));
        blocks.then_some(Ok(Severity::Error))
    }

    /// An object by itself, or in a bare array.
    pub fn alone(&self, entry: Entry, holds_list: bool, around: Surroundings) -> Judged {
        let is_loading = self.policy == Policy::LoadFindings;
        let rating = self.stray_rating(entry, if is_loading { &["priority", "level"] } else { &[] });
        let has_severity = entry.has_any(&["severity", "blocking"]);
        let is_finding = match rating {
            // In `{"verdict": "PASS", "priority": "high"}` the priority is the task's, so it does not block.
            Rating::Known(Severity::Error) => has_severity || !around.has_verdict,
            _ if entry.message().is_none() => false,
            Rating::Known(Severity::Warning) => {
                !holds_list
                    && (has_severity || entry.path().is_some() || (around.is_in_array && entry.has_any(&["priority"])))
            }
            Rating::Unknown(word) => {
                has_severity && (around.is_in_array || is_loading) && !is_template(&word.start(WORD_REACH), self.words)
            }
            Rating::Absent => is_loading && around.follows_finding && !holds_list,
        };
        if is_finding { self.listed(entry, holds_list, &Context::default()) } else { None }
    }

    /// Outside a list, only `severity` counts with no message. A `level` or a `priority` may be that of a log line or a
    /// task, so unless it is among `trusted` it needs a place beside it, or to be spelled as in `P1`.
    fn stray_rating<'e>(&self, entry: Entry<'e>, trusted: &[&'e str]) -> Rating<'e> {
        if !entry.has_any(SEVERITY_KEYS) {
            return Rating::Absent;
        }
        if entry.message().is_none() {
            return entry.rating(&["severity"], self.severities);
        }
        let mut labels = ["priority", "level"].into_iter().flat_map(|key| entry.values(key));
        let is_finding = entry.has_any(&["severity", "blocking", "location", "code_location"])
            || entry.path().is_some()
            || labels.any(|label| is_priority_label(&label.start(WORD_REACH)));
        entry.rating(if is_finding { SEVERITY_KEYS } else { trusted }, self.severities)
    }

    /// `critical: Data loss`, `[P1] Data loss`, or any text in a group with a severity. Also gives the message.
    pub fn sentence<'t>(&self, text: &'t str, context: &Context) -> (Judged, &'t str) {
        let grouped = context.severity.filter(|_| !is_template(text, self.words)).map(|severity| (severity, text));
        let labelled = self.severities.label(text).map(|label| (label.severity, label.message));
        match labelled.into_iter().chain(grouped).min_by_key(|(severity, _)| *severity) {
            Some((severity, message)) => (Some(Ok(severity)), message),
            None => {
                let is_finding = self.was_asked && !is_blank(text) && !self.is_filler(text);
                ((is_finding || self.policy == Policy::LoadFindings).then_some(Err(ProblemKind::NoSeverity)), text)
            }
        }
    }
}
