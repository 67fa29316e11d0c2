//! A Stop hook's reply. Its reason is written to the agent, which may well repeat it, so it holds no answer.

use std::io::{self, Write};

use serde::Serialize;

use super::asking::{flaw, instruction};
use super::inert::shorten;
use super::json::write_value;
use super::names::message_of;
use super::place;
use super::result::Report;
use crate::decide::{Reason, Settings, Severity};
use crate::problem::{Kind, Problem, Test};
use crate::words::{Token, Words};

pub const FINDINGS_SHOWN: usize = 5;
const TEXT_CHARACTERS: usize = 300;
/// Without this, the cheapest way past the hook is to say the other word.
const HONESTY: &str = "Change your conclusion only after you have changed the work or found new evidence, never in order to \
    stop. If you are truly stuck, keep your honest answer, and say what stands in the way and what a person must do.";

#[derive(Serialize)]
struct Reply {
    decision: &'static str,
    reason: String,
}

pub fn write_block(report: &Report, settings: &Settings, out: &mut impl Write) -> io::Result<()> {
    let (outcome, words) = (report.outcome, &settings.rules.words);
    let defused = |text: &str| defuse(text, words);
    let mut sentences = vec![match &outcome.decision.reason {
        Reason::Problem(problem) => unread(problem, words),
        Reason::Blocking { .. } => "You cannot stop yet, as you reported blocking findings.".to_owned(),
        Reason::Judged { test, .. } => {
            format!(
                "You cannot stop yet, as by your own account the work does not meet the condition ({}).",
                defused(source(test))
            )
        }
        Reason::Forbidden(phrase) => {
            format!("You cannot stop yet, as you marked work as unfinished ({}).", defused(&spelled_apart(phrase)))
        }
        _ if outcome.decision.token == Token::Fail => {
            "You cannot stop yet, as by your own account the work is not right.".to_owned()
        }
        _ => "You cannot stop yet, as your reply says that you could not decide. Get the evidence that you lack."
            .to_owned(),
    }];
    sentences
        .extend(outcome.remark.as_deref().map(|remark| format!("The reason that you gave was ({}).", defused(remark))));
    let blocking =
        outcome.review.diagnostics.iter().filter(|finding| finding.severity == Severity::Error).take(FINDINGS_SHOWN);
    sentences.extend(blocking.map(|finding| {
        let place = place::shown(finding, report.roots, TEXT_CHARACTERS);
        format!(
            "To fix{}{} ({}).",
            if place.is_empty() { "" } else { " at " },
            defused(&place),
            defused(message_of(finding))
        )
    }));
    sentences
        .extend((outcome.decision.token == Token::Fail).then(|| "Put the work right, and check it again.".to_owned()));
    let reason = format!("{}\n{HONESTY}\n{}", sentences.join(" "), instruction(settings));
    write_value(&Reply { decision: "block", reason }, out)
}

fn source(test: &Test) -> &str {
    let (Test::Require(source) | Test::PassIf(source)) = test;
    source
}

/// Repeating a forbidden phrase would fail the next reply too.
fn spelled_apart(phrase: &str) -> String {
    let (first, rest) = phrase.split_at(phrase.chars().next().map_or(0, char::len_utf8));
    format!("{first}\u{200b}{rest}")
}

fn unread(problem: &Problem, words: &Words) -> String {
    let why = match (&*problem.kind, flaw(problem)) {
        (Kind::LacksText(phrase), _) => format!("it lacks a text that is required ({})", defuse(phrase, words)),
        (Kind::Qualified(_), Some(flaw)) => format!("{flaw}. Meet that condition first"),
        (_, Some(flaw)) => flaw.to_owned(),
        (_, None) => {
            return "You cannot stop yet, as your reply gives no answer of your own. If work remains, carry on with it."
                .to_owned();
        }
    };
    format!("You cannot stop yet. Your answer could not be accepted, as {why}.")
}

/// Takes out what could be read as an answer: brackets, quotes, colons, line breaks, and the capitals of known words.
fn defuse(text: &str, words: &Words) -> String {
    let (text, mut defused, mut word_end) = (shorten(text, TEXT_CHARACTERS), String::new(), 0);
    for (at, letter) in text.char_indices() {
        let (follows_word, next) = (defused.ends_with(char::is_alphanumeric), text[at..].chars().nth(1).unwrap_or(' '));
        if let Some(word) = words.opening(&text[at..]).filter(|_| !follows_word && next.is_uppercase()) {
            word_end = at + word.length;
        }
        defused.push(match letter {
            _ if at < word_end => letter.to_ascii_lowercase(),
            ':' if follows_word && next.is_ascii_digit() => letter,
            ':' | '：' => ';',
            '{' | '[' => '(',
            '}' | ']' => ')',
            '<' if next.is_alphabetic() || "/|".contains(next) => '‹',
            '"' => '\'',
            '`' | '~' => ' ',
            _ if letter.is_whitespace() => ' ',
            _ => letter,
        });
    }
    defused
}
