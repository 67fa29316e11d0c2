//! Walks one object for findings, in whichever shape they come: listed, nested, grouped or written as a string.

use std::cell::LazyCell;
use std::rc::Rc;

use super::entry::{self, Entry, Rating, WORD_REACH};
use super::model::{Diagnostic, Dropped, Review, Severity};
use super::severity::Severities;
use super::tally::{Reader, Tally};
use crate::decide::evidence::Evidence;
use crate::decide::outcome::Reason;
use crate::dress;
use crate::json::{Checker, Object, Str, Type, Value};
use crate::problem::{Cited, Form, Kind, sample};
use crate::scan::{LIST_KEYS, SEVERITY_KEYS, Sighting};
use crate::text::{head, is_one_of, is_space, skip_back};
use crate::words::Token;

/// Each level is read again, so the search for findings goes no deeper than this.
const DEEPEST: usize = 12;
/// What stands under these is not a finding, or no longer one.
const PASSED_OVER: [&str; 6] = ["action", "unexamined", "resolved", "fixed", "addressed", "previous"];
/// Log lines have a `level` and a message too.
const KEYS_OF_A_STRAY: [&str; 3] = ["severity", "priority", "blocking"];

pub struct Walker<'a, 'w> {
    pub evidence: &'w Evidence<'a>,
    pub severities: &'w Severities,
    pub reader: Reader,
    pub sighting: &'a Sighting<'a>,
    /// In a template or in damage, a finding can block and do nothing else.
    pub only_blocks: bool,
    pub tally: &'w mut Tally<'a>,
    pub review: &'w mut Review,
    /// How many entries it has read, if it has seen a list.
    pub entries: Option<usize>,
}

/// What the lists and keys around a finding say of it.
#[derive(Clone, Default)]
pub struct Group {
    severity: Option<Severity>,
    path: Option<Rc<str>>,
    depth: usize,
}

impl Group {
    fn deeper(&self) -> Self {
        Self { depth: self.depth + 1, ..self.clone() }
    }
}

impl Walker<'_, '_> {
    /// Reads the lists that `object` holds, at any depth.
    pub fn holder(&mut self, object: &Object, group: &Group) {
        let entries_before = self.entries;
        let path = || Entry(object).path().map(|path| path.text().into()).or(group.path.clone());
        let inner = LazyCell::new(|| Group { path: path(), ..group.deeper() });
        for (key, value) in object.members() {
            let is_container = matches!(value.kind(), Type::Object | Type::Array);
            if let Some(name) = LIST_KEYS.into_iter().find(|name| key.is_in_any_case(name)) {
                if group.depth == 0 || is_container || holds_json(value) {
                    self.list(name, value, &inner);
                }
                if object.named(name).nth(1).is_some_and(|(_, other)| other.0.as_ptr() == value.0.as_ptr())
                    && object.get(name).is_err()
                {
                    self.doubt(|| Kind::TwoLists(name));
                }
            } else if key.is_in_any_case("unexamined") {
                self.unexamined(value);
            } else if is_container && may_hold_findings(value.0) && !is_passed_over(key) {
                self.search(value, &inner);
            }
        }
        if self.entries != entries_before && self.reader == Reader::LoadFindings {
            self.stated_outcome(Entry(object), group.depth + 1);
        }
    }

    /// Looks into a value that is not a list of findings, where only lists and blocking findings count.
    fn search(&mut self, value: Value, group: &Group) {
        if group.depth > DEEPEST {
            return self.doubt(|| Kind::ListTooDeep);
        }
        value.items().filter(|item| may_hold_findings(item.0)).for_each(|item| self.search(item, &group.deeper()));
        let object = Object::of(value);
        let entry = Entry(&object);
        if matches!(entry.rating(&KEYS_OF_A_STRAY, self.severities), Rating::Known(Severity::Error))
            && entry.message().is_some()
        {
            self.add_entry(entry, Severity::Error, group);
        }
        self.holder(&object, group);
    }

    fn list(&mut self, name: &'static str, list: Value, group: &Group) {
        self.entries.get_or_insert(0);
        let object = Object::of(list);
        let is_finding = || {
            Entry(&object).message().is_some()
                || SEVERITY_KEYS.iter().any(|key| Entry(&object).values(key).any(|value| value.kind() != Type::Array))
        };
        match list.kind() {
            _ if group.depth > DEEPEST => self.doubt(|| Kind::ListTooDeep),
            Type::Null => {}
            Type::Array => list.items().for_each(|entry| self.entry(name, entry, group)),
            Type::String if holds_json(list) => self.entry(name, list, group),
            Type::Object if object.members().next().is_some() && !is_finding() => {
                object.members().for_each(|(key, value)| self.group(name, key, value, group))
            }
            kind => {
                if self.reader == Reader::LoadFindings {
                    self.doubt(|| Kind::NotAList(name, kind));
                }
                // One finding in place of a list still blocks.
                self.entry(name, list, group);
            }
        }
    }

