//! Input that must be one JSON object and nothing around it.

use crate::condition::look_up;
use crate::json::lenient::Quoting;
use crate::json::repair::{Mended, mend};
use crate::json::{Checker, Field, Object, Type, Value};
use crate::place::Place;
use crate::problem::{Kind, Opening, Problem, Remedy, sample};
use crate::scan::{Damage, leading_damage};
use crate::text::{byte_at, is_space, skip};

/// A longer object is not mended only to suggest that.
const LONGEST_MENDED: usize = 1 << 20;

pub fn parse(text: &str) -> Result<Object<'_>, Problem> {
    let (start, mut checker) = (skip(text, 0, is_space), Checker::default());
    let place = |at: usize| Place::of(text, at);
    let checked = checker.check(text, start).map(|end| (end, skip(text, end, is_space)));
    let extract = Remedy::ExtractJson { with_repair: false };
    Err(match (byte_at(text, start), checked) {
        (Some(b'{'), Ok((end, next))) if next == text.len() => {
            return Ok(Object::checked(text[start..end].into(), &mut checker));
        }
        (Some(b'{'), Ok((_, next))) => Kind::TextFollows.at(place(next)).remedied_by(extract),
        (Some(b'{'), Err(fault)) => {
            let problem = match leading_damage(text, start, fault) {
                Damage::Broken(flaw, offset) => Kind::Broken(flaw, place(start + offset)),
                _ => Kind::Unclosed(Opening::Object),
            };
            Problem {
                remedy: can_be_mended(text, start).then_some(Remedy::ExtractJson { with_repair: true }),
                ..problem.at(place(start))
            }
        }
        (_, Ok((end, next))) if next == text.len() => Kind::NotAnObject(Value(&text[start..end]).kind()).into(),
        _ if text.contains('{') => Kind::NotJson { holds_brace: true }.at(place(start)).remedied_by(extract),
        _ => Kind::NotJson { holds_brace: false }.at(place(start)),
    })
}

fn can_be_mended(text: &str, start: usize) -> bool {
    let mends = |quoting| matches!(mend(text, start, |_| false, quoting), Ok((Mended::Whole(_), _)));
    text.len() <= LONGEST_MENDED && [Quoting::Backticks, Quoting::Careless].into_iter().any(mends)
}

/// The value that `extract-field` prints. `allowed`, unless empty, lists all that it may be.
pub fn field<'a>(object: &'a Object, field: &Field, allowed: &[String], is_raw: bool) -> Result<Value<'a>, Problem> {
    let value = look_up(field, object)?;
    if value.kind() == Type::Null {
        return Err(Kind::NullField(field.clone()).into());
    } else if allowed.is_empty() {
        return Ok(value);
    }
    let text = value.text();
    let printed = if is_raw { &text } else { text.trim_end_matches(['\n', '\r']) };
    let refusal = || Kind::NotAllowed { field: field.clone(), value: sample(&text), allowed: allowed.to_vec() }.into();
    allowed.iter().any(|word| word.trim() == printed).then_some(value).ok_or_else(refusal)
}
