//! The one expression parser, for every command that takes a condition.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::expression::{Condition, Expression, Literal, Term};
use crate::json::{Field, number, string};

const MAX_NESTING: usize = 64;

/// Longer operators come before their prefixes.
const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Equal, Greater]),
    ("<", &[Less]),
    (">", &[Greater]),
];

#[derive(Debug)]
pub enum Expected {
    JoinOrEnd,
    JoinOrBracket,
    Bracket,
    Field,
    /// A name with spaces in it, and how to spell that.
    OneWord(String),
    Scale,
    Operator,
    Literal,
    Number,
    Equality,
    ClosingQuote,
    LessNesting,
}

#[derive(Debug)]
pub struct SyntaxError {
    pub expected: Expected,
    pub at: usize,
}

impl Condition {
    pub fn parse(source: &str) -> Result<Self, SyntaxError> {
        let mut parser = Parser { rest: source.trim_start(), nesting: 0 };
        let parsed = parser
            .any()
            .and_then(|expression| if parser.rest.is_empty() { Ok(expression) } else { Err(Expected::JoinOrEnd) });
        let expression = parsed.map_err(|expected| SyntaxError { expected, at: source.len() - parser.rest.len() })?;
        Ok(Self { source: source.to_owned(), expression })
    }
}

type Parsed<T> = Result<T, Expected>;

struct Parser<'a> {
    /// Never starts with white space. After an error, it starts at the fault.
    rest: &'a str,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn any(&mut self) -> Parsed<Expression> {
        self.joined_by("or", Self::all).map(Expression::Any)
    }

    fn all(&mut self) -> Parsed<Expression> {
        self.joined_by("and", Self::operand).map(Expression::All)
    }

    fn joined_by(&mut self, keyword: &str, operand: fn(&mut Self) -> Parsed<Expression>) -> Parsed<Vec<Expression>> {
        let mut operands = vec![operand(self)?];
        while self.word() == keyword {
            self.advance(keyword.len());
            operands.push(operand(self)?);
        }
        Ok(operands)
    }

    fn operand(&mut self) -> Parsed<Expression> {
        if self.rest.starts_with('(') { self.enclosed() } else { self.comparison() }
    }

    /// Reads from a `(` or a `,` to the `)`.
    fn enclosed(&mut self) -> Parsed<Expression> {
        if self.nesting == MAX_NESTING {
            return Err(Expected::LessNesting);
        }
        self.advance(1);
        self.nesting += 1;
        let inner = self.any()?;
        self.nesting -= 1;
        self.close(Expected::JoinOrBracket).map(|()| inner)
    }

    fn close(&mut self, expected: Expected) -> Parsed<()> {
        self.rest.starts_with(')').then(|| self.advance(1)).ok_or(expected)
    }

    fn comparison(&mut self) -> Parsed<Expression> {
        let term = self.term()?;
        let (operator, accepted) =
            OPERATORS.into_iter().find(|(operator, _)| self.rest.starts_with(operator)).ok_or(Expected::Operator)?;
        self.advance(operator.len());
        let (literal, length) = self.literal()?;
        if !matches!((&term, &literal), (Term::Field(_), _) | (_, Literal::Number(_))) {
            return Err(Expected::Number);
        } else if matches!(literal, Literal::Boolean(_) | Literal::Null) && !matches!(operator, "==" | "!=") {
            return Err(Expected::Equality);
        }
        self.advance(length);
        Ok(Expression::Comparison(term, accepted, literal))
    }

    /// Without a bracket after them, `count`, `number` and `scaled` are fields like any other.
    fn term(&mut self) -> Parsed<Term> {
        let name = self.field()?;
        if !self.rest.starts_with('(') || !matches!(name.name(), "count" | "number" | "scaled") {
            return Ok(Term::Field(name));
        }
        self.advance(1);
        let field = self.field()?;
        match name.name() {
            "count" if self.rest.starts_with(',') => Ok(Term::Count(field, Some(Box::new(self.enclosed()?)))),
            "count" => self.close(Expected::Bracket).map(|()| Term::Count(field, None)),
            "number" => self.close(Expected::Bracket).map(|()| Term::Number(field)),
            _ => {
                let top = self.scale()?;
                self.close(Expected::Bracket).map(|()| Term::Scaled(field, top))
            }
        }
    }

    /// Reads `, 10`.
    fn scale(&mut self) -> Parsed<String> {
        if !self.rest.starts_with(',') {
            return Err(Expected::Scale);
        }
        self.advance(1);
        let top = self.word();
        if !number::is_number(top) || number::compare(top, "0").is_le() {
            return Err(Expected::Scale);
        }
        self.advance(top.len());
        Ok(top.to_owned())
    }

    fn field(&mut self) -> Parsed<Field> {
        let name = self.word();
        if name.is_empty() {
            return Err(Expected::Field);
        }
        self.advance(name.len());
        let (mut ahead, mut words) = (Self { ..*self }, vec![name]);
        while !matches!(ahead.word(), "" | "and" | "or") && !number::is_number(ahead.word()) {
            words.push(ahead.word());
            ahead.advance(ahead.word().len());
        }
        if words.len() > 1 && ahead.rest.starts_with(['=', '!', '<', '>', ',', ')']) {
            return Err(Expected::OneWord(words.join("_")));
        }
        Ok(Field::new(name))
    }

    fn literal(&self) -> Parsed<(Literal, usize)> {
        if self.rest.starts_with(['"', '\'']) {
            let (string, rest) = string::split_quoted(self.rest).ok_or(Expected::ClosingQuote)?;
            return Ok((Literal::String(string.text().into_owned()), self.rest.len() - rest.len()));
        }
        let word = self.word();
        let literal = match word {
            "true" | "false" => Literal::Boolean(word == "true"),
            "null" => Literal::Null,
            _ if number::is_number(word) => Literal::Number(word.to_owned()),
            _ => return Err(Expected::Literal),
        };
        Ok((literal, word.len()))
    }

    fn word(&self) -> &'a str {
        let is_end = |character: char| !character.is_alphanumeric() && !"_-+.$@".contains(character);
        &self.rest[..self.rest.find(is_end).unwrap_or(self.rest.len())]
    }

    fn advance(&mut self, length: usize) {
        self.rest = self.rest[length..].trim_start();
    }
}
