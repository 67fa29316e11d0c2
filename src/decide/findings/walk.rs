//! Walks one object for findings, in whichever shape they come: listed, nested, grouped or written as a string.
//!
//! It only says what it finds and where. What that means for a command is for `policy` to say.

use std::sync::Arc;

use super::entry::Entry;
use super::keys::{KeyKind, kind_of};
use super::model::Severity;
use super::severity::{Severities, WORD_REACH};
use crate::decoration;
use crate::json::{Checker, Object, Str, Type, Value};
use crate::lexicon::{FALSE, SEVERITY_KEYS, TRUE};
use crate::problem::ProblemKind;
use crate::sentence::says_nothing;
use crate::text::is_one_of;

/// Each level is read again, so the search for findings goes no deeper than this.
const DEEPEST: usize = 12;
/// A path is repeated in a report for each finding that inherits it, and a longer one names no real file.
const LONGEST_INHERITED_PATH: usize = 1024;

pub enum WalkEvent<'a> {
    /// A list of findings opens.
    List,
    /// Any object, after all that it holds.
    Object {
        entry: Entry<'a>,
        holds_list: bool,
    },
    /// An entry that is a string. It is empty for a count such as `"critical": 2`.
    Sentence(&'a str),
    Unexamined(Value<'a>),
    /// `"findings"` holds something that is no list. Any finding in it is still reported.
    NotAList(&'static str, Type),
    /// Something that may hide a finding.
    Unreadable(ProblemKind),
}

/// What the lists and keys around a value say of it.
#[derive(Clone, Default)]
pub struct Context {
    /// The name of the list of findings that it is an entry of.
    pub list: Option<&'static str>,
    pub severity: Option<Severity>,
    /// The name of the group that gives it a severity.
    pub severity_word: Option<Arc<str>>,
    pub path: Option<Arc<str>>,
    pub is_closed: bool,
    pub depth: usize,
}

impl Context {
    fn deeper(&self) -> Self {
        Self { depth: self.depth + 1, ..self.clone() }
    }
}

pub struct Walker<'w> {
    pub severities: &'w Severities,
    /// Findings are handed over one at a time, as an object can hold millions.
    pub visit: &'w mut dyn FnMut(WalkEvent, &Context),
}

impl Walker<'_> {
    /// Says whether `object` holds a list of findings, at any depth.
    pub fn object(&mut self, object: &Object, context: &Context) -> bool {
        let entry = Entry(object);
        let mut holds_list = false;
        let mut inside = None;
        for (key, value) in object.members() {
            let kind = self.kind_in(entry, &key.start(WORD_REACH), value);
            // A finding's `action` says who fixes it, so nothing under that key can block.
            let is_action = key.is_in_any_case("action") && (context.list.is_some() || entry.has_severity());
            let may_hold_object = || value.is_container() && value.0.contains('{');
            if (kind == KeyKind::Other && !may_hold_object()) || is_action {
                continue;
            }
            let inside = inside.get_or_insert_with(|| {
                let path = entry.path().filter(|path| path.0.len() <= LONGEST_INHERITED_PATH);
                let path = path.map(|path| path.text().into()).or(context.path.clone());
                Context { list: None, path, ..context.deeper() }
            });
            holds_list |= self.member(kind, value, inside);
        }
        if holds_list && let Some(name) = entry.duplicate_list() {
            (self.visit)(WalkEvent::Unreadable(ProblemKind::TwoLists(name)), context);
        }
        (self.visit)(WalkEvent::Object { entry, holds_list }, context);
        holds_list
    }

    /// A key that is a severity names a list only beside a verdict. Elsewhere, `"blocking": true` rates one finding or
    /// sets up a socket, and `"high": [3, 5]` is data.
    fn kind_in(&self, entry: Entry, key: &str, value: Value) -> KeyKind {
        let is_beside_verdict = || entry.has_any(&["verdict"]);
        let is_array = value.kind() == Type::Array;
        match kind_of(key, self.severities) {
            KeyKind::BlockingList if is_one_of(key, &["blocking", "blocker"]) && !is_array => {
                // With a message, the object is a finding already.
                let is_finding = is_one_of(value.start(WORD_REACH).trim(), TRUE) && entry.message().is_some();
                if is_beside_verdict() && !is_finding { KeyKind::BlockingList } else { KeyKind::Other }
            }
            KeyKind::Other if is_array && is_beside_verdict() && self.severities.of(key) == Some(Severity::Error) => {
                KeyKind::BlockingList
            }
            kind => kind,
        }
    }

    fn member(&mut self, kind: KeyKind, value: Value, context: &Context) -> bool {
        let is_list = value.is_container() || holds_json(value);
        match kind {
            // Deeper down, `"issues": 3` is more likely a count than a broken list.
            KeyKind::List(name) if is_list || context.depth == 1 => {
                (self.visit)(WalkEvent::List, context);
                self.list(value, &Context { list: Some(name), ..context.clone() });
                return !context.is_closed;
            }
            KeyKind::ClosedList if is_list => {
                self.list(value, &Context { list: Some("findings"), is_closed: true, ..context.clone() })
            }
            KeyKind::BlockingList => {
                self.group(Some(Severity::Error), value, &Context { list: Some("blockers"), ..context.clone() })
            }
            KeyKind::Unexamined => (self.visit)(WalkEvent::Unexamined(value), context),
            KeyKind::Other => return self.search(value, context),
            KeyKind::List(_) | KeyKind::ClosedList => {}
        }
        false
    }

    /// Looks into a value that is not a list of findings.
    fn search(&mut self, value: Value, context: &Context) -> bool {
        if context.depth > DEEPEST {
            let may_matter = |key: Str| {
                let key = key.start(WORD_REACH);
                kind_of(&key, self.severities) != KeyKind::Other || is_one_of(&key, SEVERITY_KEYS)
            };
            if value.keys_at_any_depth().any(may_matter) {
                (self.visit)(WalkEvent::Unreadable(ProblemKind::ListTooDeep), context);
            }
            return false;
        }
        if value.kind() == Type::Object {
            return self.object(&Object::of(value), context);
        }
        let mut holds_list = false;
        let deeper = context.deeper();
        for item in value.items().filter(|item| item.is_container()) {
            holds_list |= self.search(item, &deeper);
        }
        holds_list
    }

    fn list(&mut self, list: Value, context: &Context) {
        let not_a_list = WalkEvent::NotAList(context.list.unwrap_or_default(), list.kind());
        match list.kind() {
            _ if context.depth > DEEPEST => (self.visit)(WalkEvent::Unreadable(ProblemKind::ListTooDeep), context),
            Type::Null => {}
            Type::Array => list.items().for_each(|entry| self.entry(entry, context)),
            Type::String if holds_json(list) => self.entry(list, context),
            Type::Object => self.groups(&Object::of(list), context),
            _ => {
                (self.visit)(not_a_list, context);
                self.entry(list, context);
            }
        }
    }

    /// An object in place of a list groups findings by severity or by file, unless it is one finding.
    fn groups(&mut self, object: &Object, context: &Context) {
        let entry = Entry(object);
        let is_titled = entry.message().is_some();
        if is_titled || entry.has_severity() || object.members().next().is_none() {
            (self.visit)(WalkEvent::NotAList(context.list.unwrap_or_default(), Type::Object), context);
        }
        if entry.has_severity() {
            self.object(object, context);
            return;
        }
        for (key, value) in object.members() {
            let key = key.start(WORD_REACH);
            // `"critical": false` says that there are none. Naming `done` with `--fail-on` must not make it say so too.
            let severities = if value.0 == "false" { &Severities::default() } else { self.severities };
            let severity = severities.of(decoration::strip(&key)).or_else(|| severities.of(key.strip_suffix('s')?));
            let mut inside = context.deeper();
            if severity.is_some() {
                inside.severity_word = Some(key.as_ref().into());
            } else if key.contains(['.', '/']) {
                inside.path = Some(key.as_ref().into());
            }
            match kind_of(&key, self.severities) {
                KeyKind::Other | KeyKind::List(_) if is_titled && severity.is_none() && !value.is_container() => {}
                KeyKind::Other | KeyKind::List(_) => self.group(severity, value, &inside),
                kind => _ = self.member(kind, value, &inside),
            }
        }
        if is_titled {
            (self.visit)(WalkEvent::Object { entry, holds_list: false }, context);
        }
    }

    /// The value of one group, whose own name gives `severity`.
    fn group(&mut self, severity: Option<Severity>, value: Value, context: &Context) {
        let context = &Context { severity: severity.into_iter().chain(context.severity).min(), ..context.clone() };
        match value.kind() {
            Type::Array | Type::Object => self.list(value, context),
            _ if is_one_of(value.0, &["null", "0", "\"\""]) => {}
            Type::String if is_one_of(value.start(WORD_REACH).trim(), FALSE) => {}
            Type::String => self.entry(value, context),
            Type::Boolean if value.0 == "false" && severity.is_some() => {}
            _ if severity == Some(Severity::Error) => (self.visit)(WalkEvent::Sentence(""), context),
            kind => (self.visit)(WalkEvent::NotAList(context.list.unwrap_or_default(), kind), context),
        }
    }

    fn entry(&mut self, value: Value, context: &Context) {
        match value.kind() {
            Type::Array => self.list(value, &context.deeper()),
            Type::String if holds_json(value) => self.written_as_string(value.text().trim(), context),
            Type::String if self.is_no_finding(value) => {}
            Type::String => (self.visit)(WalkEvent::Sentence(&value.text()), context),
            _ => _ = self.object(&Object::of(value), context),
        }
    }

    /// `"None found"` or `"High: none"`.
    fn is_no_finding(&self, string: Value) -> bool {
        let text = string.start(WORD_REACH);
        let says_none = says_nothing(&text) || self.severities.label(&text).is_some_and(|label| label.is_none);
        says_none && string.0.len() <= WORD_REACH
    }

    fn written_as_string(&mut self, json: &str, context: &Context) {
        if Checker::default().check(json, 0) == Ok(json.len()) && context.depth <= DEEPEST {
            self.entry(Value(json), &context.deeper());
        } else {
            (self.visit)(
                WalkEvent::Unreadable(ProblemKind::NotAList(context.list.unwrap_or_default(), Type::String)),
                context,
            );
        }
    }
}

/// Whether it is a string that opens as JSON with objects or strings in it would.
fn holds_json(value: Value) -> bool {
    let Some(string) = value.string() else { return false };
    let start: String =
        string.start(WORD_REACH).chars().filter(|character| !character.is_whitespace()).take(2).collect();
    ["[{", "[\"", "{\"", "[]"].contains(&&*start)
}
