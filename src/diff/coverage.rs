//! How much of a change the agent is sent.

use super::kind::Hidden;
use super::leave_out::NotShown;
use crate::problem::{Problem, ProblemKind, Unseen};

#[derive(Default)]
pub struct Coverage {
    pub origin: Origin,
    /// Zero if the material is no diff.
    pub files: usize,
    /// How many of those git does not track.
    pub untracked: usize,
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

impl Coverage {
    /// What keeps a pass from covering the change.
    pub fn unseen(&self) -> Option<Problem> {
        let paths = |why: Hidden| {
            Vec::from_iter(self.not_shown.iter().filter(|file| file.why == why).map(|file| file.path.clone()))
        };
        let unseen = Unseen {
            binary: paths(Hidden::Binary),
            cut: paths(Hidden::Cut),
            renamed: paths(Hidden::RenamedIntoView),
            untracked_env: paths(Hidden::UntrackedEnv),
        };
        self.not_shown.iter().any(|file| file.why.stops_pass()).then(|| ProblemKind::Unseen(unseen).into())
    }
}
