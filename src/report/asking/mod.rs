//! What is written to an agent, so that its answer can be checked.

mod flaw;
mod instruction;
mod message;
mod schema;
mod shape;

pub use flaw::flaw;
pub use instruction::instruction;
pub use message::{Question, second_chance};
pub use schema::schema;
