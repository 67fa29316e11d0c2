//! What a verdict file must hold, for `load-verdict`.

use super::claims::claims;
use super::outcome::Reason;
use super::pipeline::decide;
use super::settings::{Gate, Settings, Task};
use crate::condition::look_up;
use crate::envelope::Wrapping;
use crate::json::{Duplicate, Field, Object, Type, Value};
use crate::lexicon::Vocabulary;
use crate::problem::{Problem, ProblemKind, sample};
use crate::scan::{FindingSearch, ScanOptions};
use crate::token::Token;
use crate::words::Words;

pub struct Contract {
    pub required: Vec<Field>,
    /// Without a list, the verdict must be a known word.
    pub allowed: Vec<String>,
    pub booleans: Vec<Field>,
    pub lists: Vec<Field>,
}

pub struct Valid<'a> {
    /// An allowed verdict as it is, or a known word's token.
    verdict: String,
    /// The caller listed it, so it is printed whatever the findings are.
    is_allowed_word: bool,
    /// The list fields that hold a string, with that string.
    pub coerced: Vec<(Field, Value<'a>)>,
}

impl Valid<'_> {
    /// What to print. The other fields of `object` have the same say in a pass as they have in `gate`.
    pub fn token(&self, object: &Object) -> Result<&str, Problem> {
        if self.verdict != Token::Pass.name() {
            return Ok(&self.verdict);
        }
        let words = Words::new(&[], &[], Vocabulary::Review);
        if self.is_allowed_word {
            let claim = claims(object, &[], &words).into_iter().next();
            return claim.map_or(Ok(&self.verdict), |claim| Err(ProblemKind::from(claim).into()));
        }
        let options = ScanOptions { findings: FindingSearch::InJson, ..ScanOptions::new(Field::verdict(), words) };
        let settings = Settings { wrapping: Wrapping::Text, ..Settings::new(Task::Gate(Gate::default()), options) };
        let decision = decide(&object.json, &settings).decision;
        match decision.reason {
            Reason::Problem(problem) => Err(problem),
            _ => Ok(decision.token.name()),
        }
    }
}

impl Contract {
    /// The problem names every violation.
    pub fn validate<'a>(&self, object: &'a Object) -> Result<Valid<'a>, Problem> {
        let verdict_field = Field::verdict();
        let others = self.required.iter().filter(|field| **field != verdict_field);
        let mut violations: Vec<Problem> = others.clone().filter_map(|field| look_up(field, object).err()).collect();
        let verdict = look_up(&verdict_field, object).and_then(|value| self.verdict(value));
        violations.extend(verdict.clone().err());
        violations.extend(self.booleans.iter().filter_map(|field| typed(field, object, &[Type::Boolean]).err()));
        let mut coerced = Vec::new();
        for field in &self.lists {
            match typed(field, object, &[Type::Array, Type::String]) {
                Ok(Some(value)) if value.kind() == Type::String => coerced.push((field.clone(), value)),
                Ok(_) => {}
                Err(violation) => violations.push(violation),
            }
        }
        for field in others.chain([&verdict_field]).chain(&self.booleans).chain(&self.lists) {
            if has_case_twin(field, object) {
                violations.push(ProblemKind::Duplicate(field.clone()).into());
            }
        }
        match verdict {
            Ok(verdict) if violations.is_empty() => {
                Ok(Valid { verdict, is_allowed_word: !self.allowed.is_empty(), coerced })
            }
            _ => Err(ProblemKind::Violations(violations).into()),
        }
    }

    fn verdict(&self, value: Value) -> Result<String, Problem> {
        let field = Field::verdict();
        let Some(string) = value.string() else {
            return Err(ProblemKind::WrongType { field, found: value.kind(), wanted: Type::String }.into());
        };
        let word = string.text();
        if self.allowed.iter().any(|allowed| *allowed == word) {
            return Ok(word.into_owned());
        }
        if self.allowed.is_empty()
            && let Some(token) = Words::new(&[], &[], Vocabulary::Common).meaning(&word)
        {
            return Ok(token.name().to_owned());
        }
        Err(ProblemKind::NotAllowed { field, value: sample(&word), allowed: self.allowed.clone() }.into())
    }
}

/// The field's value, unless it is absent or null.
fn typed<'a>(field: &Field, object: &'a Object, types: &[Type]) -> Result<Option<Value<'a>>, Problem> {
    let value = field.read(object).map_err(|Duplicate| ProblemKind::Duplicate(field.clone()))?;
    match value.map(Value::kind) {
        None | Some(Type::Null) => Ok(None),
        Some(found) if types.contains(&found) => Ok(value),
        Some(found) => Err(ProblemKind::WrongType { field: field.clone(), found, wanted: types[0] }.into()),
    }
}

/// Whether a key that differs only in case gives it another value.
fn has_case_twin(field: &Field, object: &Object) -> bool {
    let values = field.values(object, usize::MAX);
    field.read(object).is_ok() && values.windows(2).any(|pair| !pair[0].equals(pair[1]))
}
