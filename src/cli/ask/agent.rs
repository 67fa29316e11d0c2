//! The agent as a command, whose run is reported as it goes.

use std::process::{Command, Stdio};
use std::sync::mpsc::SyncSender;

use super::args::Args;
use super::relay::Relay;
use super::view::Event;
use crate::ask::{Agent, Attempt, Message, NotStarted, PartNumber, Retry, SourceCopy};
use crate::problem::Remedy;
use crate::process::{self, Observer, Supervisor};
use crate::report::problems;

/// What the runs of all parts share.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub args: &'a Args,
    pub copy: Option<&'a SourceCopy>,
    pub supervisor: &'a Supervisor<'a>,
    pub has_terminal: bool,
}

pub struct CommandAgent<'a> {
    runner: Runner<'a>,
    part: PartNumber,
    events: &'a SyncSender<Event>,
    relay: Relay,
}

impl<'a> CommandAgent<'a> {
    pub fn new(runner: Runner<'a>, part: PartNumber, events: &'a SyncSender<Event>) -> Self {
        Self { runner, part, events, relay: Relay::default() }
    }

    fn command(&self) -> Result<Command, NotStarted> {
        let Runner { args, copy, supervisor, has_terminal } = self.runner;
        let Some(agent) = args.agent else {
            let mut command = Command::new(&args.command[0]);
            // The caller's own command may want to prompt on the terminal.
            command.args(&args.command[1..]).stderr(if has_terminal { Stdio::inherit() } else { Stdio::piped() });
            return Ok(command);
        };
        let mut command = agent.command(&args.command, copy, supervisor)?;
        command.stderr(Stdio::piped());
        Ok(command)
    }

    fn report(&self, event: Event) {
        // The receiver is gone only if not all workers could start, and then there is no result to show.
        let _ = self.events.send(event);
    }

    fn pass_on(&self, lines: String) {
        if !lines.is_empty() {
            self.report(Event::Errors(lines));
        }
    }
}

impl Agent for CommandAgent<'_> {
    fn run(&mut self, message: Message) -> anyhow::Result<Attempt> {
        let Runner { args, supervisor, .. } = self.runner;
        let remedy = args.agent.map(|agent| Remedy::Version { program: agent.name, tested: agent.tested_version });
        let command = match self.command() {
            Ok(command) => command,
            Err(NotStarted::Error(error)) => return Err(error),
            Err(NotStarted::Failed(attempt)) => {
                return Ok(Attempt { remedy: attempt.remedy.clone().or(remedy), ..attempt });
            }
        };
        self.report(Event::Starts(self.part.index, args.agent.map(|agent| agent.line(command.get_args()))));
        let run = process::run(command, message.into(), supervisor.limits.max_bytes, supervisor, self);
        let (last_line, errors) = std::mem::take(&mut self.relay).finish();
        self.pass_on(last_line);
        let attempt = Attempt { run: run?, errors, remedy };
        Ok(match self.runner.copy {
            Some(copy) => attempt.rewritten(|output| copy.with_users_paths(output)),
            None => attempt,
        })
    }

    fn announce(&mut self, retry: Retry) {
        let news = match retry {
            Retry::Starts(number, problem) => {
                format!("asking again ({number} of {}), as {}", self.runner.args.retries, problems::detail(problem))
            }
            Retry::WouldEraseObjection => "no retry follows, as the reply may speak against the work".to_owned(),
        };
        self.report(Event::News(self.part.name().map_or(String::new(), |name| format!("in {name}, ")) + &news));
    }
}

impl Observer for CommandAgent<'_> {
    fn output(&mut self, piece: &[u8]) {
        self.report(Event::Output(self.part.index, piece.to_vec()));
    }

    fn errors(&mut self, piece: &[u8]) {
        let lines = self.relay.add(piece);
        self.pass_on(lines);
    }
}
