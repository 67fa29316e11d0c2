//! What a verdict file must hold, for `load-verdict`.

use std::ops::Range;

use crate::fallback::{Cause, Fallback};
use crate::json::{Document, Field, Kind, Str, Value};
use crate::text::inert::quote;
use crate::words::Words;

const LONGEST_WORD: usize = 4096;

pub struct Contract {
    pub required: Vec<Field>,
    /// Without a list, the verdict must be a known word.
    pub allowed: Vec<String>,
    pub booleans: Vec<Field>,
    pub lists: Vec<Field>,
}

pub struct Valid {
    /// An allowed verdict as it is, or a known word's token.
    pub verdict: String,
    /// The list fields that held a string.
    pub coerced: Vec<Field>,
    /// Where those strings lie in the document, in order.
    pub strings_to_wrap: Vec<Range<usize>>,
}

impl Contract {
    /// The fallback names every violation.
    pub fn validate(&self, document: &Document) -> Result<Valid, Fallback> {
        let object = document.object();
        let mut violations = Violations::default();
        for field in self.required.iter().filter(|field| field.name() != "verdict") {
            violations.require(field, object);
        }
        let verdict =
            violations.require(&Field::new("verdict"), object).and_then(|value| violations.note(self.verdict(value)));
        for field in &self.booleans {
            violations.typed(field, object, &[Kind::Boolean]);
        }
        let (mut coerced, mut strings_to_wrap) = (Vec::new(), Vec::new());
        for field in &self.lists {
            let value = violations.typed(field, object, &[Kind::Array, Kind::String]);
            if value.is_some_and(|value| value.kind() == Kind::String) {
                coerced.push(field.clone());
                field.visit(object, Str::is, &mut |string| strings_to_wrap.push(document.range_of(string.bytes())));
            }
        }
        strings_to_wrap.sort_by_key(|range| range.start);
        strings_to_wrap.dedup();
        match verdict {
            Some(verdict) if violations.0.is_empty() => Ok(Valid { verdict, coerced, strings_to_wrap }),
            _ => Err(violations.into_fallback()),
        }
    }

    fn verdict(&self, value: Value) -> Result<String, Fallback> {
        let invalid = |problem: String| Cause::Invalid.because(format!("\"verdict\" is {problem}"));
        let word = value.string().ok_or_else(|| invalid(format!("{}, not a string", value.kind().description())))?;
        let shown = || quote(&word.start(LONGEST_WORD));
        if self.allowed.is_empty() {
            let token = Words::new(&[], &[], false).meaning(&word.text()).map(|token| token.name().to_owned());
            return token.ok_or_else(|| {
                invalid(format!("{}, not a known verdict word", shown())).remedy("list yours with --allowed-verdicts")
            });
        }
        let allowed = self.allowed.iter().find(|allowed| word.is(allowed));
        allowed.cloned().ok_or_else(|| invalid(format!("{}, not one of {}", shown(), self.allowed.join(", "))))
    }
}

#[derive(Default)]
struct Violations(Vec<Fallback>);

impl Violations {
    fn note<T>(&mut self, result: Result<T, Fallback>) -> Option<T> {
        result.map_err(|violation| self.0.push(violation)).ok()
    }

    fn require<'a>(&mut self, field: &Field, object: Value<'a>) -> Option<Value<'a>> {
        self.note(field.read(object).and_then(|value| value.ok_or_else(|| field.missing(object))))
    }

    /// The field's value, unless it is absent, null or none of `kinds`.
    fn typed<'a>(&mut self, field: &Field, object: Value<'a>, kinds: &[Kind]) -> Option<Value<'a>> {
        let value = self.note(field.read(object))?.filter(|value| value.kind() != Kind::Null)?;
        let mismatch = || format!("{field} is {}, not {}", value.kind().description(), kinds[0].description());
        self.note(if kinds.contains(&value.kind()) { Ok(value) } else { Err(Cause::Invalid.because(mismatch())) })
    }

    fn into_fallback(self) -> Fallback {
        let has_conflict = self.0.iter().any(|violation| violation.cause == Cause::Conflict);
        let details: Vec<&str> = self.0.iter().map(|violation| violation.detail.as_str()).collect();
        Fallback {
            cause: if has_conflict { Cause::Conflict } else { Cause::Invalid },
            detail: details.join("; "),
            remedy: self.0.into_iter().find_map(|violation| violation.remedy),
        }
    }
}
