//! Puts the question until a reply decides, or no retry is allowed.

use super::message::{Earlier, Message, Question};
use super::process::{Ending, Finished};
use crate::decide::{self, Objects, Outcome, Reason, Settings, reply_objects};
use crate::envelope::{self, Part};
use crate::input::{self, Input};
use crate::problem::{Cause, Kind, Problem};
use crate::words::Token;

/// Whoever is asked.
pub trait Agent {
    fn run(&mut self, message: Message) -> anyhow::Result<Finished>;

    fn announce(&mut self, retry: Retry);
}

pub enum Retry<'a> {
    /// Its number, from 1, and what was wrong with the reply before it.
    Starts(u32, &'a Problem),
    /// Asking again after an objection would be asking until it passes.
    WouldEraseObjection,
}

/// Gives the outcome of the last try, and its output.
pub fn ask(
    question: &Question,
    retries: u32,
    max_bytes: u64,
    agent: &mut impl Agent,
) -> anyhow::Result<(Outcome, Vec<u8>)> {
    let (settings, mut earlier, mut retried) = (question.settings, None, 0);
    loop {
        let run = agent.run(question.message(earlier.as_ref()))?;
        let (mut outcome, text) = judge(&run, settings, max_bytes);
        if let Reason::Problem(problem) = &mut outcome.decision.reason
            && let Kind::NoNonce { was_in_first_line } = &mut *problem.kind
        {
            *was_in_first_line = question.is_long(earlier.as_ref());
        }
        let Some(problem) = outcome.decision.problem().filter(|problem| retried < retries && is_of_form(problem))
        else {
            return Ok((outcome, run.output));
        };
        if reply_objects(&text, settings) == Objects::Yes {
            agent.announce(Retry::WouldEraseObjection);
            return Ok((outcome, run.output));
        }
        retried += 1;
        agent.announce(Retry::Starts(retried, problem));
        let replies =
            question.quote(earlier.as_ref().map_or("", |earlier| &earlier.replies), &own_words(&text, settings));
        earlier = Some(Earlier { replies, problem: problem.clone() });
    }
}

/// Whether the same conclusion in another form could decide.
fn is_of_form(problem: &Problem) -> bool {
    match problem.cause() {
        Cause::NoInput | Cause::NoJson | Cause::Malformed | Cause::Truncated | Cause::Conflict => true,
        Cause::NoField | Cause::UnknownWord | Cause::Invalid => true,
        Cause::Unmet => !matches!(*problem.kind, Kind::LacksText(_)),
        Cause::Unreadable | Cause::TooLarge | Cause::AgentError => false,
    }
}

/// All the agent's messages in `output`, without the records around them.
fn own_words(output: &str, settings: &Settings) -> String {
    let answer = envelope::unwrap(output, &settings.request()).unwrap_or_default();
    let texts: Vec<&str> = match answer.format {
        Some(_) => answer.messages.iter().map(|message| &*message.text).collect(),
        None => answer.parts.iter().map(Part::text).collect(),
    };
    texts.join("\n\n")
}

/// Also gives the output as text.
fn judge(run: &Finished, settings: &Settings, max_bytes: u64) -> (Outcome, String) {
    let input = Input { reader: Box::new(&run.output[..]), max_bytes, length: Some(run.output.len() as u64) };
    let (outcome, text) = match input::read(input) {
        Ok(text) => (decide::decide(&text, settings), text),
        Err(problem) if problem.cause() == Cause::NoInput => (Problem::from(Kind::EmptyAnswer).into(), String::new()),
        Err(problem) if matches!(*problem.kind, Kind::TooLong(_)) => {
            (Problem::from(Kind::OutputTooLong(max_bytes)).into(), String::new())
        }
        Err(problem) => (problem.into(), String::new()),
    };
    match run.ending {
        Ending::Exited(status) if !status.success() && outcome.decision.token != Token::Fail => {
            let error = outcome.decision.problem().filter(|problem| problem.cause() == Cause::AgentError).cloned();
            let problem = Problem::from(Kind::CommandFailed(status.to_string().replace(": ", " "), error));
            (Outcome { review: outcome.review, trace: outcome.trace, ..problem.into() }, text)
        }
        Ending::Exited(_) | Ending::WroteTooMuch => (outcome, text),
    }
}
