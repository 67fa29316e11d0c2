//! What is known of a CLI, and the command that follows from it.

use std::ffi::{OsStr, OsString};
use std::process::Command;

use anyhow::{Context, anyhow};

use super::folder;
use super::launch::{Launch, NotStarted, PRIVATE, expand};
use super::safe_options::SafeOptions;
use crate::ask::copy::SourceCopy;
use crate::ask::message::{Access, Channel};
use crate::envelope::Wrapping;
use crate::process::{Supervisor, without_git};

pub struct KnownAgent {
    /// Also the name of its program.
    pub name: &'static str,
    pub tested_version: &'static str,
    pub(super) install: &'static str,
    /// The variable that names the folder of its login, and that folder's default under the home folder.
    pub(super) login: Option<(&'static str, &'static str)>,
    pub format: Wrapping,
    pub(super) variables: &'static [(&'static str, &'static str)],
    /// Split at spaces. An option that takes a list never comes last, where it would take the caller's words too.
    pub(super) arguments: &'static str,
    /// None if it has no tools, and loads nothing from the folder that it starts in.
    pub(super) tools: Option<Tools>,
}

pub(super) struct Tools {
    /// The arguments that turn them all off.
    pub(super) off: &'static str,
    /// None unless the tests show that the agent can be kept inside the copy of `--allow-read`.
    pub(super) reading: Option<Reading>,
    /// Adds what depends on the user's own settings.
    pub(super) prepare: Option<Prepare>,
    /// It takes `@path` in its message for a file to attach, and no option stops that.
    pub(super) attaches_files: bool,
}

pub(super) struct Reading {
    /// It takes the place of `off`.
    pub(super) allow: fn(&mut Launch, &SourceCopy) -> Result<(), NotStarted>,
    pub(super) safe_options: SafeOptions,
}

type Prepare = fn(&mut Launch) -> Result<(), NotStarted>;

impl KnownAgent {
    pub fn can_read(&self) -> bool {
        self.tools.as_ref().is_some_and(|tools| tools.reading.is_some())
    }

    /// The first of the caller's `words` that could let the agent out of the copy.
    pub fn first_unsafe_word(&self, words: &[OsString]) -> Option<String> {
        self.tools.as_ref()?.reading.as_ref()?.safe_options.first_other(words)
    }

    pub fn channel<'a>(&self, copy: Option<&'a SourceCopy>) -> Channel<'a> {
        let escapes_at_signs = self.tools.as_ref().is_some_and(|tools| tools.attaches_files);
        Channel { access: copy.map_or(Access::NoTools, Access::Copy), escapes_at_signs }
    }

    /// `copy` is given only to an agent that can read.
    pub fn command(
        &self,
        words: &[OsString],
        copy: Option<&SourceCopy>,
        supervisor: &Supervisor,
    ) -> Result<Command, NotStarted> {
        let missing = |_| anyhow!("{} is not on PATH; install it, as with `{}`", self.name, self.install);
        let program = which::which(self.name).map_err(missing)?;
        let Some(tools) = &self.tools else {
            let mut command = without_git(&program);
            command.args(self.arguments.split_whitespace()).args(words);
            return Ok(command);
        };
        let private = supervisor.private_folder(folder::fill).context(folder::CANNOT_MAKE)?;
        let command = folder::command_in(&private, &program);
        let mut launch = Launch { command, words: words.to_vec(), private, supervisor };
        for (name, value) in self.variables {
            launch.command.env(name, expand(value, &launch.private));
        }
        launch.add(self.arguments);
        match copy.zip(tools.reading.as_ref()) {
            Some((copy, reading)) => (reading.allow)(&mut launch, copy)?,
            None => launch.add(tools.off),
        }
        if let Some(prepare) = tools.prepare {
            prepare(&mut launch)?;
        }
        launch.command.args(launch.words);
        Ok(launch.command)
    }

    /// As `--help` shows it, without what depends on the user's settings.
    pub fn usual_line(&self) -> String {
        let off = self.tools.as_ref().map_or("", |tools| tools.off);
        self.line(self.arguments.split_whitespace().chain(off.split_whitespace()).map(OsStr::new))
    }

    /// As one would type it into a shell.
    pub fn line<'a>(&self, arguments: impl Iterator<Item = &'a OsStr>) -> String {
        let mut words: Vec<_> =
            self.variables.iter().map(|(name, value)| format!("{name}={}", quoted(value))).collect();
        words.push(self.name.to_owned());
        words.extend(arguments.map(|word| quoted(&word.to_string_lossy())));
        words.join(" ")
    }
}

fn quoted(word: &str) -> String {
    let is_plain_byte = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.,:/=@".contains(&byte);
    let is_plain = !word.is_empty() && word.trim_start_matches(PRIVATE).bytes().all(is_plain_byte);
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
