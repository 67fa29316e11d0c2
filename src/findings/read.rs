//! Reads one entry of a list, under whichever names the agent used.

use super::model::{Action, Dropped, Unexamined};
use super::{Diagnostic, Severities, Severity};
use crate::json::{Kind, Str, Value};
use crate::text::inert::quote;
use crate::text::{Place, run_length};

/// Enough of a value to know it as a word, or to quote it.
const WORD_REACH: usize = 256;

/// In order of preference.
const MESSAGE_KEYS: [&str; 4] = ["message", "title", "issue", "description"];
const PATH_KEYS: [&str; 2] = ["path", "file"];

#[derive(Clone, Copy)]
pub enum Rating<'a> {
    Absent,
    Known(Severity),
    Unknown(Value<'a>),
}

/// Each part but the rating is looked up when it is asked for, as most entries are only counted.
pub struct Entry<'a> {
    pub rating: Rating<'a>,
    value: Value<'a>,
}

impl<'a> Entry<'a> {
    pub fn read(value: Value<'a>, severities: &Severities) -> Self {
        // Of two severities the worse counts.
        let worse = |rating, word| match (rating, severity_of(word, severities)) {
            (Rating::Known(Severity::Error), _) | (_, Some(Severity::Error)) => Rating::Known(Severity::Error),
            (_, None) => Rating::Unknown(word),
            (unknown @ Rating::Unknown(_), _) => unknown,
            _ => Rating::Known(Severity::Warning),
        };
        Self { rating: values(value, "severity").fold(Rating::Absent, worse), value }
    }

    /// `{"priority":"high"}` has no severity, but is no plain note either. An action has no say in this.
    pub fn sounds_blocking(&self, severities: &Severities) -> bool {
        let mut members = self.value.members().filter(|(key, _)| !key.is_in_any_case("action"));
        members.any(|(_, value)| severity_of(value, severities) == Some(Severity::Error))
    }

    pub fn message(&self) -> Option<Str<'a>> {
        first_text(self.value, &MESSAGE_KEYS)
    }

    pub fn quoted_message(&self) -> String {
        self.message().map_or_else(|| "no message".to_owned(), |message| quote(&message.start(WORD_REACH)))
    }

    pub fn action(&self, place: Place, dropped: &mut Dropped) -> Option<Action> {
        let word = values(self.value, "action").next()?.start(WORD_REACH);
        let action = Action::ALL.into_iter().find(|action| action.name().eq_ignore_ascii_case(word.trim()));
        if action.is_none() {
            dropped.note(|| format!("the unknown action {} in the object at {place}", quote(&word)));
        }
        action
    }

    pub fn diagnostic(&self, severity: Severity, action: Option<Action>) -> Diagnostic {
        Diagnostic {
            severity,
            category: owned_text(self.value, &["category"]),
            path: owned_text(self.value, &PATH_KEYS),
            line: values(self.value, "line").next().and_then(line_number),
            message: owned_text(self.value, &MESSAGE_KEYS).unwrap_or_default(),
            action,
        }
    }
}

fn severity_of(value: Value, severities: &Severities) -> Option<Severity> {
    severities.of(&value.start(WORD_REACH)).filter(|_| value.bytes().len() <= WORD_REACH)
}

pub fn quoted(value: Value) -> String {
    quote(&value.start(WORD_REACH))
}

/// None unless it has both an aspect and a reason.
pub fn unexamined(entry: Value) -> Option<Unexamined> {
    Some(Unexamined { aspect: owned_text(entry, &["aspect"])?, reason: owned_text(entry, &["reason"])? })
}

/// What `entry` has under `key` in any letter case, other than null.
fn values<'a>(entry: Value<'a>, key: &str) -> impl Iterator<Item = Value<'a>> {
    let is_wanted = move |(name, value): &(Str, Value)| name.is_in_any_case(key) && value.kind() != Kind::Null;
    entry.members().filter(is_wanted).map(|(_, value)| value)
}

fn first_text<'a>(entry: Value<'a>, keys: &[&str]) -> Option<Str<'a>> {
    keys.iter().flat_map(|key| values(entry, key)).filter_map(Value::string).find(|text| !text.is_blank())
}

fn owned_text(entry: Value, keys: &[&str]) -> Option<Box<str>> {
    first_text(entry, keys).map(|text| text.text().into())
}

/// A number, or the start of a string such as `"12-15"`.
fn line_number(value: Value) -> Option<u32> {
    let text = value.start(WORD_REACH);
    text[..run_length(text.as_bytes(), |byte| byte.is_ascii_digit())].parse().ok()
}
