//! Input that must be one JSON object and nothing around it.

use crate::condition::look_up;
use crate::json::lenient::Quoting;
use crate::json::repair::{Repaired, repair};
use crate::json::{Checker, Field, Object, Type, Value};
use crate::place::Place;
use crate::problem::{Opening, Problem, ProblemKind, Remedy, sample};
use crate::scan::{BrokenSpan, leading_damage};
use crate::text::{byte_at, is_space, skip};

/// A longer object is not repaired only to suggest that.
const LONGEST_REPAIRED: usize = 1 << 20;

pub fn parse(text: &str) -> Result<Object<'_>, Problem> {
    let (start, mut checker) = (skip(text, 0, is_space), Checker::default());
    let place = |at: usize| Place::of(text, at);
    let checked = checker.check(text, start).map(|end| (end, skip(text, end, is_space)));
    let extract = Remedy::ExtractJson { with_repair: false };
    Err(match (byte_at(text, start), checked) {
        (Some(b'{'), Ok((end, next))) if next == text.len() => {
            return Ok(Object::checked(text[start..end].into(), &mut checker));
        }
        (Some(b'{'), Ok((_, next))) => ProblemKind::TextFollows.at(place(next)).remedied_by(extract),
        (Some(b'{'), Err(error)) => {
            let problem = match leading_damage(text, start, error) {
                BrokenSpan::Broken(kind, offset) => ProblemKind::Broken(kind, place(start + offset)),
                _ => ProblemKind::Unclosed(Opening::Object),
            };
            Problem {
                remedy: can_be_repaired(text, start).then_some(Remedy::ExtractJson { with_repair: true }),
                ..problem.at(place(start))
            }
        }
        (_, Ok((end, next))) if next == text.len() => ProblemKind::NotAnObject(Value(&text[start..end]).kind()).into(),
        _ if text.contains('{') => ProblemKind::NotJson { holds_brace: true }.at(place(start)).remedied_by(extract),
        _ => ProblemKind::NotJson { holds_brace: false }.at(place(start)),
    })
}

fn can_be_repaired(text: &str, start: usize) -> bool {
    let is_repaired = |quoting| matches!(repair(text, start, |_| false, quoting), Ok((Repaired::Whole(_), _)));
    text.len() <= LONGEST_REPAIRED && [Quoting::Backticks, Quoting::Careless].into_iter().any(is_repaired)
}

/// The value that `extract-field` prints. `allowed`, unless empty, lists all that it may be.
pub fn field<'a>(object: &'a Object, field: &Field, allowed: &[String], is_raw: bool) -> Result<Value<'a>, Problem> {
    let value = look_up(field, object)?;
    if value.kind() == Type::Null {
        return Err(ProblemKind::NullField(field.clone()).into());
    } else if allowed.is_empty() {
        return Ok(value);
    }
    let text = value.text();
    let printed = if is_raw { &text } else { text.trim_end_matches(['\n', '\r']) };
    let refusal =
        || ProblemKind::NotAllowed { field: field.clone(), value: sample(&text), allowed: allowed.to_vec() }.into();
    allowed.iter().any(|word| word.trim() == printed).then_some(value).ok_or_else(refusal)
}
