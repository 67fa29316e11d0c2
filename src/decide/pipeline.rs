//! Runs the stages in turn: envelope, scan, decision.
//!
//! One reading may not settle a reply, so this falls back to others, in this order:
//!
//! 1. If `--require` brings too many sightings, the text is read without it. Only a failure counts.
//! 2. If no answer has the nonce, the text is read without the nonce. Only a failure or a cut counts.
//! 3. Under a nonce, all of the run's messages are read for a failure.
//! 4. If the run has no answer, what the agent said before a hook sent it back is read for a failure.
//! 5. If `--repair` finds no answer, all of the above runs without it.
//! 6. If there is still no answer, other options are tried, only so that the warning can name one.
//!
//! Steps 1, 2 and 5 call back into the stages, but each first turns off the setting that led to it, so it cannot recur.
//! Steps 3 and 4 judge one fixed list of messages. Step 6 tries a short list of options, and starts below `decide`.

use std::borrow::Cow;

use super::evidence::Evidence;
use super::objection::{Objection, reply_objects};
use super::outcome::{Fields, NotAllowed, Outcome, Output, Reason, TaskResult};
use super::settings::{Keep, Settings, Task};
use super::{array, choose, document, extract, gate, load_findings, outputs, own_lines, suggest};
use crate::envelope::{self, Answer, Message, Part, Request, Wrapping};
use crate::json::{Field, Object};
use crate::problem::{Cause, Problem, ProblemKind};
use crate::scan::{self, NONCE_KEY, ScanOptions, Seen, Sighting};
use crate::source::Source;
use crate::text::with_room;
use crate::token::Token;

pub fn decide(text: &str, settings: &Settings) -> Outcome {
    let mut outcome = decide_once(text, settings);
    if matches!(outcome.decision.problem().map(|problem| &*problem.kind), Some(ProblemKind::EarlierResult(_))) {
        return outcome;
    }
    if let Reason::Problem(problem) = &mut outcome.decision.reason {
        problem.remedy = suggest::remedy(text, problem, settings, |changed| decide_once(text, changed));
    }
    if let Some(problem) = outcome.decision.problem().filter(|problem| problem.cause() == Cause::NoJson)
        && settings.keep.objection
    {
        // "No answer" may exit 0 under --allow-insufficient, so any sign of failure must prevent it.
        let objects = reply_objects(text, problem, settings) != Objection::No;
        outcome.decision.not_allowed = objects.then_some(NotAllowed::Objection);
    }
    outcome
}

/// `--repair` takes code such as `{a: b` for broken JSON. So if it finds no answer, the text is read again without it.
fn decide_once(text: &str, settings: &Settings) -> Outcome {
    let attempt = |settings| attempt(text, settings).unwrap_or_else(Outcome::from);
    let outcome = attempt(settings);
    let repair_may_be_to_blame = |problem: &Problem| !matches!(*problem.kind, ProblemKind::TooMany(_));
    if !settings.scan.repair || !outcome.decision.problem().is_some_and(repair_may_be_to_blame) {
        return outcome;
    }
    let mut plain = settings.clone();
    plain.scan.repair = false;
    let unrepaired = attempt(&plain);
    if unrepaired.decision.problem().is_none() { unrepaired } else { outcome }
}

fn attempt(text: &str, settings: &Settings) -> Result<Outcome, Problem> {
    let mut answer = envelope::unwrap(text, &settings.request())?;
    let earlier = Answer { parts: std::mem::take(&mut answer.earlier), format: answer.format, ..Answer::default() };
    let mut messages = std::mem::take(&mut answer.messages);
    messages.retain(|message| !message.is_superseded);
    let mut outcome = judge(answer, text, settings).unwrap_or_else(Outcome::from);
    if let Some(failure) = failure_in_any_message(&messages, &outcome, text, settings) {
        return Ok(Outcome { format: outcome.format, ..failure });
    }
    if outcome.decision.token == Token::Pass && settings.scan.nonce.is_some() {
        let said =
            if outcome.format.is_none() { vec![text] } else { messages.iter().map(|said| &*said.text).collect() };
        if let Err(problem) = own_lines::check(&said, settings) {
            outcome.decision = problem.into();
        }
    }
    if outcome.decision.problem().is_some()
        && !earlier.parts.is_empty()
        && let Ok(failure) = judge(earlier, text, settings)
        && failure.decision.token == Token::Fail
    {
        return Ok(failure);
    }
    Ok(outcome)
}

