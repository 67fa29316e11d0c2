//! Works out whether a condition holds. A problem stands for unknown.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::expression::{Condition, Expression, Literal, Term};
use super::score::Score;
use crate::decoration;
use crate::json::{Duplicate, Field, Object, Str, Type, Value, number};
use crate::problem::{Problem, ProblemKind, sample};
use crate::words::{ends_word, is_same_word, opens_with, strip_word};

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Object(&'a Object<'a>),
    /// An object that was filled in from our template, which has every value in quotes.
    Form(&'a Object<'a>),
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

    /// Why each comparison that is unknown is so.
    pub fn unknowns(&self, subject: Subject) -> Vec<Problem> {
        self.comparisons().into_iter().filter_map(|(term, literal)| compare(term, literal, subject).err()).collect()
    }

    /// What is left of it once `texts` are filled in. A long text is then read once, and not for each value of another field.
    pub fn given(&self, texts: &[(&str, &str)]) -> Self {
        Self { source: self.source.clone(), expression: self.expression.given(Subject::Texts(texts)) }
    }
}

/// The value of a field that must be there.
pub fn look_up<'a>(field: &Field, object: &'a Object) -> Result<Value<'a>, Problem> {
    let value = field.read(object).map_err(|Duplicate| ProblemKind::Duplicate(field.clone()))?;
    Ok(value.ok_or_else(|| ProblemKind::NoField { field: field.clone(), other_case: field.spelled_as(object) })?)
}

impl<'a> Subject<'a> {
    fn get(self, field: &Field) -> Result<Operand<'a>, Problem> {
        match self {
            Self::Object(object) => look_up(field, object).map(Operand::Json),
            Self::Form(object) => match look_up(field, object)? {
                value if value.string().is_some_and(Str::is_unfilled) => {
                    Err(ProblemKind::NoField { field: field.clone(), other_case: None }.into())
                }
                value => Ok(Operand::Json(value)),
            },
            Self::Texts(texts) => {
                let stated = texts.iter().find(|(key, _)| is_same_word(key, field.name()));
                stated.map(|(_, text)| Operand::Text(text)).ok_or_else(|| ProblemKind::NotStated(field.clone()).into())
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
    let (field, operand) = (term.field(), subject.get(term.field())?);
    let is_form = matches!(subject, Subject::Form(_));
    let text = match (term, operand) {
        (Term::Field(_), Operand::Json(value)) if is_form && value.kind() == Type::String => {
            let text = value.text();
            return order_of_quoted(text.trim(), literal).ok_or_else(|| unfit(field, &text));
        }
        (Term::Count(_, test), Operand::Json(list)) if list.kind() == Type::Array => {
            count(list, test.as_deref(), is_form)?.to_string().into()
        }
        (Term::Count(..), Operand::Text(text)) => return Err(unfit(field, text)),
        (_, Operand::Text(text)) => Cow::from(text),
        (Term::Number(_) | Term::Scaled(..), Operand::Json(value))
            if matches!(value.kind(), Type::String | Type::Number) =>
        {
            value.text()
        }
        (_, Operand::Json(value)) => {
            let wanted = if let Term::Count(..) = term { Type::Array } else { literal.kind() };
            let ordering = if let Term::Field(_) = term { order_of_value(value, literal) } else { None };
            return Ok(ordering.ok_or_else(|| ProblemKind::WrongType {
                field: field.clone(),
                found: value.kind(),
                wanted,
            })?);
        }
    };
    let ordering = match (term, literal) {
        (Term::Scaled(_, top), Literal::Number(digits)) => {
            Score::opening(&text).and_then(|score| score.compare_scaled(top, digits))
        }
        _ => order_of_text(&text, literal),
    };
    ordering.ok_or_else(|| unfit(field, &text))
}

fn unfit(field: &Field, text: &str) -> Problem {
    ProblemKind::UnfitText { field: field.clone(), text: sample(text) }.into()
}

fn count(list: Value, test: Option<&Expression>, is_form: bool) -> Result<usize, Problem> {
    let mut count = 0;
    for entry in list.items().filter(|entry| !(is_form && entry.is_unfilled())) {
        let Some(test) = test else {
            count += 1;
            continue;
        };
        let entry = Object::of(entry);
        count += usize::from(test.evaluate(if is_form { Subject::Form(&entry) } else { Subject::Object(&entry) })?);
    }
    Ok(count)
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

/// A string in a form stands for what it spells: `"3"` is 3, and `"High"` is `'high'`.
fn order_of_quoted(text: &str, literal: &Literal) -> Option<Ordering> {
    let text = text.to_lowercase();
    match literal {
        Literal::Number(digits) => number::is_number(&text).then(|| number::compare(&text, digits)),
        Literal::Boolean(truth) => text.parse::<bool>().ok().map(|own| own.cmp(truth)),
        Literal::Null => Some(if text == "null" { Ordering::Equal } else { Ordering::Greater }),
        Literal::String(wanted) => {
            let wanted = wanted.trim().to_lowercase();
            // `High: injection` and `🔴 high` are neither `high` nor something else.
            let goes_on =
                text != wanted && !wanted.is_empty() && opens_with(decoration::strip_start(&text), &[&wanted]);
            (!goes_on).then(|| text.cmp(&wanted))
        }
    }
}

/// Text has no type, so it is read as the literal's.
fn order_of_text(text: &str, literal: &Literal) -> Option<Ordering> {
    let bare = || decoration::strip_end(decoration::strip_start(text));
    let is = |word: &str| is_same_word(bare(), word) || text.trim().eq_ignore_ascii_case(word);
    match literal {
        Literal::Number(digits) => Score::opening(text)?.compare(digits),
        Literal::Boolean(truth) => [false, true].into_iter().find(|own| is(&own.to_string())).map(|own| own.cmp(truth)),
        Literal::Null => Some(if is("null") { Ordering::Equal } else { Ordering::Greater }),
        Literal::String(wanted) if is(wanted) => Some(Ordering::Equal),
        // `RED (two tests)` is neither `RED` nor something else.
        Literal::String(wanted) => {
            strip_word(bare(), wanted).is_none_or(|rest| !ends_word(rest)).then(|| bare().cmp(wanted))
        }
    }
}
