//! Reads one entry of a list, under whichever names the agent used.

use super::model::{Action, Dropped, Unexamined};
use super::{Diagnostic, Severities, Severity};
use crate::json::{Kind, Value};
use crate::text::inert::quote;
use crate::text::{Place, run_length};

/// Enough of a value to know it as a word, or to quote it.
const WORD_REACH: usize = 256;

/// For each role, its keys in order of preference.
const KEYS: [&str; 9] = ["message", "title", "issue", "description", "path", "file", "category", "line", "action"];
const MESSAGE: std::ops::Range<usize> = 0..4;
const PATH: std::ops::Range<usize> = 4..6;
const CATEGORY: std::ops::Range<usize> = 6..7;
const LINE: usize = 7;
const ACTION: usize = 8;

#[derive(Clone, Copy)]
pub enum Rating<'a> {
    Absent,
    Known(Severity),
    Unknown(Value<'a>),
}

pub struct Entry<'a> {
    pub rating: Rating<'a>,
    values: [Option<Value<'a>>; KEYS.len()],
}

impl<'a> Entry<'a> {
    pub fn read(entry: Value<'a>, severities: &Severities) -> Self {
        let mut read = Self { rating: Rating::Absent, values: [None; KEYS.len()] };
        for (key, value) in entry.members().filter(|(_, value)| value.kind() != Kind::Null) {
            if key.is_in_any_case("severity") {
                // Of two severities the worse counts.
                read.rating = match (read.rating, severity_of(value, severities)) {
                    (Rating::Known(Severity::Error), _) | (_, Some(Severity::Error)) => Rating::Known(Severity::Error),
                    (_, None) => Rating::Unknown(value),
                    (unknown @ Rating::Unknown(_), _) => unknown,
                    _ => Rating::Known(Severity::Warning),
                };
            } else if let Some(index) = KEYS.iter().position(|name| key.is_in_any_case(name)) {
                read.values[index].get_or_insert(value);
            }
        }
        read
    }

    pub fn has_message(&self) -> bool {
        self.first_text(MESSAGE).is_some()
    }

    pub fn quoted_message(&self) -> String {
        self.first_text(MESSAGE).map_or_else(|| "no message".to_owned(), |message| quote(&message.start(WORD_REACH)))
    }

    pub fn action(&self, place: Place, dropped: &mut Dropped) -> Option<Action> {
        let word = self.values[ACTION]?.start(WORD_REACH);
        let action = Action::ALL.into_iter().find(|action| action.name().eq_ignore_ascii_case(word.trim()));
        if action.is_none() {
            dropped.note(|| format!("the unknown action {} in the object at {place}", quote(&word)));
        }
        action
    }

    pub fn diagnostic(&self, severity: Severity, action: Option<Action>) -> Diagnostic {
        let text = |keys| self.first_text(keys).and_then(owned_text);
        let line = self.values[LINE].and_then(line_number);
        Diagnostic {
            severity,
            category: text(CATEGORY),
            path: text(PATH),
            line,
            message: text(MESSAGE).unwrap_or_default(),
            action,
        }
    }

    fn first_text(&self, keys: std::ops::Range<usize>) -> Option<Value<'a>> {
        self.values[keys].iter().flatten().copied().find(|&value| has_text(value))
    }
}

pub fn severity_of(value: Value, severities: &Severities) -> Option<Severity> {
    severities.of(&value.start(WORD_REACH)).filter(|_| value.bytes().len() <= WORD_REACH)
}

pub fn quoted(value: Value) -> String {
    quote(&value.start(WORD_REACH))
}

/// None unless it has both an aspect and a reason.
pub fn unexamined(entry: Value) -> Option<Unexamined> {
    let text = |name| {
        entry
            .members()
            .find(|(key, value)| key.is_in_any_case(name) && has_text(*value))
            .and_then(|(_, value)| owned_text(value))
    };
    Some(Unexamined { aspect: text("aspect")?, reason: text("reason")? })
}

fn has_text(value: Value) -> bool {
    value.string().is_some_and(|string| !string.is_blank())
}

fn owned_text(value: Value) -> Option<Box<str>> {
    value.string().map(|string| string.text().into())
}

/// A number, or the start of a string such as `"12-15"`.
fn line_number(value: Value) -> Option<u32> {
    let text = value.start(WORD_REACH);
    text[..run_length(text.as_bytes(), |byte| byte.is_ascii_digit())].parse().ok()
}