/// With a nonce, a failure is known to be the agent's answer even if it goes on to call a tool, or its run is cut.
fn failure_in_any_message(messages: &[Message], last: &Outcome, text: &str, settings: &Settings) -> Option<Outcome> {
    let parts: Vec<Part> =
        messages.iter().map(|message| Part::unwrapped((*message.text).into(), Source::Own, 0)).collect();
    if parts.is_empty() || last.decision.token == Token::Fail {
        return None;
    }
    let settings = Settings { forbidden_text: Vec::new(), ..settings.clone() };
    let passes = last.decision.token == Token::Pass;
    let outcome = judge(Answer { parts, ..Answer::default() }, text, &settings).unwrap_or_else(Outcome::from);
    let may_hide_failure = passes && outcome.decision.cause() == Some(Cause::TooLarge);
    (outcome.decision.token == Token::Fail || may_hide_failure).then_some(outcome)
}

/// `answer` was unwrapped from `text`.
fn judge(mut answer: Answer, text: &str, settings: &Settings) -> Result<Outcome, Problem> {
    let opening = answer.opening.take();
    let mut scan = match scan::scan(&answer.parts, opening, &settings.scan) {
        Ok(scan) => scan,
        Err(problem) if matches!(*problem.kind, ProblemKind::TooManyValues(_)) => {
            return failure_without_requirements(text, settings).ok_or(problem);
        }
        Err(problem) => return Err(problem),
    };
    // Plain text that is only `{"error": …}` is an API's error. If anything else was seen, the agent only quoted one.
    let fault = answer.fault.as_ref().or(answer.error_body.as_ref().filter(|_| scan.sightings.len() == 1));
    if let Some(nonce) = &settings.scan.nonce {
        scan.sightings = scan::nonce::sightings(&answer.parts, &scan, nonce, &settings.scan)?;
        if let Some(outcome) = without_nonce(text, settings, &scan.sightings) {
            return Ok(outcome);
        }
    }
    let evidence = Evidence::new(settings, &answer.parts, &scan, text.len());
    // Under `--from`, output that is cut inside its first record is `truncated`, and not "in another format".
    let cut = fault.filter(|fault| matches!(*fault.kind, ProblemKind::NoRecord(_))).and_then(|_| evidence.cut());
    let TaskResult { mut outcome, chosen, fields } =
        decide_on_all_replies(&Evidence { fault: cut.as_ref().or(fault), ..evidence })?;

    if let Fields::InObject(index) = fields
        && let Some(object) = scan.sightings[index].object()
    {
        outcome.outputs = each_output(settings, |field| outputs::in_object(field, object));
    }
    if settings.keep.answer
        && let Some(index) = chosen
    {
        outcome.answer = match scan.sightings.swap_remove(index).seen {
            Seen::Object(candidate) => Some(owned(candidate.object.json)?),
            Seen::Array(json) => Some(owned(json)?),
            _ => None,
        };
    }
    drop(scan);
    if matches!(fields, Fields::InStatements) && !settings.keep.outputs.is_empty() {
        // `--output` must not change the decision, so its statements are found by a second scan, after the count.
        let options = ScanOptions { fields: settings.keep.outputs.clone(), ..settings.scan.clone() };
        if let Ok(scan) = scan::scan(&answer.parts, None, &options) {
            let evidence = Evidence::new(settings, &answer.parts, &scan, text.len());
            outcome.outputs = each_output(settings, |field| outputs::in_statements(field, &evidence));
        }
    }
    Ok(Outcome { format: answer.format, ..outcome })
}

