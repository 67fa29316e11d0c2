//! What is known of an agent's run so far. Every format writes into this.

use super::Node;
use crate::fallback::{Cause, Fallback};
use crate::json::string;
use crate::text::{Excerpt, inert};

const SHOWN_REASON: usize = 120;

/// One text of the final answer. Each is scanned by itself, and all count together.
pub struct Part {
    bytes: Excerpt,
    is_escaped: bool,
    /// It accompanies the answer, so it can count against, never for.
    pub is_aside: bool,
}

impl Part {
    pub fn into_text(self) -> Vec<u8> {
        let mut text = self.bytes.into_vec();
        if self.is_escaped {
            string::unescape(&mut text);
        }
        text
    }
}

#[derive(Default)]
pub struct Run {
    /// The text being written. It stays escaped, so a surrogate pair split between two pieces joins up.
    draft: Excerpt,
    /// Why the draft cannot be trusted, if it cannot.
    draft_fault: Option<Fallback>,
    parts: Vec<Part>,
    has_ended: bool,
    fault: Option<Fallback>,
    /// An error that a good ending would still clear.
    notice: Option<Fallback>,
}

impl Run {
    /// Adds a string to the draft.
    pub fn append(&mut self, text: Node) {
        match text.spelling() {
            Some(spelling) if self.draft.is_empty() => self.draft = text.keep(spelling),
            Some(spelling) => self.draft.extend(spelling),
            None => {}
        }
    }

    pub fn break_line(&mut self) {
        if !self.draft.is_empty() {
            self.draft.extend(b"\\n");
        }
    }

    pub fn discard_draft(&mut self) {
        self.draft = Excerpt::default();
        self.draft_fault = None;
    }

    /// The draft stopped early, which matters only if it turns out to be the answer.
    pub fn doubt_draft(&mut self, reason: &str) {
        self.draft_fault = Some(stopped_early(reason));
    }

    /// Makes the draft a part of the answer.
    pub fn commit(&mut self) {
        self.fault = self.fault.take().or(self.draft_fault.take());
        let bytes = std::mem::take(&mut self.draft);
        if !bytes.is_empty() {
            self.parts.push(Part { bytes, is_escaped: true, is_aside: false });
        }
    }

    /// Makes an already parsed value the answer, with the draft as an aside.
    pub fn commit_value(&mut self, value: Node) {
        self.parts.push(Part { bytes: std::mem::take(&mut self.draft), is_escaped: true, is_aside: true });
        let bytes = value.spelling().or(value.json()).map(|bytes| value.keep(bytes)).unwrap_or_default();
        self.parts.push(Part { bytes, is_escaped: value.spelling().is_some(), is_aside: false });
    }

    /// Forgets how earlier turns answered and ended.
    pub fn forget_turns(&mut self) {
        self.parts.clear();
        self.fault = None;
    }

    /// The agent is at work, so an ending is still to come.
    pub fn resume(&mut self) {
        self.has_ended = false;
    }

    /// A good ending, unless something went wrong before it.
    pub fn end(&mut self) {
        self.has_ended = true;
        self.notice = None;
    }

    pub fn fail(&mut self, reason: &str) {
        // An error says more than the early stop that may come with it.
        self.fault.take_if(|fault| fault.cause == Cause::Truncated);
        self.fault.get_or_insert_with(|| agent_error(reason));
    }

    pub fn fail_unless_it_ends_well(&mut self, reason: &str) {
        self.notice = Some(agent_error(reason));
    }

    pub fn stop_early(&mut self, reason: &str) {
        self.fault.get_or_insert_with(|| stopped_early(reason));
    }

    /// Reads the reason that the model stopped. Lists of reasons grow, so only `good` ones end a run well.
    pub fn end_with(&mut self, reason: Node, good: &[&str], errors: &[&str]) {
        match &*reason.text() {
            reason if good.contains(&reason) => self.end(),
            reason if errors.contains(&reason) => self.fail(reason),
            "" => self.stop_early("no reason given"),
            reason => self.stop_early(reason),
        }
    }

    /// Fails the run if `record` has an `error`.
    pub fn check_error(&mut self, record: Node) {
        let error = record.get("error");
        if error.is_set() {
            self.fail(&error.reason());
        }
    }

    pub fn finish(mut self, format: &str) -> Result<Vec<Part>, Fallback> {
        if self.has_ended {
            self.commit();
        }
        let unfinished = || Cause::Truncated.because(format!("the {format} records end before the run does"));
        self.fault.or(self.notice).or_else(|| (!self.has_ended).then(unfinished)).map_or(Ok(self.parts), Err)
    }
}

pub fn agent_error(reason: &str) -> Fallback {
    let reason = if reason.is_empty() { "no reason given" } else { reason };
    Cause::AgentError.because(format!("the agent reports an error: \"{}\"", inert::excerpt(reason, SHOWN_REASON)))
}

fn stopped_early(reason: &str) -> Fallback {
    Cause::Truncated.because(format!("the agent stopped early: \"{}\"", inert::excerpt(reason, SHOWN_REASON)))
}
