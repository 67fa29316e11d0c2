//! The one expression parser, for `test-condition` and `--require`.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::str::FromStr;

use super::{Condition, Expression, Literal};
use crate::json::{Field, Str, number, string};
use crate::text::inert;

const MAX_NESTING: usize = 64;
/// How much of the expression an error shows on each side of the fault.
const CONTEXT: usize = 36;

/// Longer operators come before their prefixes.
const OPERATORS: [(&str, &[Ordering]); 6] = [
    ("==", &[Equal]),
    ("!=", &[Less, Greater]),
    ("<=", &[Less, Equal]),
    (">=", &[Equal, Greater]),
    ("<", &[Less]),
    (">", &[Greater]),
];

impl FromStr for Condition {
    type Err = String;

    /// The error points at the place.
    fn from_str(source: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: source.trim_start(), nesting: 0 };
        let parsed = parser.any().and_then(|expression| match parser.rest {
            "" => Ok(expression),
            _ => Err("expected `and`, `or` or the end"),
        });
        match parsed {
            Ok(expression) => Ok(Self { source: source.to_owned(), expression }),
            Err(problem) => Err(point_at(problem, &source[..source.len() - parser.rest.len()], parser.rest)),
        }
    }
}

fn point_at(problem: &str, before: &str, after: &str) -> String {
    let column = before.chars().count() + 1;
    let before = inert::line(&before.chars().skip(column.saturating_sub(CONTEXT)).collect::<String>());
    let margin = " ".repeat(before.chars().count());
    format!("{problem} at column {column}\n\n  | {before}{}\n  | {margin}^", inert::excerpt(after, CONTEXT))
}

type Parsed<T> = Result<T, &'static str>;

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
        if !self.rest.starts_with('(') {
            return self.comparison();
        }
        if self.nesting == MAX_NESTING {
            return Err("parentheses are nested more than 64 deep");
        }
        self.advance(1);
        self.nesting += 1;
        let inner = self.any()?;
        self.nesting -= 1;
        if !self.rest.starts_with(')') {
            return Err("expected `and`, `or` or `)`");
        }
        self.advance(1);
        Ok(inner)
    }

    fn comparison(&mut self) -> Parsed<Expression> {
        let field = match self.word() {
            "" => return Err("expected a field name"),
            name => Field::new(name),
        };
        self.advance(field.name().len());
        let (operator, accepted) = OPERATORS
            .into_iter()
            .find(|(operator, _)| self.rest.starts_with(operator))
            .ok_or("expected ==, !=, <, <=, > or >=")?;
        self.advance(operator.len());
        let (literal, length) = self.literal()?;
        if matches!(literal, Literal::Boolean(_) | Literal::Null) && !matches!(operator, "==" | "!=") {
            return Err("true, false and null have no order; use == or !=");
        }
        self.advance(length);
        Ok(Expression::Comparison(field, accepted, literal))
    }

    fn literal(&self) -> Parsed<(Literal, usize)> {
        if self.rest.starts_with(['"', '\'']) {
            let length = string::quoted_length(self.rest.as_bytes()).ok_or("this string never closes")?;
            return Ok((Literal::String(Str(&self.rest.as_bytes()[1..length - 1]).text().into_owned()), length));
        }
        let word = self.word();
        let literal = match word {
            "true" | "false" => Literal::Boolean(word == "true"),
            "null" => Literal::Null,
            _ if number::is_number(word.as_bytes()) => Literal::Number(word.to_owned()),
            _ => return Err("expected a quoted string, a number, true, false or null"),
        };
        Ok((literal, word.len()))
    }

    fn word(&self) -> &'a str {
        let is_end = |letter: char| !letter.is_alphanumeric() && !"_-+.$@".contains(letter);
        &self.rest[..self.rest.find(is_end).unwrap_or(self.rest.len())]
    }

    fn advance(&mut self, length: usize) {
        self.rest = self.rest[length..].trim_start();
    }
}