    /// One member of an object that groups findings by severity or by file.
    fn group(&mut self, name: &'static str, key: Str, value: Value, group: &Group) {
        let word = key.start(WORD_REACH);
        let severity = self.severities.of(&word).or_else(|| self.severities.of(word.strip_suffix('s')?));
        let path = Some(word.as_ref()).filter(|word| severity.is_none() && word.contains(['.', '/'])).map(Rc::from);
        let inner =
            Group { severity: severity.or(group.severity), path: path.or(group.path.clone()), ..group.deeper() };
        let is_nothing = || is_one_of(value.start(WORD_REACH).trim(), &["", "0", "null", "false", "none", "n/a"]);
        match value.kind() {
            _ if is_passed_over(key) => {}
            Type::Array | Type::Object => self.list(name, value, &inner),
            _ if severity.is_some() && is_nothing() => {}
            Type::String => self.entry(name, value, &inner),
            _ if severity == Some(Severity::Error) => {
                self.add(Severity::Error, None, || entry::from_sentence(Severity::Error, "", None))
            }
            kind if self.reader == Reader::LoadFindings => self.doubt(|| Kind::NotAList(name, kind)),
            _ => {}
        }
    }

    fn entry(&mut self, name: &'static str, value: Value, group: &Group) {
        match value.kind() {
            Type::Array => self.list(name, value, &group.deeper()),
            Type::String if holds_json(value) => self.written_as_string(name, value.text().trim(), group),
            Type::String => self.sentence(&value.text(), group),
            _ => self.finding(&Object::of(value), group),
        }
    }

    fn written_as_string(&mut self, name: &'static str, json: &str, group: &Group) {
        match (Checker::default().check(json, 0) == Ok(json.len()), Value(json)) {
            (true, list) if list.kind() == Type::Array => self.list(name, list, &group.deeper()),
            (true, finding) if group.depth <= DEEPEST => self.entry(name, finding, &group.deeper()),
            _ => self.doubt(|| Kind::NotAList(name, Type::String)),
        }
    }

    /// `critical: Data loss`, `[P1] Data loss`, or any text in a group with a severity.
    fn sentence(&mut self, text: &str, group: &Group) {
        let start = dress::strip_start(text);
        let labelled = head(start, WORD_REACH).find([':', ']']).and_then(|end| {
            Some((
                self.severities.of(dress::strip_end(&start[..end]))?,
                start[end + 1..].trim_start_matches([' ', '*', ':']),
            ))
        });
        let grouped = group.severity.map(|severity| (severity, text));
        match labelled.into_iter().chain(grouped).min_by_key(|(severity, _)| *severity) {
            Some((severity, message)) => {
                self.add(severity, Some(message), || entry::from_sentence(severity, message, group.path.clone()))
            }
            None if self.reader == Reader::LoadFindings => self.doubt(|| Kind::NoSeverity),
            None => {}
        }
    }

    /// An entry of a list, which is a finding or holds more of them.
    pub fn finding(&mut self, object: &Object, group: &Group) {
        let (entry, entries_before) = (Entry(object), self.entries);
        let holds_list = LIST_KEYS.iter().any(|name| entry.values(name).any(|list| list.kind() == Type::Array));
        if group.depth > 0 && object.members().any(|(_, value)| value.0.starts_with(['[', '{'])) {
            self.holder(object, group);
        }
        match (entry.rating(&SEVERITY_KEYS, self.severities), group.severity) {
            (Rating::Known(Severity::Error), _) | (_, Some(Severity::Error)) => {
                self.add_entry(entry, Severity::Error, group)
            }
            (Rating::Unknown(word), _) => {
                self.doubt(|| Kind::UnknownSeverity(word.start(WORD_REACH).into()));
                if !self.only_blocks {
                    self.review.drop(|| Dropped::Severity(word.start(WORD_REACH).into()));
                }
            }
            (Rating::Known(_), _) | (_, Some(_))
                if self.reader == Reader::LoadFindings && entry.message().is_none() =>
            {
                self.doubt(|| Kind::NoMessage)
            }
            (Rating::Known(_), _) | (_, Some(_)) => self.add_entry(entry, Severity::Warning, group),
            (Rating::Absent, None) if entry.sounds_blocking(self.severities) => self.doubt(|| Kind::NoSeverity),
            (Rating::Absent, None)
                if self.reader == Reader::LoadFindings && !holds_list && self.entries == entries_before =>
            {
                self.doubt(|| Kind::NoSeverity)
            }
            (Rating::Absent, None) => {}
        }
    }

