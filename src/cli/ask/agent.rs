//! The agent as a command, whose run is shown on the console and saved as it goes.

use std::env;
use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use super::progress::Progress;
use super::relay::Relay;
use super::saved::Saved;
use super::{Args, NAME};
use crate::ask::process::{self, Observer, Supervisor};
use crate::ask::{Agent, Message, NotStarted, Reply, Retry};
use crate::cli::console::Console;
use crate::problem::Remedy;
use crate::report::problems;

pub struct CommandAgent<'a, 's, 'c> {
    args: &'a Args,
    readable: Option<&'a Path>,
    supervisor: &'a Supervisor<'a>,
    view: View<'a, 's, 'c>,
    /// What `--agent` ran last.
    pub line: Option<String>,
}

/// Where a run goes as it arrives.
struct View<'a, 's, 'c> {
    console: &'a mut Console<'c>,
    saved: &'a mut Saved<'s>,
    relay: Relay,
    progress: Option<Progress>,
}

impl<'a, 's, 'c> CommandAgent<'a, 's, 'c> {
    pub fn new(
        args: &'a Args,
        readable: Option<&'a Path>,
        supervisor: &'a Supervisor<'a>,
        saved: &'a mut Saved<'s>,
        console: &'a mut Console<'c>,
    ) -> Self {
        let is_watched =
            console.has_terminal() && !args.gate.common.quiet && env::var_os("TERM").is_none_or(|name| name != "dumb");
        let program = args.agent.map_or_else(|| &*args.command[0], |agent| OsStr::new(agent.name));
        let view =
            View { console, saved, relay: Relay::default(), progress: is_watched.then(|| Progress::new(program)) };
        Self { args, readable, supervisor, view, line: None }
    }

    fn command(&mut self) -> Result<Command, NotStarted> {
        let words = &self.args.command;
        let Some(agent) = self.args.agent else {
            let mut command = Command::new(&words[0]);
            // The caller's own command may want to prompt there.
            let errors = if self.view.console.has_terminal() { Stdio::inherit() } else { Stdio::piped() };
            command.args(&words[1..]).stderr(errors);
            return Ok(command);
        };
        let mut command = agent.command(words, self.readable, self.supervisor)?;
        command.stderr(Stdio::piped());
        self.line = Some(agent.line(command.get_args()));
        Ok(command)
    }
}

impl Agent for CommandAgent<'_, '_, '_> {
    fn run(&mut self, message: Message) -> anyhow::Result<Reply> {
        let remedy = self.args.agent.map(|agent| Remedy::Version { program: agent.name, tested: agent.tested_version });
        self.view.saved.start_again();
        let command = match self.command() {
            Ok(command) => command,
            Err(NotStarted::Error(error)) => return Err(error),
            Err(NotStarted::Failed(run, errors)) => return Ok(Reply { run, errors, remedy }),
        };
        let run = process::run(command, message, self.supervisor, &mut self.view);
        let (last_line, errors) = std::mem::take(&mut self.view.relay).finish();
        self.view.show(&last_line);
        Ok(Reply { run: run?, errors, remedy })
    }

    fn announce(&mut self, retry: Retry) {
        let news = match retry {
            Retry::Starts(number, problem) => {
                format!("asking again ({number} of {}), as {}", self.args.retries, problems::detail(problem))
            }
            Retry::WouldEraseObjection => "no retry follows, as the reply may speak against the work".to_owned(),
        };
        self.view.console.tell(NAME, &self.args.gate.common, &news);
    }
}

impl View<'_, '_, '_> {
    /// Takes the progress line away first.
    fn show(&mut self, lines: &str) {
        let erasure = self.progress.as_mut().map_or("", Progress::erase);
        self.console.say_rendered(&format!("{erasure}{lines}"));
    }
}

impl Observer for View<'_, '_, '_> {
    fn output(&mut self, piece: &[u8]) {
        self.saved.add(piece);
    }

    fn errors(&mut self, piece: &[u8]) {
        let lines = self.relay.add(piece);
        self.show(&lines);
    }

    fn tick(&mut self, output_length: usize) {
        if let Some(line) = self.progress.as_mut().and_then(|progress| progress.update(output_length)) {
            self.console.say_rendered(&line);
        }
    }
}
