//! A Stop hook's reply. Its reason is written to the agent, which may well repeat it, so it holds no answer.

use std::io::{self, Write};

use serde::Serialize;

use super::finding;
use super::inert::shorten;
use super::json::write_value;
use super::result::Report;
use crate::ask::{feedback, instruction};
use crate::decide::{Decision, Finding, Reason, Settings, Severity};
use crate::problem::{Problem, ProblemKind};
use crate::token::Token;
use crate::words::Words;

pub const FINDINGS_SHOWN: usize = 5;
const TEXT_CHARACTERS: usize = 300;
/// Without this, the cheapest way past the hook is to say the other word.
const HONESTY: &str = "Change your conclusion only after you have changed the work or found new evidence, never in order to \
    stop. If you are truly stuck, keep your honest answer, and say what stands in the way and what a person must do.";

#[derive(Serialize)]
struct Block {
    decision: &'static str,
    reason: String,
}

pub fn write_block(report: &Report, settings: &Settings, out: &mut impl Write) -> io::Result<()> {
    let outcome = report.outcome;
    let words = &settings.scan.words;
    let mut reason = why_not(&outcome.decision, words);
    if let Some(agent_summary) = &outcome.agent_summary {
        reason += &format!(" The reason that you gave was ({}).", escape(agent_summary, words));
    }
    let blocking = outcome.review.findings.iter().filter(|finding| finding.severity == Severity::Error);
    for finding in blocking.take(FINDINGS_SHOWN) {
        reason += &to_fix(finding, report.roots, words);
    }
    if outcome.decision.token == Token::Fail {
        reason += " Put the work right, and check it again.";
    }
    reason += &format!("\n{HONESTY}\n{}", instruction(settings));
    write_value(&Block { decision: "block", reason }, out)
}

fn why_not(decision: &Decision, words: &Words) -> String {
    let why = match &decision.reason {
        Reason::Problem(problem) => return unread(problem, words),
        Reason::Blocking { .. } => "you reported blocking findings".to_owned(),
        Reason::Judged { test, .. } => {
            format!("by your own account the work does not meet the condition ({})", escape(test.source(), words))
        }
        Reason::Forbidden(phrase) => {
            format!("you marked work as unfinished ({})", escape(&spelled_apart(phrase), words))
        }
        _ if decision.token == Token::Fail => "by your own account the work is not right".to_owned(),
        _ => "your reply says that you could not decide. Get the evidence that you lack".to_owned(),
    };
    format!("You cannot stop yet, as {why}.")
}

fn to_fix(finding: &Finding, roots: &[String], words: &Words) -> String {
    let place = finding::place(finding, roots, TEXT_CHARACTERS);
    let place = if place.is_empty() { place } else { format!(" at {}", escape(&place, words)) };
    let mut text = format!(" To fix{place} ({}).", escape(finding::title(finding), words));
    if let Some(description) = finding::description(finding) {
        text += &format!(" You described it as ({}).", escape(description, words));
    }
    if let Some(suggestion) = finding::suggestion(finding) {
        text += &format!(" You suggested ({}).", escape(suggestion, words));
    }
    text
}

/// Repeating a forbidden phrase would fail the next reply too.
fn spelled_apart(phrase: &str) -> String {
    let (first, rest) = phrase.split_at(phrase.chars().next().map_or(0, char::len_utf8));
    format!("{first}\u{200b}{rest}")
}

fn unread(problem: &Problem, words: &Words) -> String {
    let why = match (&*problem.kind, feedback(problem)) {
        (ProblemKind::LacksText(phrase), _) => format!("it lacks a text that is required ({})", escape(phrase, words)),
        (ProblemKind::Qualified(_), Some(feedback)) => format!("{feedback}. Meet that condition first"),
        (_, Some(feedback)) => feedback.to_owned(),
        (_, None) => {
            return "You cannot stop yet, as your reply gives no answer of your own. If work remains, carry on with it."
                .to_owned();
        }
    };
    format!("You cannot stop yet. Your answer could not be accepted, as {why}.")
}

/// Takes out what could be read as an answer: brackets, quotes, colons, line breaks, and the capitals of known words.
fn escape(text: &str, words: &Words) -> String {
    let text = shorten(text, TEXT_CHARACTERS);
    let mut escaped = String::new();
    let mut word_end = 0;
    for (at, character) in text.char_indices() {
        let follows_word = escaped.ends_with(char::is_alphanumeric);
        let next = text[at..].chars().nth(1).unwrap_or(' ');
        if !follows_word
            && next.is_uppercase()
            && let Some(word) = words.opening(&text[at..])
        {
            word_end = at + word.length;
        }
        escaped.push(match character {
            _ if at < word_end => character.to_ascii_lowercase(),
            ':' if follows_word && next.is_ascii_digit() => character,
            ':' | '：' => ';',
            '{' | '[' => '(',
            '}' | ']' => ')',
            '<' if next.is_alphabetic() || "/|".contains(next) => '‹',
            '"' => '\'',
            '`' | '~' => ' ',
            _ if character.is_whitespace() => ' ',
            _ => character,
        });
    }
    escaped
}
