//! What a CLI's own file works with while it sets up a run.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, anyhow};
use serde_json::Value;

use super::folder;
use crate::ask::attempt::Attempt;
use crate::process::{self, Ending, Finished, Supervisor};

/// In a line, it stands for the private folder.
pub const PRIVATE: &str = "$PRIVATE";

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
    /// The CLI was asked about itself, and failed.
    Failed(Attempt),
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

    /// What the CLI prints when it is asked about itself, as for its settings.
    pub fn query(&self, arguments: &[&str]) -> Result<Vec<u8>, NotStarted> {
        let mut command = folder::command_in(&self.private, self.command.get_program());
        command.args(arguments).envs(self.command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let (run, errors) =
            process::collect(command, String::new(), self.supervisor.limits.max_bytes, self.supervisor)?;
        if matches!(run.ending, Ending::Exited(status) if status.success()) {
            return Ok(run.output);
        }
        // The output is no answer, and may hold keys.
        Err(NotStarted::Failed(Attempt { run: Finished { output: Vec::new(), ..run }, errors, remedy: None }))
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

/// A rule must name the very path that is meant, so a path is never converted with a loss.
pub fn as_text(path: &Path) -> anyhow::Result<&str> {
    path.to_str().with_context(|| format!("--allow-read cannot name {}, which is not UTF-8", path.display()))
}

/// Puts `ours` over the user's settings, key by key.
pub fn merge(ours: Value, users: &mut Value) {
    match (ours, users) {
        (Value::Object(ours), Value::Object(users)) => {
            ours.into_iter().for_each(|(key, value)| merge(value, users.entry(key).or_insert(Value::Null)));
        }
        (ours, users) => *users = ours,
    }
}

/// If the word at `index` gives one of `options` its value: what stands before the value in that word, and the value.
pub fn value_at<'a>(words: &'a [OsString], index: usize, options: &[&str]) -> Option<(&'a str, &'a str)> {
    let word = words[index].to_str()?;
    if words[..index].last().is_some_and(|before| options.iter().any(|option| before == option)) {
        return Some(("", word));
    }
    let (option, value) = word.split_once('=')?;
    options.contains(&option).then(|| (&word[..=option.len()], value))
}
