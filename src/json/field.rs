//! A field is a top-level key or, if there is no such key, a dotted path.

use std::fmt;

use super::{Duplicate, Kind, Str, Value};
use crate::fallback::{Cause, Fallback};
use crate::text::inert::quote;
use crate::text::is_name_byte;

type KeyTest<'a> = fn(Str<'a>, &str) -> bool;

#[derive(Clone, Debug)]
pub struct Field {
    name: String,
    /// Found once, as every object and every colon in a text asks for it.
    last_dot: Option<usize>,
}

impl Field {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), last_dot: name.rfind('.') }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn last_key(&self) -> &str {
        &self.name[self.last_dot.map_or(0, |dot| dot + 1)..]
    }

    /// The path to the object that holds the last key, if this can be a path.
    pub fn parent(&self) -> Option<Self> {
        self.last_dot.map(|dot| Self::new(&self.name[..dot]))
    }

    pub fn is_dotted(&self) -> bool {
        self.last_dot.is_some()
    }

    /// The value under exactly this name. A key on the way that has two values is a conflict.
    pub fn read<'a>(&self, object: Value<'a>) -> Result<Option<Value<'a>>, Fallback> {
        self.look_up(object).map_err(|Duplicate| {
            Cause::Conflict.because(format!("the field {self} occurs twice, with different values"))
        })
    }

    /// Calls `visit` with every value under this name as `matches` compares keys, duplicates too.
    pub fn visit<'a>(&self, object: Value<'a>, matches: KeyTest<'a>, visit: &mut impl FnMut(Value<'a>)) {
        // A path starts with the same letter as its first key, unless that key is empty.
        if !object.may_have(&self.name) && !self.name.starts_with('.') {
            return;
        }
        let mut is_top_level = false;
        for (key, value) in object.members().filter(|(key, _)| matches(*key, &self.name)) {
            is_top_level |= key.is(&self.name);
            visit(value);
        }
        if !is_top_level && self.is_dotted() {
            visit_path(&self.name, object, matches, visit);
        }
    }

    /// Says that `object` lacks this field, and names a key that differs only in case.
    pub fn missing(&self, object: Value) -> Fallback {
        let fallback = Cause::NoField.because(format!("the object has no field {self}"));
        match self.near_miss(object) {
            Some(name) => fallback.remedy(format!("it has {}, which differs only in case", quote(&name))),
            None => fallback,
        }
    }

    /// The path to this key in one of `object`'s own objects. Only a short, plain name is offered.
    pub fn one_level_down(&self, object: Value) -> Option<Self> {
        let is_plain = |key: Str| (1..=40).contains(&key.0.len()) && key.0.iter().all(|&byte| is_name_byte(byte));
        let holds_key = |value: Value| value.members().any(|(key, _)| key.is(&self.name));
        let (key, _) = object.members().find(|(key, value)| holds_key(*value) && is_plain(*key))?;
        Some(Self::new(&format!("{}.{}", key.text(), self.name)))
    }

    fn look_up<'a>(&self, object: Value<'a>) -> Result<Option<Value<'a>>, Duplicate> {
        match object.get(&self.name)? {
            None if self.is_dotted() => self.name.split('.').try_fold(Some(object), |value, step| match value {
                Some(array) if array.kind() == Kind::Array => Ok(item(array, step)),
                Some(object) => object.get(step),
                None => Ok(None),
            }),
            found => Ok(found),
        }
    }

    fn near_miss(&self, object: Value) -> Option<String> {
        let key_like = |value, name: &str| Value::members(value).find(|(key, _)| key.is_in_any_case(name));
        if let Some((key, _)) = key_like(object, &self.name) {
            return Some(key.text().into_owned());
        }
        let mut spelled = Vec::new();
        self.name.split('.').try_fold(object, |value, step| {
            let found = key_like(value, step);
            spelled.push(found.map_or(step.into(), |(key, _)| key.text()));
            found.map(|(_, value)| value).or_else(|| item(value, step))
        })?;
        Some(spelled.join("."))
    }
}

fn visit_path<'a>(path: &str, value: Value<'a>, matches: KeyTest<'a>, visit: &mut impl FnMut(Value<'a>)) {
    let (step, rest) = path.split_once('.').map_or((path, None), |(step, rest)| (step, Some(rest)));
    let members = value.members().filter(|(key, _)| matches(*key, step)).map(|(_, value)| value);
    for child in members.chain(item(value, step)) {
        match rest {
            Some(rest) => visit_path(rest, child, matches, visit),
            None => visit(child),
        }
    }
}

fn item<'a>(array: Value<'a>, step: &str) -> Option<Value<'a>> {
    let index = step.parse().ok().filter(|_| !step.starts_with('+'))?;
    array.items().nth(index)
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&quote(&self.name))
    }
}
