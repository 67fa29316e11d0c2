//! Runs the stages in turn: envelope, scan, decision.

use std::borrow::Cow;

use super::evidence::Evidence;
use super::outcome::{Outcome, Reason, Ruling};
use super::settings::{Settings, Task};
use super::{array, choose, document, extract, gate, load_findings, suggest};
use crate::envelope::{self, Answer, Request, Wrapping};
use crate::json::Field;
use crate::problem::{Kind, Problem};
use crate::scan::{self, Findings, LIST_KEYS, Seen};
use crate::standing::Standing;
use crate::text::with_room;
use crate::words::Token;

pub fn decide(text: &str, settings: &Settings) -> Outcome {
    let mut outcome = decide_once(text, settings);
    if let Reason::Problem(problem) = &mut outcome.decision.reason {
        let works = |settings: &Settings| decide_once(text, settings).decision.problem().is_none();
        problem.remedy = suggest::remedy(text, problem, settings, works).or(problem.remedy.take());
    }
    outcome
}

/// Under `--repair` code can look like damaged JSON, which must not cost an answer that is found without it.
fn decide_once(text: &str, settings: &Settings) -> Outcome {
    let attempt = |settings| attempt(text, settings).unwrap_or_else(Outcome::from);
    let outcome = attempt(settings);
    if !settings.rules.repair || outcome.decision.problem().is_none() {
        return outcome;
    }
    let mut plain = settings.clone();
    plain.rules.repair = false;
    Some(attempt(&plain)).filter(|plain| plain.decision.problem().is_none()).unwrap_or(outcome)
}

fn attempt(text: &str, settings: &Settings) -> Result<Outcome, Problem> {
    let mut answer = envelope::unwrap(text, &request(settings))?;
    let mut scan = scan::scan(&answer.parts, answer.opening.take(), &settings.rules)?;
    // With an answer after it, an error body was only quoted.
    let fault = answer.fault.as_ref().or(answer.error_body.as_ref().filter(|_| scan.sightings.len() == 1));
    let (parts, heard) = (&answer.parts[..], 0..answer.parts.len());
    let evidence = Evidence {
        settings,
        parts,
        own_text: &scan.own_text,
        heard,
        sightings: &scan.sightings,
        fault,
        length: text.len(),
    };
    // Output that was cut before its first record was whole may still be the named format's.
    let cut = fault.filter(|fault| matches!(*fault.kind, Kind::NoRecord(_))).and_then(|_| evidence.cut());
    let Ruling { mut outcome, chosen } = rule_on_all(&Evidence { fault: cut.as_ref().or(fault), ..evidence })?;
    let json = chosen.filter(|_| settings.keep.answer).and_then(|index| match scan.sightings.swap_remove(index).seen {
        Seen::Object(candidate) => Some(candidate.object.json),
        Seen::Array(json) => Some(json),
        _ => None,
    });
    outcome.answer = outcome.answer.or(json.map(owned).transpose()?);
    Ok(Outcome { format: answer.format, is_retry: answer.is_retry, ..outcome })
}

fn owned(text: Cow<str>) -> Result<String, Problem> {
    match text {
        Cow::Borrowed(text) => Ok(with_room(text.len())? + text),
        Cow::Owned(text) => Ok(text),
    }
}

fn request(settings: &Settings) -> Request<'_> {
    let rules = &settings.rules;
    let findings =
        LIST_KEYS.into_iter().chain(["severity"]).filter(|_| rules.findings != Findings::Ignored).map(Field::new);
    let judged = if let Task::Gate(gate) = &settings.task {
        gate.pass_if.iter().flat_map(|test| test.fields()).collect()
    } else {
        Vec::new()
    };
    Request {
        wrapping: settings.wrapping,
        tool: settings.tool.as_deref(),
        fields: findings.chain(judged).chain([rules.field.clone()]).collect(),
    }
}

/// Several replies vote together, and each must also have an answer by itself.
fn rule_on_all(evidence: &Evidence) -> Result<Ruling, Problem> {
    let mut together = rule(evidence)?;
    let (decision, replies) = (&together.outcome.decision, evidence.replies());
    if replies.len() > 1
        && evidence.settings.pick.is_none()
        && decision.problem().is_none()
        && decision.token != Token::Fail
    {
        for reply in &replies {
            let mut quiet = evidence.settings.clone();
            quiet.keep.trace = false;
            let alone = rule(&Evidence { settings: &quiet, ..reply.clone() })?.outcome;
            if alone.decision.problem().is_some() {
                let Outcome { review, trace, .. } = std::mem::take(&mut together.outcome);
                return Ok(Outcome { review, trace, ..alone }.into());
            }
        }
    }
    Ok(together)
}

fn rule(evidence: &Evidence) -> Result<Ruling, Problem> {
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
    let mut answer = envelope::unwrap(text, &Request { wrapping, tool, fields: Vec::new() })?;
    let flaw = answer.opening_cut.take().or(answer.error_body.take().filter(|_| document::parse(text).is_ok()));
    answer.parts.retain(|part| part.standing == Standing::Own);
    answer.fault.take().or(flaw).map_or(Ok(answer), Err)
}
