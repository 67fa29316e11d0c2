//! Puts the question until a reply decides, or no retry is allowed.

use std::path::Path;

use super::attempt::{Attempt, is_of_form, own_words, reported_error};
use super::cache::{Entry, FORMAT, Slot};
use super::call::Call;
use super::event::PartEvent;
use super::instruction::form;
use super::message::{Earlier, Question, without_middle};
use crate::decide::{NotAllowed, Objection, Outcome, Reason, Settings, document, reply_objects, retry_may_pass};
use crate::envelope::{Usage, read_usage};
use crate::problem::{Cause, Problem, ProblemKind, sample};
use crate::token::Token;

/// What the tries at one part have shown so far.
#[derive(Default)]
pub struct Tries {
    earlier: Option<Earlier>,
    retried: u32,
    usage: Usage,
    /// The start of the first reply that may have been a complaint. No later reply can pass the work.
    complaint: Option<String>,
    /// A reply kept `--allow-insufficient` from covering any later one.
    follows_objection: bool,
    /// The last reply ended in an error, but did not object.
    pub may_ask_after_error: bool,
}

/// What a reply means for a try after it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// It decides, or it objects. Asking again would be asking until it passes.
    Final,
    MayBeComplaint,
    Harmless,
}

impl Tries {
    /// Gives the outcome of the last try, with the usage of all. A retry may put a pass into form, but never make one.
    pub fn ask(&mut self, question: &Question, call: &Call, slot: Option<&Slot>) -> anyhow::Result<Outcome> {
        let settings = question.settings;
        let warn = |path: &Path| call.report(PartEvent::UnreadableEntry(path.to_owned()));
        if let Some(outcome) =
            slot.and_then(|slot| slot.worst(None, warn)).and_then(|entry| replay(entry, settings, call))
        {
            return Ok(Outcome { usage: Some(self.usage.clone()), ..outcome });
        }
        loop {
            let attempt = call.run(question.message(self.earlier.as_ref()))?;
            let (mut outcome, text) = attempt.judge(settings, call.caller.supervisor.limits.max_bytes);
            self.usage.add(&read_usage(&text, settings.wrapping));
            if let Reason::Problem(problem) = &mut outcome.decision.reason
                && let ProblemKind::NoNonce { was_in_first_line } = &mut *problem.kind
            {
                *was_in_first_line = question.is_long(self.earlier.as_ref());
            }
            let standing = standing(&outcome, &text, settings);
            let problem = outcome.decision.problem().cloned();
            // A pass at the time limit has shown by its records that it was whole.
            let entry = self.entry(question, attempt.has_ended_well() || outcome.decision.token == Token::Pass, text);
            let mut outcome = with_earlier_replies(outcome, &entry);
            if let Some(slot) =
                slot.filter(|_| standing != Standing::Harmless && problem.as_ref().is_none_or(is_answer))
            {
                outcome = kept(outcome, &entry, slot, settings, call);
            }
            outcome.usage = Some(self.usage.clone());

            let Some(problem) = problem else { return Ok(outcome) };
            let said = own_words(&entry.reply, settings, without_middle);
            self.follows_objection |= matches!(outcome.decision.not_allowed, Some(NotAllowed::Objection));
            if standing == Standing::MayBeComplaint {
                // The caller may allow a reply in other words, but a retry must not turn any other reply into one.
                self.follows_objection |= problem.cause() != Cause::NoJson;
                self.complaint.get_or_insert_with(|| sample(if said.is_empty() { &entry.reply } else { &said }.trim()));
            }
            self.may_ask_after_error = problem.cause() == Cause::AgentError && standing != Standing::Final;
            if self.retried == call.caller.plan.retries || !is_of_form(&problem) || outcome.cached_parts > 0 {
                return Ok(outcome);
            } else if standing == Standing::Final {
                call.report(PartEvent::NoRetryAfterObjection);
                return Ok(outcome);
            }
            self.retried += 1;
            call.report(PartEvent::Retry(self.retried, problem.clone()));
            let replies = question.quote(self.earlier.as_ref().map_or("", |earlier| &earlier.replies), &said);
            self.earlier = Some(Earlier { replies, problem });
        }
    }

    fn entry(&self, question: &Question, has_ended_well: bool, reply: String) -> Entry {
        Entry {
            format: FORMAT,
            nonce: question.nonce.to_owned(),
            reply,
            has_ended_well,
            complaint: self.complaint.clone(),
            follows_objection: self.follows_objection,
        }
    }
}

fn standing(outcome: &Outcome, text: &str, settings: &Settings) -> Standing {
    let Some(problem) = outcome.decision.problem() else { return Standing::Final };
    // A CLI may give the provider's error as the agent's message, and an API gives it in place of one.
    let is_only_error = |error: &str| {
        own_words(text, settings, str::to_owned).trim() == error.trim()
            || (outcome.format.is_none() && document::parse(text).is_ok())
    };
    if reply_objects(text, problem, settings) == Objection::Yes {
        Standing::Final
    } else if reported_error(problem).is_some_and(is_only_error)
        || retry_may_pass(text, &form(settings), settings).unwrap_or(false)
    {
        Standing::Harmless
    } else {
        Standing::MayBeComplaint
    }
}

/// Whether it is about what the agent answered, and not about how its run ended.
fn is_answer(problem: &Problem) -> bool {
    is_of_form(problem) || problem.cause() == Cause::Unmet
}

fn with_earlier_replies(mut outcome: Outcome, entry: &Entry) -> Outcome {
    if let Some(complaint) = entry.complaint.clone().filter(|_| outcome.decision.token == Token::Pass) {
        outcome.decision = Problem::from(ProblemKind::PassOnlyOnRetry(complaint)).into();
    } else if entry.follows_objection {
        outcome.decision.not_allowed.get_or_insert(NotAllowed::Objection);
    }
    outcome
}

/// Another run may have had a worse answer in the meantime, and then that one stands.
fn kept(outcome: Outcome, entry: &Entry, slot: &Slot, settings: &Settings, call: &Call) -> Outcome {
    let token = outcome.decision.token;
    if let Err(error) = slot.keep(token, entry) {
        call.report(PartEvent::EntryNotKept(error));
    }
    slot.worst(Some(token), |_| {}).and_then(|worse| replay(worse, settings, call)).unwrap_or(outcome)
}

/// Decides on a kept reply under today's options. None if they make it no answer.
fn replay(entry: Entry, settings: &Settings, call: &Call) -> Option<Outcome> {
    let mut settings = settings.clone();
    settings.scan.nonce = Some(entry.nonce.clone());
    let (outcome, _) = Attempt::of_reply(&entry.reply).judge(&settings, call.caller.supervisor.limits.max_bytes);
    if !entry.has_ended_well && outcome.decision.token != Token::Fail {
        return None;
    }
    let outcome = with_earlier_replies(outcome, &entry);
    call.report(PartEvent::RunStarts(None));
    call.report(PartEvent::Output(entry.reply.into_bytes()));
    Some(Outcome { cached_parts: 1, ..outcome })
}
