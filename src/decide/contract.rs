//! What a verdict file must hold, for `load-verdict`.

use crate::condition::look_up;
use crate::json::{Duplicate, Field, Object, Type, Value};
use crate::problem::{Kind, Problem, sample};
use crate::words::{Vocabulary, Words};

const VERDICT: &str = "verdict";

pub struct Contract {
    pub required: Vec<Field>,
    /// Without a list, the verdict must be a known word.
    pub allowed: Vec<String>,
    pub booleans: Vec<Field>,
    pub lists: Vec<Field>,
}

pub struct Valid<'a> {
    /// An allowed verdict as it is, or a known word's token.
    pub verdict: String,
    /// The list fields that hold a string, with that string.
    pub coerced: Vec<(Field, Value<'a>)>,
}

impl Contract {
    /// The problem names every violation.
    pub fn validate<'a>(&self, object: &'a Object) -> Result<Valid<'a>, Problem> {
        let verdict_field = Field::new(VERDICT);
        let others = self.required.iter().filter(|field| **field != verdict_field);
        let mut violations: Vec<Problem> = others.clone().filter_map(|field| look_up(field, object).err()).collect();
        let verdict = look_up(&verdict_field, object).and_then(|value| self.verdict(value));
        violations.extend(verdict.clone().err());
        violations.extend(self.booleans.iter().filter_map(|field| typed(field, object, &[Type::Boolean]).err()));
        let mut coerced = Vec::new();
        for field in &self.lists {
            match typed(field, object, &[Type::Array, Type::String]) {
                Ok(value) => coerced
                    .extend(value.filter(|value| value.kind() == Type::String).map(|value| (field.clone(), value))),
                Err(violation) => violations.push(violation),
            }
        }
        let read = others.chain([&verdict_field]).chain(&self.booleans).chain(&self.lists);
        violations.extend(
            read.filter(|field| has_case_twin(field, object)).map(|field| Kind::Duplicate(field.clone()).into()),
        );
        match verdict {
            Ok(verdict) if violations.is_empty() => Ok(Valid { verdict, coerced }),
            _ => Err(Kind::Violations(violations).into()),
        }
    }

    fn verdict(&self, value: Value) -> Result<String, Problem> {
        let field = Field::new(VERDICT);
        let word = value
            .string()
            .ok_or_else(|| Kind::WrongType { field: field.clone(), found: value.kind(), wanted: Type::String })?
            .text();
        let known = || Words::new(&[], &[], Vocabulary::Common).meaning(&word).map(|token| token.name().to_owned());
        let verdict = if self.allowed.is_empty() {
            known()
        } else {
            self.allowed.iter().find(|allowed| **allowed == word).cloned()
        };
        Ok(verdict.ok_or_else(|| Kind::NotAllowed { field, value: sample(&word), allowed: self.allowed.clone() })?)
    }
}

/// The field's value, unless it is absent or null.
fn typed<'a>(field: &Field, object: &'a Object, types: &[Type]) -> Result<Option<Value<'a>>, Problem> {
    match field
        .read(object)
        .map_err(|Duplicate| Kind::Duplicate(field.clone()))?
        .filter(|value| value.kind() != Type::Null)
    {
        Some(value) if !types.contains(&value.kind()) => {
            Err(Kind::WrongType { field: field.clone(), found: value.kind(), wanted: types[0] }.into())
        }
        value => Ok(value),
    }
}

/// Whether a key that differs only in case gives it another value.
fn has_case_twin(field: &Field, object: &Object) -> bool {
    let values = field.values(object, usize::MAX);
    field.read(object).is_ok() && values.windows(2).any(|pair| !pair[0].equals(pair[1]))
}