/// If no answer carries the nonce, the text is read as plain `gate` would. A failure there still fails, and a cut names
/// the cause.
fn without_nonce(text: &str, settings: &Settings, with_nonce: &[Sighting]) -> Option<Outcome> {
    let is_echo = |object: &Object| match settings.scan.field.values(object, 2)[..] {
        [verdict] => verdict.is_unfilled(),
        _ => object.members().all(|(key, value)| key.is(NONCE_KEY) || value.is_unfilled()),
    };
    if with_nonce.iter().filter_map(Sighting::object).any(|object| !is_echo(object)) {
        return None;
    }
    let mut plain = settings.clone();
    plain.scan.nonce = None;
    let outcome = attempt(text, &plain).ok()?;
    let is_cut = with_nonce.is_empty() && outcome.decision.cause() == Some(Cause::Truncated);
    (outcome.decision.token == Token::Fail || is_cut).then_some(outcome)
}

/// A flood of `Score: 9` lines for `--require` can pass the limit on sightings. Without them, a failure may still be
/// found.
fn failure_without_requirements(text: &str, settings: &Settings) -> Option<Outcome> {
    let mut plain = settings.clone();
    let Task::Gate(gate) = &mut plain.task else { return None };
    if std::mem::take(&mut gate.requirements).is_empty() {
        return None;
    }
    plain.scan.fields = plain.scan.judged.clone();
    attempt(text, &plain).ok().filter(|outcome| outcome.decision.token == Token::Fail)
}

fn each_output(settings: &Settings, read: impl Fn(&Field) -> Output) -> Vec<(Field, Output)> {
    settings.keep.outputs.iter().map(|field| (field.clone(), read(field))).collect()
}

fn owned(text: Cow<str>) -> Result<String, Problem> {
    match text {
        Cow::Borrowed(text) => Ok(with_room(text.len())? + text),
        Cow::Owned(text) => Ok(text),
    }
}

/// With several runs in one input, all votes are counted together, and each run must also have an answer of its own.
fn decide_on_all_replies(evidence: &Evidence) -> Result<TaskResult, Problem> {
    let mut together = run_task(evidence)?;
    let decision = &together.outcome.decision;
    let replies = evidence.replies();
    if replies.len() > 1
        && evidence.settings.pick.is_none()
        && decision.problem().is_none()
        && decision.token != Token::Fail
    {
        let quiet = Settings { keep: Keep::default(), ..evidence.settings.clone() };
        for reply in &replies {
            let alone = run_task(&Evidence { settings: &quiet, ..reply.clone() })?.outcome;
            if alone.decision.problem().is_some() {
                let Outcome { review, trace, .. } = std::mem::take(&mut together.outcome);
                return Ok(Outcome { review, trace, ..alone }.into());
            }
        }
    }
    Ok(together)
}

fn run_task(evidence: &Evidence) -> Result<TaskResult, Problem> {
    match &evidence.settings.task {
        Task::Object { is_field_named } => extract::decide(evidence, *is_field_named),
        Task::Array => array::decide(evidence),
        Task::Choose => choose::decide(evidence),
        Task::Findings(severities) => load_findings::decide(evidence, severities),
        Task::Gate(settings) => gate::decide(evidence, settings),
    }
}

/// The texts of the agent's answer, for `extract-text`.
pub fn unwrapped_text<'a>(text: &'a str, wrapping: Wrapping, tool: Option<&'a str>) -> Result<Answer<'a>, Problem> {
    let mut answer = envelope::unwrap(text, &Request::plain(wrapping, tool))?;
    let problem = answer.opening_cut.take().or(answer.error_body.take().filter(|_| document::parse(text).is_ok()));
    answer.parts.retain(|part| part.source == Source::Own);
    answer.fault.take().or(problem).map_or(Ok(answer), Err)
}
