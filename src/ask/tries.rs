//! Puts the question until a reply decides, or no retry is allowed.

use super::message::{Message, Question, second_chance};
use super::process::{Ending, Finished};
use crate::decide::{self, Outcome, Settings, retry};
use crate::input::{self, Input};
use crate::problem::{Cause, Kind, Problem};
use crate::words::Token;

/// Whoever is asked.
pub trait Agent {
    fn run(&mut self, message: Message) -> anyhow::Result<Finished>;

    /// Retries are numbered from 1. `problem` is what was wrong with the reply before.
    fn announce_retry(&mut self, number: u32, problem: &Problem);
}

/// Gives the outcome of the last try, and its output.
pub fn ask(
    question: &Question,
    retries: u32,
    max_bytes: u64,
    agent: &mut impl Agent,
) -> anyhow::Result<(Outcome, Vec<u8>)> {
    let (settings, mut addition, mut retried) = (question.settings, String::new(), 0);
    loop {
        let run = agent.run(question.message(&addition))?;
        let (outcome, text) = judge(&run, settings, max_bytes);
        let may_ask_again = retried < retries && retry::may_ask_again(&text, &outcome.decision, settings);
        let Some(problem) = outcome.decision.problem().filter(|_| may_ask_again) else {
            return Ok((outcome, run.output));
        };
        retried += 1;
        agent.announce_retry(retried, problem);
        addition = second_chance(&retry::own_words(&text, settings), problem, question.nonce);
    }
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
