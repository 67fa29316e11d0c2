//! JSON read where it lies: checked once, then looked into without building a tree.
//!
//! `serde_json::Value` is not used on input. It costs ten times the input in memory, rounds numbers, reorders keys and
//! hides duplicates.

mod check;
mod compact;
mod document;
mod field;
pub mod number;
mod outline;
pub mod repair;
pub mod string;
mod value;

pub use check::{Checker, Fault, Problem};
pub use compact::{tokens, write_compact};
pub use document::Document;
pub use field::Field;
pub use string::Str;
pub use value::{Duplicate, Kind, Value};