    fn add_entry(&mut self, entry: Entry, severity: Severity, group: &Group) {
        if let Some(word) = entry.action().err().filter(|_| !self.only_blocks) {
            self.review.drop(|| Dropped::Action(word, self.evidence.place(self.sighting)));
        }
        let message = entry.message().map(|message| message.start(WORD_REACH));
        self.add(severity, message.as_deref(), || entry.diagnostic(severity, group.path.clone()));
    }

    pub fn add(&mut self, severity: Severity, message: Option<&str>, diagnostic: impl FnOnce() -> Diagnostic) {
        let count = match severity {
            Severity::Error => &mut self.review.counts.blocking,
            Severity::Warning if self.only_blocks => return,
            Severity::Warning => &mut self.review.counts.advisory,
        };
        *count += 1;
        *self.entries.get_or_insert(0) += 1;
        if *count <= self.evidence.settings.keep.findings && self.review.diagnostics.len() <= self.evidence.limit() {
            self.review.diagnostics.push(diagnostic());
        }
        if severity == Severity::Error && self.tally.blocking.is_none() {
            let (at, is_in_object) = (self.evidence.place(self.sighting), self.sighting.object().is_some());
            self.tally.blocking = Some(Reason::Blocking { at, message: message.map(sample), is_in_object });
        }
    }

    pub fn doubt(&mut self, kind: impl FnOnce() -> Kind) {
        if !self.only_blocks && self.tally.doubt.is_none() {
            self.tally.doubt = Some(kind().at(self.evidence.place(self.sighting)));
        }
    }

    /// What an object says of itself beside its findings. At the top level its `verdict` is a vote.
    pub fn stated_outcome(&mut self, entry: Entry, depth: usize) {
        let error = entry.values("error").map(|error| {
            Entry(&Object::of(error)).message().or(error.string()).map(|text| text.start(WORD_REACH).into_owned())
        });
        if let Some(error) = error.flatten().find(|error| !error.trim().is_empty()) {
            self.doubt(|| Kind::AgentError(error));
        }
        let words = &self.evidence.settings.rules.words;
        let verdicts =
            entry.values("verdict").filter(|_| depth > 1).map(|word| (word, words.leaning(&word.start(WORD_REACH))));
        let is_incorrect = |word: &Value| word.start(WORD_REACH).eq_ignore_ascii_case("patch is incorrect");
        for (word, token) in verdicts
            .chain(entry.values("overall_correctness").filter(is_incorrect).map(|word| (word, Some(Token::Fail))))
        {
            let (evidence, sighting) = (self.evidence, self.sighting);
            let cite = || Cited {
                form: Form::Object,
                word: Some(word.start(WORD_REACH).into()),
                at: Some(evidence.place(sighting)),
            };
            match token {
                Some(Token::Pass) => {}
                Some(Token::Fail) => _ = self.tally.stated_failure.get_or_insert_with(|| Reason::FailingVote(cite())),
                _ => self.doubt(|| Kind::Objection(cite())),
            }
        }
    }

    fn unexamined(&mut self, list: Value) {
        let lone = Some(list).filter(|list| !matches!(list.kind(), Type::Array | Type::Null));
        for entry in list.items().chain(lone).filter(|_| !self.only_blocks) {
            let Some(unexamined) = Entry(&Object::of(entry)).unexamined() else {
                self.review.drop(|| Dropped::Unexamined(self.evidence.place(self.sighting)));
                continue;
            };
            self.review.counts.unexamined += 1;
            if self.review.counts.unexamined <= self.evidence.settings.keep.findings.min(self.evidence.limit()) {
                self.review.unexamined.push(unexamined);
            }
        }
    }
}

fn is_passed_over(key: Str) -> bool {
    key.start(WORD_REACH).split(['_', '-']).next().is_some_and(|word| is_one_of(word, &PASSED_OVER))
}

/// Whether it is a string that opens as JSON with objects or strings in it would.
fn holds_json(value: Value) -> bool {
    let start: String =
        value.string().map(|string| string.start(WORD_REACH).split_whitespace().collect()).unwrap_or_default();
    ["[{", "[\"", "{\"", "[]"].iter().any(|opener| start.starts_with(opener))
}

/// Whether checked JSON has a key that names a list or a severity, at any depth. It is much quicker than a walk.
fn may_hold_findings(json: &str) -> bool {
    memchr::memchr_iter(b':', json.as_bytes()).any(|colon| {
        let Some(before) = json.as_bytes()[..skip_back(json, colon, is_space)].strip_suffix(b"\"") else {
            return false;
        };
        let ends_with = |key: &&str| {
            before
                .len()
                .checked_sub(key.len())
                .is_some_and(|start| before[start..].eq_ignore_ascii_case(key.as_bytes()))
        };
        LIST_KEYS.iter().chain(&KEYS_OF_A_STRAY).any(ends_with)
    })
}
