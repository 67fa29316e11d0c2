//! What a CLI's own file works with while it sets up a run.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, anyhow};

use super::folder;
use crate::ask::process::{self, Ending, Finished, Supervisor};

/// In a line, it stands for the private folder.
pub const PRIVATE: &str = "$PRIVATE";
/// No agent may read a file or folder with one of these names, at any depth. A `*` stands for any ending.
pub const UNREADABLE: [&str; 2] = [".git", ".env*"];

/// One run of a CLI, while it is set up.
pub struct Launch<'a> {
    pub command: Command,
    /// The caller's words, which come last.
    pub words: Vec<OsString>,
    pub private: PathBuf,
    pub supervisor: &'a Supervisor<'a>,
}

pub enum NotStarted {
    Error(anyhow::Error),
    /// The CLI was asked for its settings, and ended in this way, with these words on its standard error.
    Failed(Finished, String),
}

impl From<anyhow::Error> for NotStarted {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

impl From<io::Error> for NotStarted {
    fn from(error: io::Error) -> Self {
        anyhow!(error).context(folder::CANNOT_MAKE).into()
    }
}

impl Launch<'_> {
    pub fn add(&mut self, arguments: &str) {
        self.command.args(arguments.split_whitespace().map(|word| expand(word, &self.private)));
    }

    /// What the CLI prints when it is asked for its own settings.
    pub fn query(&self, arguments: &[&str]) -> Result<Vec<u8>, NotStarted> {
        let mut command = folder::command_in(&self.private, self.command.get_program());
        command.args(arguments).envs(self.command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let (run, errors) = process::collect(command, self.supervisor.limits.max_bytes, self.supervisor)?;
        if matches!(run.ending, Ending::Exited(status) if status.success()) {
            return Ok(run.output);
        }
        // The output is no answer, and may hold keys.
        Err(NotStarted::Failed(Finished { output: Vec::new(), ..run }, errors))
    }
}

pub fn expand(word: &str, private: &Path) -> OsString {
    let Some(rest) = word.strip_prefix(PRIVATE) else { return word.into() };
    let mut path = private.as_os_str().to_owned();
    path.push(rest);
    path
}

/// Where a CLI keeps the user's settings and login: where `variable` says, or else under the home folder.
pub fn settings_folder(variable: &str, in_home: &str) -> Option<PathBuf> {
    let named = std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(std::env::home_dir()?.join(in_home)))?.canonicalize().ok()
}

/// A rule that names another path would protect nothing, so a path is never converted with a loss.
pub fn as_text(path: &Path) -> anyhow::Result<&str> {
    path.to_str().with_context(|| format!("--allow-read cannot name {}, which is not UTF-8", path.display()))
}
