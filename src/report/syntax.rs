//! An error in an expression, with a mark under its place.

use super::inert;
use crate::condition::{Expected, SyntaxError};

/// How much of the expression is shown on each side of the fault.
const CONTEXT: usize = 36;

pub fn render(source: &str, error: &SyntaxError) -> String {
    let problem = match &error.expected {
        Expected::OneWord(name) => &format!("expected a name in one word, such as {},", inert::excerpt(name, CONTEXT)),
        Expected::Scale => "expected a comma and the top of the scale, as in scaled(score, 10),",
        Expected::JoinOrEnd => "expected `and`, `or` or the end",
        Expected::JoinOrBracket => "expected `and`, `or` or `)`",
        Expected::Bracket => "expected `)`",
        Expected::Field => "expected a field name",
        Expected::Operator => "expected ==, !=, <, <=, > or >=",
        Expected::Literal => "expected a quoted string, a number, true, false or null",
        Expected::Number => "count, number and scaled can only be compared with a number",
        Expected::Equality => "true, false and null have no order; use == or !=",
        Expected::ClosingQuote => "this string never closes",
        Expected::LessNesting => "parentheses are nested more than 64 deep",
    };
    let (before, after) = source.split_at(error.at);
    let column = before.chars().count() + 1;
    let before = inert::line(&before.chars().skip(column.saturating_sub(CONTEXT)).collect::<String>());
    let margin = " ".repeat(before.chars().count());
    format!("{problem} at column {column}\n\n  | {before}{}\n  | {margin}^", inert::excerpt(after, CONTEXT))
}
