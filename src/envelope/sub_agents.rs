//! Sub-agents that work in the background, and so spread one run over several turns.

use std::borrow::Cow;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct SubAgents<'a> {
    at_work: BTreeSet<Cow<'a, str>>,
    were_announced: bool,
    were_called: bool,
    /// One has reported since the agent last spoke, so the agent's words do not take its report into account.
    has_unread_report: bool,
    /// How many earlier turns have yet to give their result. Claude Code holds those back until the last turn is over.
    held_results: usize,
}

impl<'a> SubAgents<'a> {
    /// With `--output-format json --verbose` there are no task events, so the tool call is the only sign of one.
    pub fn note_call(&mut self) {
        self.were_called = true;
    }

    pub fn start(&mut self, id: Cow<'a, str>) {
        self.were_announced = true;
        self.at_work.insert(id);
    }

    pub fn report(&mut self, id: &str) {
        self.has_unread_report |= self.at_work.remove(id);
    }

    pub fn mark_reports_read(&mut self) {
        self.has_unread_report = false;
    }

    pub fn were_used(&self) -> bool {
        self.were_announced || self.were_called
    }

    /// Whether one may be at work though no record says so.
    pub fn may_report_later(&self) -> bool {
        self.were_called && !self.were_announced
    }

    /// Whether the agent has yet to hear from one.
    pub fn are_awaited(&self) -> bool {
        !self.at_work.is_empty() || self.has_unread_report
    }

    pub fn hold_result(&mut self) {
        self.held_results += 1;
    }

    /// Whether the result that has come is one that was held back.
    pub fn take_held_result(&mut self) -> bool {
        let was_held = self.held_results > 0;
        self.held_results -= usize::from(was_held);
        was_held
    }
}
