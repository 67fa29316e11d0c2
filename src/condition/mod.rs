//! Comparisons of fields with literals, in three-valued logic.

mod evaluate;
mod expression;
mod parse;
mod score;

pub use evaluate::{Subject, look_up};
pub use expression::{Condition, Literal, Term};
pub use parse::{Expected, SyntaxError};
pub use score::{is_only_score, opens_with_number};
