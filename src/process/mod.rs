//! Runs the commands of `ask`, and ends them. No other code starts or signals a process.
//!
//! The command stays in our process group, so it can prompt on the terminal, and a KILL to the group reaches it too.

mod background;
mod git;
#[cfg(windows)]
mod job;
mod limits;
#[cfg(unix)]
mod listing;
mod pipes;
mod root;
mod run;
mod signals;
mod supervisor;
#[cfg_attr(windows, path = "tree_windows.rs")]
mod tree;

pub use background::Background;
pub use git::{git_in, without_git};
pub use limits::Limits;
pub use pipes::{Ending, Observer};
pub use run::{Finished, collect, run};
pub use signals::Signals;
pub use supervisor::{Supervisor, is_private_folder};
