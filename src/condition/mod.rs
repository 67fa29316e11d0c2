//! Comparisons of fields with literals, in three-valued logic.

mod parse;

use std::cmp::Ordering;
use std::fmt;

use crate::fallback::{Cause, Fallback};
use crate::json::{Field, Kind, Value, number};

#[derive(Clone, Debug)]
pub struct Condition {
    source: String,
    expression: Expression,
}

#[derive(Clone, Debug)]
enum Expression {
    Any(Vec<Expression>),
    All(Vec<Expression>),
    /// True if the field's ordering against the literal is one of those listed.
    Comparison(Field, &'static [Ordering], Literal),
}

#[derive(Clone, Debug)]
enum Literal {
    String(String),
    Number(String),
    Boolean(bool),
    Null,
}

impl Condition {
    /// A fallback stands for unknown.
    pub fn evaluate(&self, object: Value) -> Result<bool, Fallback> {
        self.expression.evaluate(object)
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.source)
    }
}

impl Expression {
    fn evaluate(&self, object: Value) -> Result<bool, Fallback> {
        match self {
            Self::Any(operands) => settle(operands, true, object),
            Self::All(operands) => settle(operands, false, object),
            Self::Comparison(field, accepted, literal) => {
                let value = field.read(object)?.ok_or_else(|| field.missing(object))?;
                let mismatch = || {
                    format!("the field {field} is {}, not {}", value.kind().description(), literal.kind().description())
                };
                let ordering = literal.order_of(value).ok_or_else(|| Cause::Invalid.because(mismatch()))?;
                Ok(accepted.contains(&ordering))
            }
        }
    }
}

/// One `decisive` operand settles the result, however many others are unknown.
fn settle(operands: &[Expression], decisive: bool, object: Value) -> Result<bool, Fallback> {
    let mut result = Ok(!decisive);
    for operand in operands {
        match operand.evaluate(object) {
            Ok(truth) if truth == decisive => return Ok(decisive),
            Ok(_) => {}
            unknown => result = result.and(unknown),
        }
    }
    result
}

impl Literal {
    fn kind(&self) -> Kind {
        match self {
            Self::String(_) => Kind::String,
            Self::Number(_) => Kind::Number,
            Self::Boolean(_) => Kind::Boolean,
            Self::Null => Kind::Null,
        }
    }

    /// How `value` compares with this literal; none if it is of another type.
    fn order_of(&self, value: Value) -> Option<Ordering> {
        match (self, value.kind()) {
            (Self::String(text), Kind::String) => Some(value.string()?.text().as_ref().cmp(text)),
            (Self::Number(digits), Kind::Number) => Some(number::compare(value.bytes(), digits.as_bytes())),
            (Self::Boolean(truth), Kind::Boolean) => Some((value.bytes() == b"true").cmp(truth)),
            (Self::Null, Kind::Null) => Some(Ordering::Equal),
            (Self::Null, _) => Some(Ordering::Greater),
            _ => None,
        }
    }
}
