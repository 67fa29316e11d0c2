//! All that the agent itself said in a run, whether or not it is the answer.

use std::borrow::Cow;
use std::collections::TryReserveError;

use super::draft::Draft;

pub struct Message<'a> {
    pub text: Cow<'a, str>,
    /// The user or a hook spoke after it, so the work may have changed since.
    pub is_superseded: bool,
}

#[derive(Default)]
pub struct Transcript<'a> {
    pub messages: Vec<Message<'a>>,
    /// Where the messages start that a new prompt would supersede.
    open_from: usize,
}

impl<'a> Transcript<'a> {
    pub fn add(&mut self, draft: &Draft<'a>) -> Result<(), TryReserveError> {
        if draft.is_blank() {
            return Ok(());
        }
        let text = draft.clone().into_text()?;
        // Some formats give the answer twice: as a message, and in their closing record.
        if self.messages[self.open_from..].last().is_none_or(|last| last.text != text) {
            self.messages.push(Message { text, is_superseded: false });
        }
        Ok(())
    }

    pub fn supersede(&mut self) {
        self.messages[self.open_from..].iter_mut().for_each(|message| message.is_superseded = true);
        self.end_run();
    }

    /// The prompt of a later run has no say over this one's messages.
    pub fn end_run(&mut self) {
        self.open_from = self.messages.len();
    }
}
