//! Asks an agent for an answer that can be checked: what it is told, how it is run, and when it is asked again.

mod agents;
mod attempt;
mod combine;
mod copy;
mod feedback;
mod instruction;
mod message;
mod schema;
mod shape;
mod tries;

pub use agents::{AGENTS, KnownAgent, NotStarted, logins};
pub use attempt::Attempt;
pub use combine::combine_parts;
pub use copy::{SourceCopy, check_folder};
pub use feedback::feedback;
pub use instruction::instruction;
pub use message::{Message, PartNumber, Question};
pub use schema::schema;
pub use tries::{Agent, Retry, ask};
