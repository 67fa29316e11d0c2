//! What one run of the command comes to: its output, read in the light of how it ended.

use std::process::ExitStatus;

use crate::decide::{self, NotAllowed, Outcome, Settings};
use crate::envelope::{self, Part};
use crate::input::{self, Input};
use crate::problem::{Cause, Problem, ProblemKind, Remedy};
use crate::process::{Ending, Finished};
use crate::text::tail;
use crate::token::Token;

/// Far more than a report shows, so that no secret is cut before it is masked.
pub const LAST_WORDS: usize = 64 << 10;

pub struct Attempt {
    pub run: Finished,
    /// The end of its standard error.
    pub errors: String,
    /// What to try if it stopped with an error before any output, as a CLI does that refuses its options.
    pub remedy: Option<Remedy>,
}

impl Attempt {
    /// A run that printed `reply`, and exited with 0.
    pub fn of_reply(reply: &str) -> Self {
        let run =
            Finished { output: reply.into(), ending: Ending::Exited(ExitStatus::default()), is_out_of_time: false };
        Self { run, errors: String::new(), remedy: None }
    }

    pub fn has_ended_well(&self) -> bool {
        matches!(self.run.ending, Ending::Exited(status) if status.success())
    }

    /// With `rewrite` applied to all that the command printed.
    pub fn rewritten(mut self, rewrite: impl Fn(&[u8]) -> Vec<u8>) -> Self {
        if let Ending::TimedOut(in_time) = &mut self.run.ending {
            *in_time = rewrite(&self.run.output[..*in_time]).len();
        }
        self.run.output = rewrite(&self.run.output);
        self.errors = String::from_utf8_lossy(&rewrite(self.errors.as_bytes())).into_owned();
        self
    }

    /// Also gives the output as text.
    pub fn judge(&self, settings: &Settings, max_bytes: u64) -> (Outcome, String) {
        let output = &self.run.output;
        let (outcome, text) = match self.run.ending {
            Ending::WroteTooMuch => (Problem::from(ProblemKind::OutputTooLong(max_bytes)).into(), String::new()),
            Ending::OutOfMemory => (Problem::from(ProblemKind::NoMemory).into(), String::new()),
            Ending::Exited(_) | Ending::TimedOut(_) => read(output, settings, max_bytes),
        };
        let undecided = |outcome: Outcome, problem: Problem| Outcome {
            format: outcome.format,
            review: outcome.review,
            trace: outcome.trace,
            ..problem.into()
        };
        let mut outcome = match self.run.ending {
            _ if outcome.decision.token == Token::Fail => outcome,
            Ending::Exited(status) if !status.success() => {
                let error = outcome.decision.problem().filter(|problem| problem.cause() == Cause::AgentError).cloned();
                let kind = ProblemKind::CommandFailed(status.to_string().replace(": ", " "), error);
                let remedy = self.remedy.clone().filter(|_| output.trim_ascii().is_empty());
                undecided(outcome, Problem { remedy, ..kind.into() })
            }
            // An agent that is told to end may still report success, so only what came in time can pass.
            Ending::TimedOut(length) => match read(&output[..length.min(output.len())], settings, max_bytes).0 {
                in_time
                    if in_time.decision.token == Token::Pass
                        && in_time.format.is_some_and(envelope::records_its_end) =>
                {
                    in_time
                }
                _ => undecided(outcome, ProblemKind::TimedOut.into()),
            },
            // What the command left behind may still have been writing, and there is no time for a retry.
            _ if self.run.is_out_of_time && outcome.decision.problem().is_some_and(is_of_form) => {
                undecided(outcome, ProblemKind::TimedOut.into())
            }
            _ => outcome,
        };
        let decision = &mut outcome.decision;
        if decision.cause() == Some(Cause::NoInput) {
            decision.not_allowed = Some(NotAllowed::MuteAgent);
        }
        decision.last_words = decision.cause().map(|cause| self.last_words(cause, &text, settings)).unwrap_or_default();
        (outcome, text)
    }

    /// With no answer, the reason is often in what the command printed last.
    fn last_words(&self, cause: Cause, text: &str, settings: &Settings) -> Vec<String> {
        let has_failed = match cause {
            Cause::AgentError | Cause::Timeout => true,
            Cause::NoInput | Cause::NoJson | Cause::Malformed | Cause::Truncated => false,
            Cause::Unreadable | Cause::TooLarge | Cause::Unseen => return Vec::new(),
            Cause::Conflict | Cause::NoField | Cause::UnknownWord | Cause::Invalid | Cause::Unmet => return Vec::new(),
        };
        let ending = |text: &str| tail(text.trim(), LAST_WORDS).to_owned();
        let said = ending(&own_words(text, settings, ending));
        let errors = if has_failed || said.is_empty() { ending(&self.errors) } else { String::new() };
        let last_error = (cause == Cause::Timeout).then(|| envelope::last_error(text, settings.wrapping)).flatten();
        [said, errors, last_error.unwrap_or_default()].into_iter().filter(|words| !words.is_empty()).collect()
    }
}

fn read(output: &[u8], settings: &Settings, max_bytes: u64) -> (Outcome, String) {
    let input = Input { reader: Box::new(output), max_bytes, length: Some(output.len() as u64) };
    let problem = match input::read(input) {
        Ok(text) => return (decide::decide(&text, settings), text),
        Err(problem) if problem.cause() == Cause::NoInput => ProblemKind::EmptyAnswer.into(),
        Err(problem) if matches!(*problem.kind, ProblemKind::TooLong(_)) => {
            ProblemKind::OutputTooLong(max_bytes).into()
        }
        Err(problem) => problem,
    };
    (problem.into(), String::new())
}

/// All the agent's messages in `output`, or its plain text. Each is shortened first, as it may be as long as the output.
pub fn own_words(output: &str, settings: &Settings, shorten: impl Fn(&str) -> String) -> String {
    let answer = envelope::unwrap(output, &settings.request()).unwrap_or_default();
    let texts: Vec<String> = if answer.messages.is_empty() {
        answer.parts.iter().map(Part::text).map(shorten).collect()
    } else {
        answer.messages.iter().map(|message| shorten(&message.text)).collect()
    };
    texts.join("\n\n")
}

/// The error that the command's output reports.
pub fn reported_error(problem: &Problem) -> Option<&str> {
    match &*problem.kind {
        ProblemKind::AgentError(words) => Some(words),
        ProblemKind::CommandFailed(_, Some(error)) => reported_error(error),
        _ => None,
    }
}

/// Whether the same conclusion in another form could decide.
pub fn is_of_form(problem: &Problem) -> bool {
    match problem.cause() {
        Cause::NoInput | Cause::NoJson | Cause::Malformed | Cause::Truncated | Cause::Conflict => true,
        Cause::NoField | Cause::UnknownWord | Cause::Invalid => true,
        Cause::Unmet => !matches!(*problem.kind, ProblemKind::LacksText(_)),
        Cause::Unreadable | Cause::TooLarge | Cause::AgentError | Cause::Timeout | Cause::Unseen => false,
    }
}
