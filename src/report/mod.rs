//! Decisions put into words, for people, agents and CI services. Each report renders to text; `cli` writes it.

pub mod audience;
mod blocks;
mod colour;
mod coverage;
pub mod explain;
mod finding;
mod github;
mod gitlab;
pub mod hook;
pub mod inert;
pub mod json;
mod kind;
mod markdown;
pub mod names;
pub mod outputs;
pub mod problems;
pub mod reasons;
mod result;
pub mod review;
pub mod secrets;
mod summary;
pub mod syntax;
pub mod terminal;
mod usage;

pub use kind::{Destination, ReportKind};
pub use result::Report;
