//! Reads one finding, under whichever names the agent used.

use std::sync::Arc;

use super::model::{Action, Details, Finding, LineNumber, Severity, Unexamined};
use super::severity::{Severities, WORD_REACH};
use crate::decide::settings::SHOWN_BYTES;
use crate::decoration;
use crate::json::{Object, Str, Type, Value};
use crate::lexicon::{
    CLOSED, CLOSING_FLAGS, CLOSING_STATUSES, DESCRIPTION_KEYS, LESSER_MESSAGE_KEYS, LIST_KEYS, MESSAGE_KEYS,
    SEVERITY_KEYS, SUGGESTION_KEYS, TRUE,
};
use crate::sentence::says_nothing;
use crate::text::{head, is_one_of, skip};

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
const OTHER_LINES: [&str; 5] = ["start_line", "startLine", "line_start", "line_number", "lineNumber"];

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
    /// Of two severities, the worse counts. An unknown `priority` or `level` beside a known `severity` is ignored, as
    /// it is likely about something else.
    pub fn rating(self, keys: &[&'a str], severities: &Severities) -> Rating<'a> {
        let mut rating = Rating::Absent;
        for (key, word) in keys.iter().flat_map(|key| self.values(key).map(move |word| (*key, word))) {
            let known = severities
                .under(key, &word.start(WORD_REACH))
                .filter(|severity| *severity == Severity::Error || word.0.len() <= WORD_REACH);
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

    /// `{"impact": "high"}` has no severity, but may block. `"confidence": "high"` and the `action` do not count.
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
        self.text_under(MESSAGE_KEYS).or_else(|| self.text_under(LESSER_MESSAGE_KEYS))
    }

    pub fn has_any(self, keys: &[&'a str]) -> bool {
        keys.iter().any(|key| self.values(key).next().is_some())
    }

    /// Only a plain value counts. In `{"level": [...]}`, `level` is more likely the name of a file with findings.
    pub fn has_severity(self) -> bool {
        SEVERITY_KEYS.iter().flat_map(|key| self.values(key)).any(|value| !value.is_container())
    }

    /// Whether it has a message, and no text but the likes of `None found` or `...`.
    pub fn says_only(self, is_filler: impl Fn(&str) -> bool) -> bool {
        let is_empty = |value: Value| match value.string() {
            Some(text) => text.is_blank() || is_filler(&text.start(WORD_REACH)),
            None => !value.is_container(),
        };
        self.message().is_some() && self.0.members().all(|(_, value)| is_empty(value))
    }

    /// What the entry says of itself: closed, open, or None if it leaves that to its list. Of two answers, open wins.
    ///
    /// Only the listed words close it, so `"status": "regressed"` is open even under `previous_findings`.
    pub fn is_closed(self) -> Option<bool> {
        let statuses = self.values("status").filter(|status| !status.is_unfilled()).filter_map(|status| {
            match decoration::strip(&status.start(WORD_REACH)) {
                "" => None,
                word if is_one_of(word, CLOSING_STATUSES) => Some(true),
                word if is_one_of(word, CLOSED) => None,
                _ => Some(false),
            }
        });
        let flags = CLOSING_FLAGS.iter().flat_map(|key| self.flags(key));
        statuses.chain(flags).min()
    }

    /// `"fixed": false` opens it, as does any other value but a plain yes. Only `"resolved": true` closes it.
    fn flags(self, key: &'a str) -> impl Iterator<Item = bool> {
        let values = self.values(key).filter(|value| !value.is_container() && !value.is_unfilled());
        values.filter_map(move |value| match value.0 {
            "true" if key == "resolved" => Some(true),
            _ if is_one_of(value.start(WORD_REACH).trim(), TRUE) => None,
            _ => Some(false),
        })
    }

    /// The name under which it has two different lists.
    pub fn duplicate_list(self) -> Option<&'static str> {
        LIST_KEYS.iter().copied().find(|name| self.0.get(name).is_err())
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

    /// Each text is cut to `bytes`.
    pub fn finding(self, severity: Severity, group_path: Option<Arc<str>>, bytes: usize) -> Finding {
        Finding {
            severity,
            category: self.text_under(&["category"]).map(|category| category.start(bytes).into()),
            path: self.path().filter(|path| !path.is_unfilled()).map(|path| path.start(bytes).into()).or(group_path),
            line: self.line(),
            message: self.message().map(|message| message.start(bytes).into()).unwrap_or_default(),
            action: self.action().unwrap_or_default(),
            is_outside_change: false,
            is_file_in_change: false,
            position: 0,
            details: None,
        }
    }

    /// The word that gives it `severity`, as the agent wrote it.
    pub fn severity_word(self, severity: Severity, severities: &Severities) -> Option<Box<str>> {
        let mut words = ["severity", "priority", "level"]
            .into_iter()
            .flat_map(|key| self.values(key).map(move |word| (key, word.start(WORD_REACH))));
        let (key, word) = words.find(|(key, word)| severities.under(key, word) == Some(severity))?;
        Some(if key == "priority" && word.len() == 1 { format!("P{word}").into() } else { word.trim().into() })
    }

    pub fn details(self, severity: Option<Box<str>>) -> Details {
        let title = self.filled_texts(&["title"]).next().or_else(|| self.message());
        let kept = |text: Str| Box::<str>::from(text.start(SHOWN_BYTES));
        let others = self.filled_texts(DESCRIPTION_KEYS).filter(|text| title.is_none_or(|title| title.0 != text.0));
        let mut paragraphs: Vec<Box<str>> = others.take(2).map(kept).collect();
        paragraphs.dedup();
        Details {
            reviewer: 0,
            severity,
            title: title.map(kept),
            description: (!paragraphs.is_empty()).then(|| paragraphs.join("\n").into()),
            suggestion: self.filled_texts(SUGGESTION_KEYS).next().map(kept),
        }
    }

    fn filled_texts(self, keys: &[&'a str]) -> impl Iterator<Item = Str<'a>> {
        let texts = keys.iter().flat_map(move |key| self.values(key)).filter_map(Value::string);
        texts.filter(|text| !text.is_blank() && !text.is_unfilled() && !says_nothing(&text.start(WORD_REACH)))
    }

    fn line(self) -> LineNumber {
        if let Some(line) = self.line_under(&LINES) {
            return LineNumber::Canonical(line);
        }
        self.line_under(&OTHER_LINES).map_or(LineNumber::Unknown, LineNumber::Other)
    }

    fn line_under(self, paths: &[&'a str]) -> Option<u32> {
        let line = paths.iter().find_map(|path| self.at(path))?;
        line_number(&line.start(WORD_REACH))
    }

    /// None unless it has both an aspect and a reason.
    pub fn unexamined(self, bytes: usize) -> Option<Unexamined> {
        let text = |key| self.text_under(&[key]).map(|text| text.start(bytes).into());
        Some(Unexamined { aspect: text("aspect")?, reason: text("reason")? })
    }

    fn text_under(self, keys: &[&'a str]) -> Option<Str<'a>> {
        first_text(keys.iter().flat_map(|key| self.values(key)))
    }

    /// What it has under `key` in any letter case, other than null.
    pub fn values(self, key: &'a str) -> impl Iterator<Item = Value<'a>> {
        self.0.named(key).map(|(_, value)| value).filter(|value| value.kind() != Type::Null)
    }

    /// The value under a key, or else at the end of a dotted path.
    fn at(self, path: &'a str) -> Option<Value<'a>> {
        if let Some(value) = self.values(path).next() {
            return Some(value);
        }
        let (first, steps) = path.split_once('.')?;
        let mut value = self.values(first).next()?;
        for step in steps.split('.') {
            value = Object::of(value).named_in(value.0, step).map(|(_, inner)| inner).next()?;
        }
        (value.kind() != Type::Null).then_some(value)
    }
}

fn first_text<'a>(values: impl Iterator<Item = Value<'a>>) -> Option<Str<'a>> {
    values.filter_map(Value::string).find(|text| !text.is_blank())
}

/// A number, or the start of a string such as `"12-15"`.
pub fn line_number(text: &str) -> Option<u32> {
    text[..skip(text, 0, |byte| byte.is_ascii_digit())].parse().ok()
}

/// `src/db.rs:7`, but not `12:30` or `Note:7`.
fn path_and_line(word: &str) -> Option<(&str, u32)> {
    let (path, line) = word.split_once(':')?;
    if !path.contains(['.', '/']) || !path.contains(char::is_alphabetic) {
        return None;
    }
    Some((path, line_number(line)?))
}

/// A finding that is only a sentence. Its place is the last `path:12` in it.
pub fn from_sentence(severity: Severity, message: &str, group_path: Option<Arc<str>>, bytes: usize) -> Finding {
    let words = message.split(|character: char| character.is_whitespace() || "`()[]*,".contains(character));
    let (path, line) = words.rev().find_map(path_and_line).unzip();
    Finding {
        severity,
        category: None,
        path: path.map(|path| head(path, bytes).into()).or(group_path),
        line: line.map_or(LineNumber::Unknown, LineNumber::Canonical),
        message: head(message, bytes).into(),
        action: None,
        is_outside_change: false,
        is_file_in_change: false,
        position: 0,
        details: None,
    }
}
