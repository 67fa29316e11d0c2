//! Gets the material of `ask`, and decides what the agent is sent of it. It gives plain data, and knows of no agent.

mod content;
mod git;
mod links;
mod model;
mod prepare;
mod reveal;
mod task_files;
mod utf16;
mod working_tree;

pub use links::is_in_working_tree;
pub use model::{Change, Refusal, Request, USUAL_SPLIT};
pub use prepare::{from_git, from_pipe};
