//! How much of a change the agent is sent.

use super::leave_out::NotShown;

#[derive(Default)]
pub struct Coverage {
    pub origin: Origin,
    /// Zero if the material is no diff.
    pub files: usize,
    pub parts: usize,
    pub not_shown: Vec<NotShown>,
}

/// Where the material came from.
#[derive(Clone, Default)]
pub enum Origin {
    #[default]
    StandardInput,
    Range(String),
    Staged,
}
