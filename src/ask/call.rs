//! Runs the agent's command for one part, and reports the run as it goes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc::SyncSender;

use super::agents::NotStarted;
use super::attempt::{Attempt, LAST_WORDS};
use super::copy::SourceCopy;
use super::event::{Event, PartEvent};
use super::message::{Message, PartNumber};
use super::plan::Plan;
use crate::invisible::without_spinner;
use crate::problem::Remedy;
use crate::process::{self, Observer, Supervisor};

/// What the calls for all parts share.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub plan: &'a Plan,
    pub copy: Option<&'a SourceCopy>,
    pub supervisor: &'a Supervisor<'a>,
}

pub struct Call<'a> {
    pub caller: Caller<'a>,
    pub part: PartNumber,
    pub events: &'a SyncSender<Event>,
}

struct Listener<'a> {
    call: &'a Call<'a>,
    /// At least the end of standard error.
    errors: Vec<u8>,
}

impl Call<'_> {
    pub fn run(&self, message: Message) -> anyhow::Result<Attempt> {
        let Caller { plan, copy, supervisor } = self.caller;
        let remedy = plan.agent.map(|agent| Remedy::Version { program: agent.name, tested: agent.tested_version });
        let command = match self.command() {
            Ok(command) => command,
            Err(NotStarted::Error(error)) => return Err(error),
            Err(NotStarted::Failed(attempt)) => return Ok(Attempt { remedy: attempt.remedy.or(remedy), ..attempt }),
        };
        self.report(PartEvent::RunStarts(plan.agent.map(|agent| agent.line(command.get_args()))));
        let mut listener = Listener { call: self, errors: Vec::new() };
        let run = process::run(command, message.into(), supervisor.limits.max_bytes, supervisor, &mut listener);
        self.report(PartEvent::RunEnds);
        let errors: String =
            String::from_utf8_lossy(&listener.errors).split_inclusive('\n').map(without_spinner).collect();
        let remedy = remedy.map(|usual| if speaks_of_login(&errors) { Remedy::Login } else { usual });
        let attempt = Attempt { run: run?, errors, remedy };
        Ok(match copy {
            Some(copy) => attempt.rewritten(|output| copy.with_users_paths(output)),
            None => attempt,
        })
    }

    pub fn report(&self, event: PartEvent) {
        // The receiver is gone only if not all workers could start, and then there is no result to show.
        let _ = self.events.send(Event::OfPart(self.part, event));
    }

    fn command(&self) -> Result<Command, NotStarted> {
        let Caller { plan, copy, supervisor } = self.caller;
        let Some(agent) = plan.agent else {
            // By itself, `Command` would find only an `.exe` on Windows, and npm installs a `.cmd`.
            let found = cfg!(windows).then(|| which::which(plan.program()).ok()).flatten();
            let mut command = Command::new(found.as_deref().map_or(plan.program(), Path::as_os_str));
            command.args(&plan.words[1..]).stderr(if plan.has_terminal { Stdio::inherit() } else { Stdio::piped() });
            return Ok(command);
        };
        let mut command = agent.command(&plan.words, copy, supervisor)?;
        command.stderr(Stdio::piped());
        Ok(command)
    }
}

fn speaks_of_login(errors: &str) -> bool {
    let errors = errors.to_lowercase();
    ["login", "log in", "logged in", "sign in", "auth", "credential", "key", "401"]
        .iter()
        .any(|word| errors.contains(word))
}

impl Observer for Listener<'_> {
    fn output(&mut self, piece: &[u8]) {
        self.call.report(PartEvent::Output(piece.to_vec()));
    }

    fn errors(&mut self, piece: &[u8]) {
        self.errors.drain(..self.errors.len().saturating_sub(LAST_WORDS));
        self.errors.extend(piece);
        self.call.report(PartEvent::Errors(piece.to_vec()));
    }
}
