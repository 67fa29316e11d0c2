//! A parsed condition.

use std::cmp::Ordering;

use crate::json::{Field, Type};
use crate::problem::Problem;

#[derive(Clone, Debug)]
pub struct Condition {
    pub source: String,
    pub(super) expression: Expression,
}

#[derive(Clone, Debug)]
pub enum Expression {
    Any(Vec<Expression>),
    All(Vec<Expression>),
    /// True if the term's ordering against the literal is one of those listed.
    Comparison(Term, &'static [Ordering], Literal),
    /// A comparison that has been worked out already.
    Settled(Result<bool, Problem>),
}

#[derive(Clone, Debug)]
pub enum Term {
    Field(Field),
    Number(Field),
    /// A score on a scale from 0 to this number.
    Scaled(Field, String),
    /// The entries of a list, or those for which an expression is true.
    Count(Field, Option<Box<Expression>>),
}

#[derive(Clone, Debug)]
pub enum Literal {
    String(String),
    Number(String),
    Boolean(bool),
    Null,
}

impl Condition {
    /// The fields that it reads from its subject, each once.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields: Vec<Field> = Vec::new();
        for (term, _) in self.comparisons() {
            if !fields.contains(term.field()) {
                fields.push(term.field().clone());
            }
        }
        fields
    }

    pub fn comparisons(&self) -> Vec<(&Term, &Literal)> {
        self.expression.comparisons()
    }
}

impl Expression {
    /// In the order in which they are written, without those inside a `count`.
    pub fn comparisons(&self) -> Vec<(&Term, &Literal)> {
        match self {
            Self::Any(operands) | Self::All(operands) => operands.iter().flat_map(Self::comparisons).collect(),
            Self::Comparison(term, _, literal) => vec![(term, literal)],
            Self::Settled(_) => Vec::new(),
        }
    }
}

impl Term {
    pub fn field(&self) -> &Field {
        let (Self::Field(field) | Self::Number(field) | Self::Scaled(field, _) | Self::Count(field, _)) = self;
        field
    }
}

impl Literal {
    pub fn kind(&self) -> Type {
        match self {
            Self::String(_) => Type::String,
            Self::Number(_) => Type::Number,
            Self::Boolean(_) => Type::Boolean,
            Self::Null => Type::Null,
        }
    }
}
