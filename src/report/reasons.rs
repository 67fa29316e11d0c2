//! Each decision as a sentence, and what to do about it.

use super::audience::Audience;
use super::inert::quote;
use super::problems;
use super::result::Report;
use super::secrets::mask;
use crate::decide::{ChosenBecause, Decision, Dropped, Reason, Review};
use crate::problem::{ProblemKind, Test};
use crate::text::tail;
use crate::token::Token;

/// Enough for an error message.
const LAST_WORDS: usize = 200;
const LAST_LINES: usize = 5;

pub fn reason(decision: &Decision) -> String {
    reason_for(decision, Audience::WithReply, decision.input.as_deref())
}

/// `input` is the name to give the file that decided.
pub fn reason_for(decision: &Decision, audience: Audience, input: Option<&str>) -> String {
    let names_its_file =
        decision.problem().is_some_and(|problem| matches!(*problem.kind, ProblemKind::CannotOpen { .. }));
    let mut text = String::new();
    if let Some((passed, needed)) = decision.quorum {
        text += &format!("{passed} passed, and --quorum asks for {needed}; ");
    }
    if let Some(name) = input
        && !names_its_file
    {
        text += &format!("in {name}, ");
    }
    text + &sentence(&decision.reason, audience)
}

fn sentence(reason: &Reason, audience: Audience) -> String {
    let subject = |is_object: bool, at| {
        format!("the {}{}", if is_object { audience.object() } else { "text" }, audience.at(Some(at)))
    };
    match reason {
        Reason::Problem(problem) => problems::detail_for(problem, audience),
        Reason::FailingVote(vote) => format!("{}, and one failure fails the gate", audience.cite(vote)),
        Reason::Blocking { at, message, is_in_object } => {
            let message = message.as_deref().map_or("no message".to_owned(), quote);
            format!("{} has a blocking finding: {message}", subject(*is_in_object, *at))
        }
        Reason::Judged { test, holds, at, is_in_object } => {
            format!("{test} is {holds} for {}", subject(*is_in_object, *at))
        }
        Reason::Forbidden(phrase) => format!("the answer holds {}, which --forbid-text forbids", quote(phrase)),
        Reason::Answered(vote, rule) => format!("{}; {}", audience.cite(vote), rule_phrase(*rule)),
        Reason::Found(at, rule @ ChosenBecause::FirstArray) => {
            format!("the array at {at} is the answer: {}", rule_phrase(*rule))
        }
        Reason::Found(at, rule) => format!("{} is the answer: {}", subject(true, *at), rule_phrase(*rule)),
        Reason::NothingBlocks => "every finding has a known severity and none blocks".to_owned(),
    }
}

fn rule_phrase(rule: ChosenBecause) -> &'static str {
    match rule {
        ChosenBecause::WholeFailure => "one whole failure outweighs any pass",
        ChosenBecause::NothingVotes => {
            "nothing votes, so the first object is taken (`json` fences, then other fences, then prose)"
        }
        ChosenBecause::Unanimous => "every verdict agrees and nothing is cut off",
        ChosenBecause::PickedFirst => "--pick first takes it, whatever the others say",
        ChosenBecause::PickedLast => "--pick last takes it, whatever the others say",
        ChosenBecause::FirstArray => "it is the first (`json` fences, then other fences, then prose)",
    }
}

/// The end of what the command of `ask` printed, if it gave no answer.
pub fn last_words(decision: &Decision) -> Option<String> {
    let endings: Vec<String> = decision.last_words.iter().map(|words| ending(&mask(words))).collect();
    (!endings.is_empty()).then(|| endings.join("\n"))
}

fn ending(text: &str) -> String {
    let end = tail(text, LAST_WORDS);
    let end = end.rmatch_indices('\n').nth(LAST_LINES - 1).map_or(end, |(newline, _)| &end[newline + 1..]);
    if end.len() < text.len() { format!("…{end}") } else { end.to_owned() }
}

/// What a person could change.
pub fn advice(report: &Report) -> Option<String> {
    let decision = &report.outcome.decision;
    let advice = match &decision.reason {
        Reason::Problem(problem) => {
            return problems::remedy(problem).or_else(|| Some(problems::general_advice(problem.cause()).to_owned()));
        }
        // A nonce shows that the verdict is no quotation.
        Reason::FailingVote(_) if report.is_of_ask() => "fix what the agent reports",
        Reason::FailingVote(_) => {
            "fix what the agent reports; if that verdict is only a quote, tell the agent to quote no verdict"
        }
        Reason::Blocking { .. } => "fix the blocking findings; --advisory makes a severity stop blocking",
        Reason::Judged { holds: false, test: Test::Require(_), .. } => {
            "improve the work until it meets the requirement, or relax --require"
        }
        Reason::Judged { holds: false, .. } => "improve the work until it meets the condition, or relax --pass-if",
        Reason::Forbidden(_) => "search the answer for that text to see why the agent wrote it",
        Reason::Answered(..) if decision.token == Token::Insufficient => {
            "the agent itself could not decide; read its answer to see what it lacked"
        }
        _ => return None,
    };
    Some(advice.to_owned())
}

/// The warning about what was left out of a review.
pub fn dropped(review: &Review) -> Option<String> {
    let describe = |dropped: &Dropped| match dropped {
        Dropped::Severity(word) => format!("a finding with the unknown severity {} from the count", quote(word)),
        Dropped::Action(word, at) => format!("the unknown action {} in the object at {at}", quote(word)),
        Dropped::Unexamined(at) => format!("an unexamined entry without both aspect and reason, in the object at {at}"),
    };
    if review.counts.dropped == 0 {
        return None;
    }
    let mut parts: Vec<String> = review.dropped.iter().map(describe).collect();
    let more = review.counts.dropped - parts.len();
    if more > 0 {
        parts.push(format!("and {more} more"));
    }
    Some(format!("dropped {}", parts.join("; ")))
}
