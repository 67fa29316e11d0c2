//! A forgiving way into a record: a missing key gives an absent node, not an error.

use std::borrow::Cow;
use std::cell::Cell;

use crate::json::{Duplicate, Object, Type, Value};

/// More than any type name or reason that is shown needs.
const LONGEST_TEXT: usize = 2048;
/// More than the models of any run.
const MOST_MEMBERS: usize = 16;

pub struct Record<'a, 'r> {
    json: &'a str,
    object: &'r Object<'r>,
    /// It came as a server-sent event.
    is_event: bool,
    /// Set when a key that was read has two different values.
    pub is_ambiguous: Cell<bool>,
}

impl<'a, 'r> Record<'a, 'r> {
    /// `json` is the text of `object`.
    pub fn new(json: &'a str, object: &'r Object<'r>, is_event: bool) -> Self {
        Self { json, object, is_event, is_ambiguous: Cell::new(false) }
    }

    pub fn root(&'r self) -> Node<'a, 'r> {
        Node { value: Some(Value(self.json)), record: self }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a, 'r> {
    pub value: Option<Value<'a>>,
    record: &'r Record<'a, 'r>,
}

impl<'a> Node<'a, '_> {
    pub fn get(self, key: &str) -> Self {
        let look_up = |object: &Object, json: &'a str| {
            object.get_in(json, key).unwrap_or_else(|Duplicate| {
                self.record.is_ambiguous.set(true);
                object.named_in(json, key).map(|(_, value)| value).next()
            })
        };
        let value = self.value.and_then(|value| {
            let is_root = value.0.len() == self.record.json.len();
            if is_root { look_up(self.record.object, value.0) } else { look_up(&Object::of(value), value.0) }
        });
        Self { value, ..self }
    }

    /// The text under `type`.
    pub fn kind(self) -> Cow<'a, str> {
        self.get("type").text()
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        self.value.into_iter().flat_map(Value::items).map(move |item| Self { value: Some(item), ..self })
    }

    /// Of an object.
    pub fn members(self) -> Vec<(String, Self)> {
        let object = self.value.map(Object::of);
        let keys = object
            .iter()
            .flat_map(Object::members)
            .take(MOST_MEMBERS)
            .map(|(key, _)| key.start(LONGEST_TEXT).into_owned());
        keys.map(|key| (key.clone(), self.get(&key))).collect()
    }

    pub fn first(self) -> Self {
        self.items().next().unwrap_or(Self { value: None, ..self })
    }

    pub fn has_key(self, key: &str) -> bool {
        self.get(key).value.is_some()
    }

    /// Neither absent nor null.
    pub fn is_set(self) -> bool {
        self.set_value().is_some()
    }

    pub fn set_value(self) -> Option<Value<'a>> {
        self.value.filter(|value| value.kind() != Type::Null)
    }

    pub fn is(self, kind: Type) -> bool {
        self.value.is_some_and(|value| value.kind() == kind)
    }

    pub fn is_true(self) -> bool {
        self.value.is_some_and(|value| value.0 == "true")
    }

    pub fn is_event(self) -> bool {
        self.record.is_event
    }

    pub fn has_text(self) -> bool {
        self.value.and_then(Value::string).is_some_and(|string| !string.is_blank())
    }

    /// The start of a string, or of another value's spelling; empty if absent or null.
    pub fn text(self) -> Cow<'a, str> {
        self.set_value().map_or(Cow::Borrowed(""), |value| value.start(LONGEST_TEXT))
    }

    pub fn count(self, key: &str) -> Option<u64> {
        self.get(key).text().parse().ok()
    }

    /// An item's own `index`, or else its position in its list.
    pub fn index_or(self, position: usize) -> usize {
        self.get("index").text().parse().unwrap_or(position)
    }

    /// The words of an error, wherever its maker puts them.
    pub fn reason(self) -> Cow<'a, str> {
        let places = [self.get("message"), self.get("data").get("message"), self.get("name"), self.get("type"), self];
        places.into_iter().find(|place| place.is_set()).map_or(Cow::Borrowed(""), Self::text)
    }

    /// Whether it is an API's reply with nothing in it. For a record that no format recognises.
    pub fn is_empty_reply(self) -> bool {
        let is_empty = |key| self.has_key(key) && !self.get(key).first().is_set();
        match &*self.get("object").text() {
            "chat.completion" | "text_completion" => true,
            "" => !self.is_event() && (is_empty("choices") || is_empty("candidates")),
            _ => false,
        }
    }

    /// The words of what every API, and Codex, writes when a request fails outright.
    pub fn error_body(self) -> Option<Cow<'a, str>> {
        let error = self.get("error");
        let is_alone = error.has_text() && self.record.object.members().nth(1).is_none();
        if is_alone || error.get("message").is(Type::String) {
            return Some(error.reason());
        }
        (self.kind() == "error" || self.get("object").text() == "error").then(|| self.reason())
    }
}
