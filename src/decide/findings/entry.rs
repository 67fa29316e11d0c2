//! Reads one finding, under whichever names the agent used.

use std::rc::Rc;

use super::model::{Action, Diagnostic, Severity, Unexamined};
use super::severity::Severities;
use crate::json::{Field, Object, Str, Type, Value};
use crate::scan::{MESSAGE_KEYS, SEVERITY_KEYS};
use crate::text::skip;

/// Enough of a value to know it as a word, or to quote it.
pub const WORD_REACH: usize = 256;

/// In order of preference. The longer ones are Code Climate's and Codex's.
const PATHS: [&str; 6] =
    ["path", "file", "location.path", "location.file", "code_location.absolute_file_path", "location"];
const LINES: [&str; 6] = [
    "line",
    "location.line",
    "location.lines.begin",
    "location.positions.begin.line",
    "location.start_line",
    "code_location.line_range.start",
];

#[derive(Clone, Copy)]
pub enum Rating<'a> {
    Absent,
    Known(Severity),
    Unknown(Value<'a>),
}

/// Each part is looked up when it is asked for, as most entries are only counted.
#[derive(Clone, Copy)]
pub struct Entry<'a>(pub &'a Object<'a>);

impl<'a> Entry<'a> {
    /// Of two severities the worse counts. Beside a known `severity`, an unknown `priority` or `level` is something else.
    pub fn rating(self, keys: &[&'a str], severities: &Severities) -> Rating<'a> {
        let mut rating = Rating::Absent;
        for (key, word) in keys.iter().flat_map(|key| self.values(key).map(move |word| (*key, word))) {
            let known = severities.under(key, &word.start(WORD_REACH)).filter(|_| word.0.len() <= WORD_REACH);
            rating = match (rating, known) {
                (Rating::Known(Severity::Error), _) | (_, Some(Severity::Error)) => Rating::Known(Severity::Error),
                (Rating::Known(_), None) if key != SEVERITY_KEYS[0] => rating,
                (Rating::Absent | Rating::Known(_), None) => Rating::Unknown(word),
                (Rating::Unknown(_), _) => rating,
                (_, Some(severity)) => Rating::Known(severity),
            };
        }
        rating
    }

    /// `{"impact":"high"}` has no severity, but is no plain note either. An action or a confidence has no say in this.
    pub fn sounds_blocking(self, severities: &Severities) -> bool {
        let has_say = |key: Str| {
            !key.is_in_any_case("action") && !key.start(WORD_REACH).to_ascii_lowercase().contains("confidence")
        };
        let blocks = |value: Value| {
            value.0.len() <= WORD_REACH && severities.of(&value.start(WORD_REACH)) == Some(Severity::Error)
        };
        self.0.members().any(|(key, value)| blocks(value) && has_say(key))
    }

    pub fn message(self) -> Option<Str<'a>> {
        first_text(MESSAGE_KEYS.iter().flat_map(|key| self.values(key)))
    }

    pub fn path(self) -> Option<Str<'a>> {
        first_text(PATHS.iter().filter_map(|path| self.at(path)))
    }

    /// The error is a word that is no known action.
    pub fn action(self) -> Result<Option<Action>, String> {
        let word = self.values("action").next().map(|word| word.start(WORD_REACH)).unwrap_or_default();
        let action = Action::ALL.into_iter().find(|action| action.name().eq_ignore_ascii_case(word.trim()));
        if action.is_some() || word.trim().is_empty() { Ok(action) } else { Err(word.into_owned()) }
    }

    pub fn diagnostic(self, severity: Severity, group_path: Option<Rc<str>>) -> Diagnostic {
        Diagnostic {
            severity,
            category: first_text(self.values("category")).map(|category| category.text().into()),
            path: self.path().map(|path| path.text().into()).or(group_path),
            line: LINES.iter().find_map(|path| self.at(path)).and_then(|line| line_number(&line.start(WORD_REACH))),
            message: self.message().map(|message| message.text().into()).unwrap_or_default(),
            action: self.action().unwrap_or_default(),
            position: 0,
        }
    }

    /// None unless it has both an aspect and a reason.
    pub fn unexamined(self) -> Option<Unexamined> {
        let text = |key| first_text(self.values(key)).map(|text| text.text().into());
        Some(Unexamined { aspect: text("aspect")?, reason: text("reason")? })
    }

    /// What it has under `key` in any letter case, other than null.
    pub fn values(self, key: &'a str) -> impl Iterator<Item = Value<'a>> {
        self.0.named(key).map(|(_, value)| value).filter(|value| value.kind() != Type::Null)
    }

    fn at(self, path: &str) -> Option<Value<'a>> {
        Field::new(path).values(self.0, 4).into_iter().find(|value| value.kind() != Type::Null)
    }
}

fn first_text<'a>(values: impl Iterator<Item = Value<'a>>) -> Option<Str<'a>> {
    values.filter_map(Value::string).find(|text| !text.is_blank())
}

/// A number, or the start of a string such as `"12-15"`.
pub fn line_number(text: &str) -> Option<u32> {
    text[..skip(text, 0, |byte| byte.is_ascii_digit())].parse().ok()
}

/// A finding that is only a sentence. Its place is the last `path:12` in it.
pub fn from_sentence(severity: Severity, message: &str, group_path: Option<Rc<str>>) -> Diagnostic {
    let place =
        message.split(|letter: char| letter.is_whitespace() || "`()[]*,".contains(letter)).rev().find_map(|word| {
            let (path, line) = word.split_once(':')?;
            Some((path, line_number(line)?)).filter(|_| path.contains(['.', '/']) && path.contains(char::is_alphabetic))
        });
    let (path, line) = place.unzip();
    Diagnostic {
        severity,
        category: None,
        path: path.map(Rc::from).or(group_path),
        line,
        message: message.into(),
        action: None,
        position: 0,
    }
}
