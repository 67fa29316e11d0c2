//! Puts the question until a reply decides, or no retry is allowed.

use super::attempt::{is_of_form, own_words};
use super::call::Call;
use super::event::PartEvent;
use super::instruction::form;
use super::message::{Earlier, Question, without_middle};
use crate::decide::{NotAllowed, Objection, Outcome, Reason, reply_objects, retry_may_pass};
use crate::envelope::{Usage, read_usage};
use crate::problem::{Cause, Problem, ProblemKind, sample};
use crate::token::Token;

/// Gives the outcome of the last try, with the usage of all. A retry may put a pass into form, but never make one.
pub fn ask(question: &Question, call: &Call) -> anyhow::Result<Outcome> {
    let settings = question.settings;
    let retries = call.caller.plan.retries;
    let max_bytes = call.caller.supervisor.limits.max_bytes;
    let mut earlier = None;
    let mut retried = 0;
    let mut usage = Usage::default();
    // The start of the first reply that may have been a complaint.
    let mut complaint = None;
    let mut not_allowed = None;
    loop {
        let (mut outcome, text) = call.run(question.message(earlier.as_ref()))?.judge(settings, max_bytes);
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
            call.report(PartEvent::NoRetryAfterObjection);
            return Ok(outcome);
        }
        retried += 1;
        call.report(PartEvent::Retry(retried, problem.clone()));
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
