//! Ways to run `verdict`, and inputs to run it on.

#[cfg(unix)]
pub mod agent_scripts;
pub mod answers;
pub mod envelopes;
pub mod fragments;
pub mod manual;
pub mod markdown;
pub mod oracles;
pub mod random;
#[cfg(unix)]
pub mod repository;
mod run;
pub mod runner;
mod shell;
#[cfg(unix)]
pub mod stand_ins;

pub use run::{FAIL, PASS, Ran, all_exit, verdict};
pub use shell::Shell;
