//! Comparisons of fields with literals, in three-valued logic.

mod evaluate;
mod expression;
mod parse;

pub use evaluate::{Subject, leading_number, look_up};
pub use expression::Condition;
pub use parse::{Expected, SyntaxError};
