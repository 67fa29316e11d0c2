//! A field is a top-level key or, if there is no such key, a dotted path.

use super::object::{Duplicate, Object};
use super::value::{Type, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field(String);

impl Field {
    pub fn new(name: &str) -> Self {
        Self(name.to_owned())
    }

    /// The decision field, unless the caller names another.
    pub fn verdict() -> Self {
        Self::new("verdict")
    }

    pub fn name(&self) -> &str {
        &self.0
    }

    pub fn first_key(&self) -> &str {
        self.0.split_once('.').map_or(&self.0, |(first, _)| first)
    }

    pub fn last_key(&self) -> &str {
        self.0.rsplit_once('.').map_or(&self.0, |(_, last)| last)
    }

    /// The path to the object that holds the last key, if this can be a path.
    pub fn parent(&self) -> Option<Self> {
        self.0.rsplit_once('.').map(|(parent, _)| Self::new(parent))
    }

    /// The value under exactly this name. A key on the way must not have two values.
    pub fn read<'a>(&self, object: &'a Object) -> Result<Option<Value<'a>>, Duplicate> {
        match (object.get(&self.0)?, self.0.split_once('.')) {
            (None, Some((first, rest))) => rest.split('.').try_fold(object.get(first)?, |value, step| match value {
                Some(array) if array.kind() == Type::Array => Ok(item(array, step)),
                Some(value) => Object::of(value).get_in(value.0, step),
                None => Ok(None),
            }),
            (found, _) => Ok(found),
        }
    }

    /// Every value under this name in any letter case, duplicates too, but no more than `most`.
    pub fn values<'a>(&self, object: &'a Object, most: usize) -> Vec<Value<'a>> {
        let top_level = || object.named_in(&object.json, &self.0);
        let mut values: Vec<Value> = top_level().map(|(_, value)| value).take(most).collect();
        if let Some((first, rest)) = self.0.split_once('.')
            && !top_level().any(|(key, _)| key.is(&self.0))
        {
            let start = object.named_in(&object.json, first).map(|(_, value)| value).take(most).collect();
            values.extend(rest.split('.').fold(start, |parents, step| children(parents, step, most)));
        }
        values
    }

    pub fn is_in(&self, object: &Object) -> bool {
        !self.values(object, usize::from(u8::MAX)).is_empty()
    }

    /// The object's own spelling of this name, if it has it in another letter case.
    pub fn spelled_as(&self, object: &Object) -> Option<String> {
        if let Some((key, _)) = object.named(&self.0).next() {
            return Some(key.text().into_owned());
        }
        let mut spelled = Vec::new();
        self.0.split('.').try_fold(object.value(), |value, step| {
            let found = Object::of(value).named_in(value.0, step).next();
            spelled.push(found.map_or(step.into(), |(key, _)| key.text()));
            found.map(|(_, value)| value).or_else(|| item(value, step))
        })?;
        Some(spelled.join("."))
    }
}

fn children<'a>(parents: Vec<Value<'a>>, step: &str, most: usize) -> Vec<Value<'a>> {
    let mut found = Vec::new();
    for parent in parents {
        let object = Object::of(parent);
        let members = object.named_in(parent.0, step).map(|(_, value)| value);
        found.extend(members.chain(item(parent, step)).take(most - found.len()));
    }
    found
}

fn item<'a>(array: Value<'a>, step: &str) -> Option<Value<'a>> {
    if step.starts_with('+') {
        return None;
    }
    array.items().nth(step.parse().ok()?)
}
