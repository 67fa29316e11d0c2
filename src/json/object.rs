//! A checked object, parsed one level deep.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::check::Checker;
use super::key::{Key, shape};
use super::string::{self, Str};
use super::value::{Type, Value};
use crate::text::{is_space, skip, skip_back};

/// A key occurs twice in its object, with different values.
pub struct Duplicate;

#[derive(Clone)]
pub struct Object<'a> {
    /// Owned if it was repaired.
    pub json: Cow<'a, str>,
    /// Inline for the smallest objects, of which a text can hold the most.
    keys: SmallVec<[Key; 2]>,
}

impl<'a> Object<'a> {
    /// `json` is what `checker` checked last.
    pub fn checked(json: Cow<'a, str>, checker: &mut Checker) -> Self {
        // A short list is copied, so the checker can reuse its memory. A long one is moved, so it is not held twice.
        let keys = if checker.keys.len() > 64 {
            SmallVec::from_vec(std::mem::take(&mut checker.keys))
        } else {
            SmallVec::from_slice(&checker.keys)
        };
        Self { json, keys }
    }

    /// It has no members unless `value` is an object.
    pub fn of(value: Value<'a>) -> Self {
        let mut checker = Checker::default();
        if value.kind() != Type::Object || checker.check(value.0, 0).is_err() {
            checker.keys.clear();
        }
        Self::checked(value.0.into(), &mut checker)
    }

    pub fn value(&self) -> Value<'_> {
        Value(&self.json)
    }

    pub fn members(&self) -> impl Iterator<Item = (Str<'_>, Value<'_>)> {
        (0..self.keys.len()).map(|index| self.member(&self.json, index))
    }

    /// The members whose key is `name` in any letter case.
    pub fn named<'s>(&'s self, name: &'s str) -> impl Iterator<Item = (Str<'s>, Value<'s>)> {
        self.named_in(&self.json, name)
    }

    /// The value under exactly this key.
    pub fn get(&self, key: &str) -> Result<Option<Value<'_>>, Duplicate> {
        self.get_in(&self.json, key)
    }

    /// `named` for results that outlive this object: `json` is the text that it borrows.
    pub fn named_in<'t>(&self, json: &'t str, name: &str) -> impl Iterator<Item = (Str<'t>, Value<'t>)> {
        let shape = shape(name.as_bytes());
        let likely = self.keys.iter().enumerate().filter(move |(_, key)| key.may_have(shape));
        likely.map(|(index, _)| self.member(json, index)).filter(|(key, _)| key.is_in_any_case(name))
    }

    pub fn get_in<'t>(&self, json: &'t str, key: &str) -> Result<Option<Value<'t>>, Duplicate> {
        let mut found: Option<Value> = None;
        for (_, value) in self.named_in(json, key).filter(|(name, _)| name.is(key)) {
            // Comparing neighbours, not each with the first, keeps this linear.
            if found.replace(value).is_some_and(|earlier| !earlier.equals(value)) {
                return Err(Duplicate);
            }
        }
        Ok(found)
    }

    fn member<'t>(&self, json: &'t str, index: usize) -> (Str<'t>, Value<'t>) {
        let start = self.keys[index].start();
        let key_end = string::end(json.as_bytes(), start, b'"').expect("a checked key");
        let next = self.keys.get(index + 1).map_or(json.len(), |key| key.start()) - 1;
        let value_start = skip(json, key_end, |byte| is_space(byte) || byte == b':');
        let value_end = skip_back(json, next, |byte| is_space(byte) || byte == b',');
        (Str(&json[start..key_end - 1]), Value(&json[value_start..value_end]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shapes_of_keys_hide_no_member() {
        let names = ["", "a", "A", "_", "é", "verdict", "VERDICT", "vxxxxxx", "verdict_and_more"];
        let keys = names.into_iter().chain(["\\u0076erdict", "ver\\u0044ict", "\\u00e9"]);
        let json = format!("{{{}}}", keys.map(|key| format!("\"{key}\":0")).collect::<Vec<_>>().join(","));
        let object = Object::of(Value(&json));
        for name in names {
            let plain = object.members().filter(|(key, _)| key.text().eq_ignore_ascii_case(name));
            assert_eq!(object.named(name).count(), plain.count(), "{name}");
        }
    }
}
