//! The pieces of findings that lie outside any whole object, most often in damaged JSON.

use super::model::Severity;
use super::policy::{Policy, Rater};
use crate::decide::evidence::Evidence;
use crate::json::Str;
use crate::problem::{Problem, ProblemKind};
use crate::scan::{Clue, is_priority_label, is_template};

#[derive(Default)]
pub struct Pieces<'a> {
    /// The sightings of the first list, and of the first severity that may block.
    list: Option<usize>,
    severity: Option<usize>,
    is_severity_in_damage: bool,
    span: InSpan<'a>,
}

/// What has been seen so far in the broken span that is being read.
#[derive(Default)]
struct InSpan<'a> {
    message: Option<Str<'a>>,
    blocks: bool,
    /// It is more than a log line or a task: it has a severity, a list or a place.
    is_finding: bool,
}

impl<'a> Pieces<'a> {
    pub fn enter_span(&mut self) {
        self.span = InSpan::default();
    }

    /// Gives the message, once the pieces in a damaged span make a blocking finding.
    pub fn add(&mut self, sighting: usize, clue: &Clue<'a>, is_in_damage: bool, rater: &Rater) -> Option<Str<'a>> {
        match clue {
            Clue::List => {
                self.list.get_or_insert(sighting);
                self.span.is_finding = true;
            }
            Clue::Place => self.span.is_finding = true,
            Clue::Message(message) => self.span.message = Some(*message),
            Clue::Severity(key, word) => {
                let severity = rater.severities.under(key, word);
                let is_unknown = severity.is_none() && *key == "severity" && !is_template(word, rater.words);
                self.span.blocks = is_in_damage && severity == Some(Severity::Error);
                self.span.is_finding |= matches!(*key, "severity" | "blocking") || is_priority_label(word);
                if severity == Some(Severity::Error) || is_unknown {
                    self.is_severity_in_damage |= self.span.blocks && *key == "severity";
                    self.severity.get_or_insert(sighting);
                }
            }
        }
        let is_finding = self.span.is_finding || rater.policy == Policy::LoadFindings;
        if is_in_damage && self.span.blocks && is_finding { self.span.message } else { None }
    }

    /// The piece that leaves a doubt. `load-findings` doubts any list that it could not read; `gate` only one that may
    /// block.
    pub fn unread(&self, evidence: &Evidence, policy: Policy) -> Option<(usize, Problem)> {
        let piece = match self.list {
            Some(list) if policy == Policy::LoadFindings || self.severity.is_some() => list,
            _ if self.is_severity_in_damage => self.severity?,
            _ => return None,
        };
        match evidence.damage_around(piece) {
            Some(span) => Some((piece, evidence.damage(span))),
            None => Some((piece, ProblemKind::LooseList.at(evidence.place(piece)))),
        }
    }
}
