//! Asks an agent for an answer that can be checked: what it is told, how it is run, and when it is asked again.

mod agents;
mod copy;
mod feedback;
mod instruction;
mod message;
mod reply;
mod schema;
mod shape;
mod tries;
mod whole;

pub use agents::{AGENTS, KnownAgent, NotStarted, logins};
pub use copy::{SourceCopy, check_folder};
pub use feedback::feedback;
pub use instruction::instruction;
pub use message::{Message, Part, Question};
pub use reply::Reply;
pub use schema::schema;
pub use tries::{Agent, Retry, ask};
pub use whole::whole;
