//! What things are called in messages.

use std::fmt;

use super::inert::quote;
use crate::json::{Field, JsonErrorKind, Type};
use crate::place::Place;
use crate::problem::{Cited, Form, Opening, QuotedVote, Test};
use crate::token::Token;

/// It is part of GitLab's fingerprints, so it cannot be reworded.
pub const NO_MESSAGE: &str = "(no message)";

pub fn plain_name(token: Token) -> &'static str {
    match token {
        Token::Pass => "pass",
        Token::Insufficient => "undecided",
        Token::Fail => "fail",
    }
}

pub fn type_name(kind: Type) -> &'static str {
    match kind {
        Type::Object => "an object",
        Type::Array => "an array",
        Type::String => "a string",
        Type::Number => "a number",
        Type::Boolean => "a boolean",
        Type::Null => "null",
    }
}

pub fn form_name(form: Form) -> &'static str {
    match form {
        Form::Object => "object",
        Form::Pair => "loose pair",
        Form::PairInDamage => "damaged JSON",
        Form::PairBeforeRepair => "JSON before repair",
        Form::Sentence => "text",
        Form::Line => "verdict line",
        Form::Heading => "text under the heading",
        Form::Row => "table row",
        Form::Tag => "tag",
        Form::Word => "word",
        Form::Input => "input",
    }
}

pub fn opening_name(opening: Opening) -> &'static str {
    match opening {
        Opening::Object => "object",
        Opening::Reasoning => "reasoning block",
        Opening::Tag => "tag",
    }
}

/// What an object with this error does.
pub fn json_error_phrase(error: JsonErrorKind) -> &'static str {
    match error {
        JsonErrorKind::Cut => "stops short",
        JsonErrorKind::Syntax => "is not valid JSON",
        JsonErrorKind::TooDeep => "is nested more than 128 deep",
        JsonErrorKind::NoMemory => "runs out of memory",
    }
}

pub fn voter_name(cited: &Cited) -> String {
    match cited.key.as_deref() {
        None => form_name(cited.form).to_owned(),
        Some("") => "text".to_owned(),
        Some(key) => format!("{} line", quote(key)),
    }
}

/// As in `says "FAIL"`.
impl fmt::Display for QuotedVote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(formatter, "says {}", quote(word)),
            Self::Qualified(text, None) => write!(formatter, "says {} beside a cross", quote(text)),
            Self::Qualified(text, Some(reservation)) => {
                write!(
                    formatter,
                    "says {}, which passes only with a condition or a doubt ({})",
                    quote(text),
                    quote(reservation.trim())
                )
            }
            Self::Judged(test, Some(true)) => write!(formatter, "meets {test}"),
            Self::Judged(test, Some(false)) => write!(formatter, "does not meet {test}"),
            Self::Judged(test, None) => write!(formatter, "leaves {test} unknown"),
            Self::Unreadable => formatter.write_str("says something unreadable"),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scope = if self.in_answer { " of the answer" } else { "" };
        write!(formatter, "line {}, column {}{scope}", self.line, self.column)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&quote(self.name()))
    }
}

impl fmt::Display for Test {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Require(source) => write!(formatter, "--require {}", quote(source)),
            Self::PassIf(source) => write!(formatter, "--pass-if {}", quote(source)),
        }
    }
}
