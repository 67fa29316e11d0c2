//! JSON read where it lies: checked once, then looked into one level at a time.
//!
//! `serde_json::Value` is not used on input. It costs ten times the input in memory, rounds numbers, reorders keys and
//! hides duplicates.

mod check;
mod error;
mod field;
mod key;
pub mod lenient;
pub mod number;
mod object;
mod probe;
mod quotes;
pub mod repair;
pub mod string;
mod value;

pub use check::Checker;
pub use error::{JsonError, JsonErrorKind};
pub use field::Field;
pub use object::{Duplicate, Object};
pub use probe::Prober;
pub use quotes::starts_key;
pub use string::Str;
pub use value::{Type, Value, tokens};
