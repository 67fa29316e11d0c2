//! Puts the question until a reply decides, or no retry is allowed.

use super::attempt::{Attempt, is_of_form, own_words};
use super::instruction::form;
use super::message::{Earlier, Message, Question, without_middle};
use crate::decide::{NotAllowed, Objection, Outcome, Reason, reply_objects, retry_may_pass};
use crate::envelope::{Usage, read_usage};
use crate::problem::{Cause, Problem, ProblemKind, sample};
use crate::token::Token;

/// Whoever is asked.
pub trait Agent {
    fn run(&mut self, message: Message) -> anyhow::Result<Attempt>;

    fn announce(&mut self, retry: Retry);
}

pub enum Retry<'a> {
    /// Its number, from 1, and what was wrong with the reply before it.
    Starts(u32, &'a Problem),
    /// Asking again after an objection would be asking until it passes.
    WouldEraseObjection,
}

/// Gives the outcome of the last try, with the usage of all. A retry may put a pass into form, but never make one.
pub fn ask(question: &Question, retries: u32, max_bytes: u64, agent: &mut impl Agent) -> anyhow::Result<Outcome> {
    let (settings, mut earlier, mut retried, mut usage) = (question.settings, None, 0, Usage::default());
    // The start of the first reply that may have been a complaint, and whether any kept its cause from being allowed.
    let (mut complaint, mut not_allowed) = (None, None);
    loop {
        let (mut outcome, text) = agent.run(question.message(earlier.as_ref()))?.judge(settings, max_bytes);
        usage.add(&read_usage(&text, settings.wrapping));
        outcome.usage = Some(usage.clone());
        if let Reason::Problem(problem) = &mut outcome.decision.reason
            && let ProblemKind::NoNonce { was_in_first_line } = &mut *problem.kind
        {
            *was_in_first_line = question.is_long(earlier.as_ref());
        }
        if outcome.decision.token == Token::Pass
            && let Some(complaint) = complaint
        {
            return Ok(Outcome { decision: Problem::from(ProblemKind::PassOnlyOnRetry(complaint)).into(), ..outcome });
        }
        outcome.decision.not_allowed = outcome.decision.not_allowed.or(not_allowed);
        not_allowed = outcome.decision.not_allowed.filter(|why| matches!(why, NotAllowed::Objection));
        let Some(problem) = outcome.decision.problem().filter(|problem| retried < retries && is_of_form(problem))
        else {
            return Ok(outcome);
        };
        if reply_objects(&text, problem, settings) == Objection::Yes {
            agent.announce(Retry::WouldEraseObjection);
            return Ok(outcome);
        }
        retried += 1;
        agent.announce(Retry::Starts(retried, problem));
        let said = own_words(&text, settings, without_middle);
        if !retry_may_pass(&text, &form(settings), settings).unwrap_or(false) {
            // The caller may allow a reply in other words, but a retry must not turn any other reply into one.
            not_allowed = not_allowed.or((problem.cause() != Cause::NoJson).then_some(NotAllowed::Objection));
            complaint.get_or_insert_with(|| sample(if said.is_empty() { &text } else { &said }.trim()));
        }
        let replies = question.quote(earlier.as_ref().map_or("", |earlier| &earlier.replies), &said);
        earlier = Some(Earlier { replies, problem: problem.clone() });
    }
}
