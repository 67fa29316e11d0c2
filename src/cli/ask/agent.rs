//! The agent as a command, whose run is shown on the console and saved as it goes.

use std::env;
use std::io::{self, ErrorKind};
use std::process::{Command, Stdio};

use anyhow::{Context, bail};
use tempfile::TempDir;

use super::progress::Progress;
use super::relay::Relay;
use super::saved::Saved;
use super::{Args, NAME};
use crate::ask::process::{self, Observer, Supervisor};
use crate::ask::{Agent, Message, Reply, Retry};
use crate::cli::console::Console;
use crate::report::problems;

pub struct CommandAgent<'a, 's, 'c> {
    args: &'a Args,
    supervisor: &'a Supervisor<'a>,
    /// Where the command starts, if not here.
    folder: Option<TempDir>,
    view: View<'a, 's, 'c>,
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
        supervisor: &'a Supervisor<'a>,
        saved: &'a mut Saved<'s>,
        console: &'a mut Console<'c>,
    ) -> anyhow::Result<Self> {
        let is_watched =
            console.has_terminal() && !args.gate.common.quiet && env::var_os("TERM").is_none_or(|name| name != "dumb");
        let progress = is_watched.then(|| Progress::new(command(args).get_program()));
        let folder = folder_away_from_the_checkout(args, console)?;
        Ok(Self { args, supervisor, folder, view: View { console, saved, relay: Relay::default(), progress } })
    }
}

fn folder_away_from_the_checkout(args: &Args, console: &mut Console) -> anyhow::Result<Option<TempDir>> {
    let Some(agent) = args.agent else { return Ok(None) };
    let (here, home) = (env::current_dir().context("cannot find the current folder")?, env::home_dir());
    let Some(file) = agent.unsafe_file(&here, home.and_then(|home| home.canonicalize().ok()).as_deref()) else {
        return Ok(None);
    };
    let news = format!(
        "{} would load {}, so it runs in an empty folder and sees only the material",
        agent.name,
        file.display()
    );
    console.tell(NAME, &args.gate.common, &news);
    TempDir::with_prefix("verdict-").map(Some).context("cannot make an empty folder for the agent")
}

fn command(args: &Args) -> Command {
    if let Some(agent) = args.agent {
        return agent.command(&args.command);
    }
    let mut command = Command::new(&args.command[0]);
    command.args(&args.command[1..]);
    command
}

impl Agent for CommandAgent<'_, '_, '_> {
    fn run(&mut self, message: Message) -> anyhow::Result<Reply> {
        let (view, mut command) = (&mut self.view, command(self.args));
        command.stderr(if view.console.has_terminal() { Stdio::inherit() } else { Stdio::piped() });
        if let Some(folder) = &self.folder {
            // OpenCode believes `PWD`.
            command.current_dir(folder).env("PWD", folder.path());
        }
        view.saved.start_again();
        let run = process::run(command, message, self.supervisor, view);
        if let Some(progress) = &mut view.progress {
            view.console.say_rendered(progress.erase());
        }
        let (last_line, errors) = std::mem::take(&mut view.relay).finish();
        view.console.say_rendered(&last_line);
        let is_missing = |error: &anyhow::Error| {
            error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::NotFound)
        };
        match (run, self.args.agent) {
            (Err(error), Some(agent)) if is_missing(&error) => {
                bail!("{} is not on PATH; install it, as with `{}`", agent.name, agent.install)
            }
            (run, _) => Ok(Reply { run: run?, errors }),
        }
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

impl Observer for View<'_, '_, '_> {
    fn output(&mut self, piece: &[u8]) {
        self.saved.add(piece);
    }

    fn errors(&mut self, piece: &[u8]) {
        self.console.say_rendered(&self.relay.add(piece));
    }

    fn tick(&mut self, output_length: usize) {
        if let Some(line) = self.progress.as_mut().and_then(|progress| progress.update(output_length)) {
            self.console.say_rendered(&line);
        }
    }
}
