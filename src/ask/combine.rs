//! One outcome for a whole change, from those of its parts and from what no part showed.

use super::message::PartNumber;
use crate::decide::{Outcome, Output, Panel, document};
use crate::diff::Coverage;
use crate::envelope::Usage;
use crate::json::Value;
use crate::lexicon::LIST_KEYS;
use crate::problem::Problem;
use crate::text::range_in;
use crate::token::Token;

/// The worst part decides, as the worst of several files does in `gate`. `changed_task` stops a pass.
pub fn combine_parts(parts: Vec<Outcome>, coverage: Coverage, changed_task: Option<Problem>) -> Outcome {
    let count = parts.len();
    let undecided_parts = parts.iter().filter(|part| part.decision.token == Token::Insufficient).count();
    let cached_parts = parts.iter().map(|part| part.cached_parts).sum();
    let mut panel = Panel::default();
    let mut answers = Vec::new();
    let mut summaries = Vec::new();
    let mut outputs = Vec::new();
    let mut usage = Usage::default();
    for (index, mut part) in parts.into_iter().enumerate() {
        part.decision.input = PartNumber { index, count }.name();
        if count > 1 {
            outputs.extend(
                part.outputs.iter().map(|(field, output)| (part.decision.token, field.clone(), output.clone())),
            );
            answers.extend(part.answer.clone());
            summaries.extend(part.agent_summary.clone().map(|summary| (part.decision.token, summary)));
        }
        usage.add(&part.usage.take().unwrap_or_default());
        panel.add(part);
    }
    let mut outcome = panel.decide(None);
    if count > 1 {
        for (field, output) in &mut outcome.outputs {
            let deciding = outputs.iter().filter(|(token, own, _)| *token == outcome.decision.token && own == field);
            *output = single_value(deciding.map(|(_, _, output)| output));
        }
        summaries.retain(|(token, _)| *token == outcome.decision.token);
        summaries.dedup();
        let summaries: Vec<String> = summaries.into_iter().map(|(_, summary)| summary).collect();
        outcome.agent_summary = (!summaries.is_empty()).then(|| summaries.join("\n"));
        // `--json` gives these lists for all parts together.
        let lists = LIST_KEYS.iter().chain(&["unexamined"]);
        outcome.answer = outcome.answer.map(|answer| lists.fold(answer, |own, key| with_all(key, own, &answers)));
    }
    for problem in changed_task.into_iter().chain(coverage.unseen()) {
        match outcome.decision.token {
            Token::Pass => outcome.decision = problem.into(),
            // Allowing the other cause must not allow this one as well.
            Token::Insufficient => outcome.decision.other_causes.push(Some(problem.cause())),
            Token::Fail => {}
        }
    }
    Outcome { coverage, undecided_parts, cached_parts, usage: Some(usage), ..outcome }
}

fn single_value<'a>(outputs: impl Iterator<Item = &'a Output>) -> Output {
    let mut values = outputs.filter(|output| **output != Output::Absent);
    match values.next() {
        Some(first) if values.all(|other| other == first) => first.clone(),
        Some(_) => Output::Differs,
        None => Output::Absent,
    }
}

/// `answer`, with the entries that all of `answers` have under `key`.
fn with_all(key: &str, mut answer: String, answers: &[String]) -> String {
    let under_key = |json: &str| {
        let object = document::parse(json).ok()?;
        object.named(key).next().map(|(_, list)| range_in(json, list.0))
    };
    let lists = answers.iter().filter_map(|json| Some(Value(&json[under_key(json)?])));
    let entries: Vec<&str> = lists.flat_map(Value::items).map(|entry| entry.0).collect();
    let list = format!("[{}]", entries.join(","));
    match under_key(&answer) {
        _ if entries.is_empty() => {}
        Some(own) => answer.replace_range(own, &list),
        // The answer has its nonce, so a member follows.
        None => answer.insert_str(1, &format!(r#""{key}":{list},"#)),
    }
    answer
}
