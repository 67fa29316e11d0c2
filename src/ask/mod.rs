//! Asks an agent for an answer that can be checked: what it is told, how it is run, and when it is asked again.

mod agents;
mod attempt;
mod cache;
mod call;
mod combine;
mod copy;
mod event;
mod feedback;
mod instruction;
mod message;
mod plan;
mod queue;
mod review;
mod schema;
mod shape;
mod tries;

pub use agents::{AGENTS, KnownAgent};
pub use copy::check_folder;
pub use event::{Event, PartEvent};
pub use feedback::feedback;
pub use instruction::instruction;
pub use message::PartNumber;
pub use plan::{Plan, USUAL_TASK};
pub use review::{not_asked, review};
pub use schema::schema;
