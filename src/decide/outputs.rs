//! What is handed on beside the decision: the agent's own reason, and the fields that the caller asked for.

use super::evidence::Evidence;
use super::outcome::Output;
use super::statements;
use super::vote::Poll;
use crate::dress;
use crate::json::{Field, Object, Type};
use crate::problem::sample;
use crate::scan::{Seen, Sighting};
use crate::words::Token;

const REASON_KEYS: [&str; 7] =
    ["summary", "reason", "reasoning", "explanation", "why", "feedback", "overall_explanation"];
/// A GitHub job's outputs may hold 1 MB in all.
const LONGEST_OUTPUT: usize = 64 << 10;
const REASON_BYTES: usize = 4096;

pub fn remark(sighting: &Sighting, evidence: &Evidence) -> Option<String> {
    match &sighting.seen {
        Seen::Object(candidate) => {
            let parent =
                evidence.settings.rules.field.parent().and_then(|parent| parent.values(&candidate.object, 1).pop());
            parent.and_then(|parent| reason_in(&Object::of(parent))).or_else(|| reason_in(&candidate.object))
        }
        Seen::Statement(statement) if statement.word_length > 0 => {
            let is_lead_in = |mark: char| mark.is_whitespace() || "*_`\"]-–—,:;.!".contains(mark);
            let remark =
                statement.value[statement.word_length..].trim_start_matches(is_lead_in).trim_end_matches(['*', ' ']);
            (!dress::is_all_dress(remark)).then(|| sample(remark))
        }
        _ => None,
    }
}

fn reason_in(object: &Object) -> Option<String> {
    let strings = REASON_KEYS.iter().flat_map(|key| object.named(key)).filter_map(|(_, value)| value.string());
    strings.map(|reason| reason.start(REASON_BYTES).trim().to_owned()).find(|reason| !reason.is_empty())
}

/// `answer` is what decided, if anything did. A failure that is stated in a sentence has fields all the same.
pub fn outputs(
    fields: &[Field],
    answer: Option<&Sighting>,
    token: Token,
    evidence: &Evidence,
    poll: &Poll,
) -> Vec<(Field, Output)> {
    let agreeing = || {
        poll.votes
            .iter()
            .filter(|vote| vote.can_answer() && evidence.settings.pick.is_none())
            .find_map(|vote| vote.sighting.object())
    };
    let object = answer.and_then(|answer| answer.object().or_else(agreeing));
    let output = |field: &Field| match object {
        Some(object) => of_object(field, object),
        None if answer.is_some() || token == Token::Fail => of_statements(field, evidence),
        None => None,
    };
    fields.iter().map(|field| (field.clone(), output(field).unwrap_or(Output::Absent))).collect()
}

fn of_object(field: &Field, object: &Object) -> Option<Output> {
    let value = field.read(object).ok()??;
    match value.kind() {
        Type::Null => None,
        _ if value.0.len() > LONGEST_OUTPUT => Some(Output::TooLong),
        Type::String => Some(Output::Text(value.text().into_owned())),
        _ => Some(Output::Json(value.text().into_owned())),
    }
}

/// Statements that differ give no value.
fn of_statements(field: &Field, evidence: &Evidence) -> Option<Output> {
    let value = dress::undress(statements::own(evidence, field)?.statement.value);
    let mut others =
        statements::of_field(evidence, field).filter(|stated| stated.is_answer && evidence.settings.pick.is_none());
    others
        .all(|other| dress::undress(other.statement.value).eq_ignore_ascii_case(value))
        .then(|| if value.len() > LONGEST_OUTPUT { Output::TooLong } else { Output::Text(value.to_owned()) })
}
