//! Works out whether a condition holds. A problem stands for unknown.

use std::cmp::Ordering;

use super::expression::{Condition, Expression, Literal, Term};
use crate::dress;
use crate::json::{Duplicate, Field, Object, Type, Value, number};
use crate::problem::{Kind, Problem, sample};
use crate::text::skip;
use crate::words::{ends_word, strip_word};

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Object(&'a Object<'a>),
    /// Keys, and the text that statements give them.
    Texts(&'a [(&'a str, &'a str)]),
}

#[derive(Clone, Copy)]
enum Operand<'a> {
    Json(Value<'a>),
    Text(&'a str),
}

impl Condition {
    pub fn evaluate(&self, subject: Subject) -> Result<bool, Problem> {
        self.expression.evaluate(subject)
    }

    /// What is left of it once `texts` are filled in. A long text is then read once, and not for each value of another field.
    pub fn given(&self, texts: &[(&str, &str)]) -> Self {
        Self { source: self.source.clone(), expression: self.expression.given(Subject::Texts(texts)) }
    }
}

/// The value of a field that must be there.
pub fn look_up<'a>(field: &Field, object: &'a Object) -> Result<Value<'a>, Problem> {
    let value = field.read(object).map_err(|Duplicate| Kind::Duplicate(field.clone()))?;
    Ok(value.ok_or_else(|| Kind::NoField { field: field.clone(), other_case: field.spelled_as(object) })?)
}

impl<'a> Subject<'a> {
    fn get(self, field: &Field) -> Result<Operand<'a>, Problem> {
        match self {
            Self::Object(object) => look_up(field, object).map(Operand::Json),
            Self::Texts(texts) => {
                let stated = texts.iter().find(|(key, _)| strip_word(key, field.name()) == Some(""));
                stated.map(|(_, text)| Operand::Text(text)).ok_or_else(|| Kind::NotStated(field.clone()).into())
            }
        }
    }
}

impl Expression {
    fn evaluate(&self, subject: Subject) -> Result<bool, Problem> {
        match self {
            Self::Any(operands) => settle(operands, true, subject),
            Self::All(operands) => settle(operands, false, subject),
            Self::Comparison(term, accepted, literal) => Ok(accepted.contains(&compare(term, literal, subject)?)),
            Self::Settled(truth) => truth.clone(),
        }
    }

    fn given(&self, subject: Subject) -> Self {
        let each = |operands: &[Self]| operands.iter().map(|operand| operand.given(subject)).collect();
        match self {
            Self::Any(operands) => Self::Any(each(operands)),
            Self::All(operands) => Self::All(each(operands)),
            Self::Comparison(term, ..) if subject.get(term.field()).is_ok() => Self::Settled(self.evaluate(subject)),
            _ => self.clone(),
        }
    }
}

/// One `decisive` operand settles the result, however many others are unknown.
fn settle(operands: &[Expression], decisive: bool, subject: Subject) -> Result<bool, Problem> {
    let mut result = Ok(!decisive);
    for operand in operands {
        match operand.evaluate(subject) {
            Ok(truth) if truth == decisive => return Ok(decisive),
            Ok(_) => {}
            unknown => result = result.and(unknown),
        }
    }
    result
}

fn compare(term: &Term, literal: &Literal, subject: Subject) -> Result<Ordering, Problem> {
    let operand = subject.get(term.field())?;
    let ordering = match (term, operand) {
        (Term::Count(_, test), Operand::Json(list)) if list.kind() == Type::Array => {
            order_of_text(&count(list, test.as_deref())?.to_string(), literal)
        }
        (Term::Count(..), _) => None,
        (Term::Number(_), Operand::Json(value)) if value.kind() == Type::String => {
            order_of_text(&value.text(), literal)
        }
        (_, Operand::Json(value)) => order_of_value(value, literal),
        (_, Operand::Text(text)) => order_of_text(text, literal),
    };
    ordering.ok_or_else(|| {
        let (field, wanted) =
            (term.field().clone(), if let Term::Count(..) = term { Type::Array } else { literal.kind() });
        match operand {
            Operand::Json(value) => Kind::WrongType { field, found: value.kind(), wanted }.into(),
            Operand::Text(text) => Kind::UnfitText { field, text: sample(text) }.into(),
        }
    })
}

