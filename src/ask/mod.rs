//! Asks an agent for an answer that can be checked: what it is told, how it is run, and when it is asked again.

mod flaw;
mod instruction;
mod message;
pub mod process;
mod schema;
mod shape;
mod tries;

pub use flaw::flaw;
pub use instruction::instruction;
pub use message::{Message, Question};
pub use schema::schema;
pub use tries::{Agent, Retry, ask};
