//! Puts the question until a reply decides, or no retry is allowed.

use super::message::{Earlier, Message, Question, without_middle};
use super::reply::{Reply, is_of_form, own_words};
use crate::decide::{Objection, Outcome, Reason, reply_objects};
use crate::problem::{Problem, ProblemKind};

/// Whoever is asked.
pub trait Agent {
    fn run(&mut self, message: Message) -> anyhow::Result<Reply>;

    fn announce(&mut self, retry: Retry);
}

pub enum Retry<'a> {
    /// Its number, from 1, and what was wrong with the reply before it.
    Starts(u32, &'a Problem),
    /// Asking again after an objection would be asking until it passes.
    WouldEraseObjection,
}

/// Gives the outcome of the last try.
pub fn ask(question: &Question, retries: u32, max_bytes: u64, agent: &mut impl Agent) -> anyhow::Result<Outcome> {
    let (settings, mut earlier, mut retried) = (question.settings, None, 0);
    loop {
        let (mut outcome, text) = agent.run(question.message(earlier.as_ref()))?.judge(settings, max_bytes);
        if let Reason::Problem(problem) = &mut outcome.decision.reason
            && let ProblemKind::NoNonce { was_in_first_line } = &mut *problem.kind
        {
            *was_in_first_line = question.is_long(earlier.as_ref());
        }
        let Some(problem) = outcome.decision.problem().filter(|problem| retried < retries && is_of_form(problem))
        else {
            return Ok(outcome);
        };
        if reply_objects(&text, settings) == Objection::Yes {
            agent.announce(Retry::WouldEraseObjection);
            return Ok(outcome);
        }
        retried += 1;
        agent.announce(Retry::Starts(retried, problem));
        let replies = question.quote(
            earlier.as_ref().map_or("", |earlier| &earlier.replies),
            &own_words(&text, settings, without_middle),
        );
        earlier = Some(Earlier { replies, problem: problem.clone() });
    }
}