fn count(list: Value, test: Option<&Expression>) -> Result<usize, Problem> {
    let counts = |entry| test.map_or(Ok(true), |test| test.evaluate(Subject::Object(&Object::of(entry))));
    list.items().map(|entry| counts(entry).map(usize::from)).sum()
}

/// None if `value` is of another type.
fn order_of_value(value: Value, literal: &Literal) -> Option<Ordering> {
    match (literal, value.kind()) {
        (Literal::String(text), Type::String) => Some(value.text().as_ref().cmp(text)),
        (Literal::Number(digits), Type::Number) => Some(number::compare(value.0, digits)),
        (Literal::Boolean(truth), Type::Boolean) => Some((value.0 == "true").cmp(truth)),
        (Literal::Null, Type::Null) => Some(Ordering::Equal),
        (Literal::Null, _) => Some(Ordering::Greater),
        _ => None,
    }
}

/// Text has no type, so it is read as the literal's.
fn order_of_text(text: &str, literal: &Literal) -> Option<Ordering> {
    let bare = || dress::strip_end(dress::strip_start(text));
    let is = |word: &str| strip_word(bare(), word) == Some("") || text.trim().eq_ignore_ascii_case(word);
    match literal {
        Literal::Number(digits) => leading_number(text).map(|own| number::compare(own, digits)),
        Literal::Boolean(truth) => [false, true].into_iter().find(|own| is(&own.to_string())).map(|own| own.cmp(truth)),
        Literal::Null => Some(if is("null") { Ordering::Equal } else { Ordering::Greater }),
        Literal::String(wanted) if is(wanted) => Some(Ordering::Equal),
        // `RED (two tests)` is neither `RED` nor something else.
        Literal::String(wanted) => {
            strip_word(bare(), wanted).is_none_or(|rest| !ends_word(rest)).then(|| bare().cmp(wanted))
        }
    }
}

/// The number that opens `text`, unless it has another reading: `1,000`, `1-10`, `1.2.3`, `3rd`.
pub fn leading_number(text: &str) -> Option<&str> {
    let text = dress::strip_start(text.trim_ascii_start());
    let text = text.strip_prefix('+').unwrap_or(text);
    let digits_from = |at: usize| skip(text, at, |byte| byte.is_ascii_digit());
    let then_digits = |at: usize, marks: &[&str]| {
        let starts = marks.iter().filter(|mark| text[at..].starts_with(**mark)).map(|mark| at + mark.len());
        starts.map(|start| (start, digits_from(start))).find(|(start, end)| end > start).map(|(_, end)| end)
    };
    let whole = digits_from(usize::from(text.starts_with('-')));
    let mantissa = then_digits(whole, &["."]).unwrap_or(whole);
    let end = then_digits(mantissa, &["e", "E", "e-", "E-", "e+", "E+"]).unwrap_or(mantissa);
    let is_clear = then_digits(end, &[",", ".", "-", "–", "_", " to "]).is_none()
        && !text[end..].starts_with(char::is_alphanumeric);
    (is_clear && text[..mantissa].ends_with(|last: char| last.is_ascii_digit())).then(|| &text[..end])
}

#[cfg(test)]
mod tests {
    use super::leading_number;

    #[test]
    fn a_number_opens_a_text_only_if_it_has_one_reading() {
        for (text, number) in
            [("8/10", "8"), ("[[8]]", "8"), ("**-.5** or so", "-.5"), ("85%", "85"), ("1e-3.", "1e-3")]
        {
            assert_eq!(leading_number(text), Some(number));
        }
        for text in ["1,000", "0,85", "7-9", "1 to 10", "1.2.3", "3rd", "-", "about 8", "<8>"] {
            assert_eq!(leading_number(text), None, "{text}");
        }
    }
}
