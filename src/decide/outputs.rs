//! The fields that `--output` hands on. They are read once the decision is made.

use super::evidence::Evidence;
use super::outcome::Output;
use super::statements;
use crate::decoration;
use crate::json::{Field, Object, Str, Type};

/// A GitHub job's outputs may hold 1 MB in all.
pub const LONGEST_OUTPUT: usize = 64 << 10;

pub fn in_object(field: &Field, object: &Object) -> Output {
    let Ok(Some(value)) = field.read(object) else { return Output::Absent };
    match value.kind() {
        Type::Null => Output::Absent,
        Type::String if value.string().is_some_and(Str::is_unfilled) => Output::Absent,
        _ if value.0.len() > LONGEST_OUTPUT => Output::TooLong,
        Type::String => Output::Text(value.text().into_owned()),
        _ => Output::Json(value.text().into_owned()),
    }
}

/// Statements that differ give no value.
pub fn in_statements(field: &Field, evidence: &Evidence) -> Output {
    let Some(own) = statements::own(evidence, field) else { return Output::Absent };
    let value = decoration::strip(own.statement.value);
    let differs = statements::of_field(evidence, field)
        .any(|other| other.is_answer && !decoration::strip(other.statement.value).eq_ignore_ascii_case(value));
    if differs && evidence.settings.pick.is_none() {
        Output::Absent
    } else if value.len() > LONGEST_OUTPUT {
        Output::TooLong
    } else {
        Output::Text(value.to_owned())
    }
}
