//! All that the caller chose for a review, other than its material.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::agents::KnownAgent;
use crate::decide::Settings;

pub const USUAL_TASK: &str = "Review this diff";

pub struct Plan {
    /// None if the caller gave none.
    pub task: Option<String>,
    /// The author's account of the material, or empty.
    pub context: String,
    pub agent: Option<&'static KnownAgent>,
    /// More words for `agent`, or else the whole command.
    pub words: Vec<OsString>,
    /// The caller's own command may want to prompt on the terminal, so it is given standard error.
    pub has_terminal: bool,
    /// The folder of which the agent may read a copy.
    pub readable: Option<PathBuf>,
    pub cache: Option<PathBuf>,
    pub retries: u32,
    /// Without a nonce of the caller's, each part gets one of its own.
    pub settings: Settings,
    /// The folders in which a CI service may have checked out the repository.
    pub roots: Vec<String>,
}

impl Plan {
    pub fn program(&self) -> &OsStr {
        self.agent.map_or_else(|| &*self.words[0], |agent| OsStr::new(agent.name))
    }
}
