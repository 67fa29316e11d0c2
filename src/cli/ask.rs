//! `verdict ask`

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::anyhow;
use clap::ValueHint;

use super::agent::{self, Ending, Finished};
use super::console::{Console, Status};
use super::gating::GateOptions;
use super::options::{StatementOptions, word};
use super::reports;
use crate::decide::{self, Outcome, Settings, retry};
use crate::input::{self, Input};
use crate::problem::{Cause, Kind, Problem};
use crate::report::asking::{self, Question};
use crate::report::{Report, problems};
use crate::words::Token;

const NAME: &str = "ask";

#[derive(clap::Args)]
#[command(
    after_help = "\
Example:
  git diff origin/main... | verdict ask 'Review this diff' -- \\
    claude -p --bare --setting-sources user
COMMAND gets TASK, then standard input, then an instruction on how to answer.
Prints WORK_VERIFIED (exit 0), HOLLOW_SUCCESS (1) or INSUFFICIENT_EVIDENCE (3).",
    mut_arg("nonce", |arg| arg.help("The value that the answer must carry [default: random]")),
    // `ask` always repairs, and the nonce says which object is the answer and where it must stand.
    mut_arg("repair", |arg| arg.hide(true)),
    mut_arg("at_end", |arg| arg.hide(true)),
    mut_arg("pick", |arg| arg.hide(true))
)]
pub struct Args {
    /// What to do with standard input [default: standard input is the whole prompt]
    #[arg(value_parser = word, value_hint = ValueHint::Other)]
    task: Option<String>,
    /// The agent, which reads its prompt from standard input; no shell is used
    #[arg(last = true, required = true, value_hint = ValueHint::CommandName)]
    command: Vec<OsString>,
    /// How often to retry an unusable reply
    #[arg(long, value_name = "N", default_value_t = 1, value_hint = ValueHint::Other)]
    retries: u32,
    /// Keep the command's last output, as it came
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    gate: GateOptions,
}

impl Args {
    pub fn run(mut self, console: &mut Console) -> anyhow::Result<Status> {
        let nonce = self.gate.nonce().take().map_or_else(random_nonce, Ok)?;
        *self.gate.nonce() = Some(nonce.clone());
        self.gate.reports(self.save.as_deref()).check(&[], console)?;
        let mut settings = self.gate.settings(&StatementOptions::default())?;
        settings.rules.repair = true;

        let (outcome, output) = match console.read(None, &self.gate.common) {
            Ok(material) => self.converse(material, &nonce, &settings, console)?,
            Err(problem) => (Problem::from(Kind::NoMaterial(problem)).into(), Vec::new()),
        };
        let saved =
            self.save.as_deref().map_or(Ok(()), |path| reports::replace(path, console, |out| out.write_all(&output)));
        let mut outcome = self.gate.complete(outcome);
        outcome.review.sort();
        let report = Report { command: NAME, outcome: &outcome, inputs: &[], roots: &reports::roots() };
        saved.and(self.gate.conclude(&report, &settings, console))
    }

    /// Gives the outcome of the last try, and its output.
    fn converse(
        &self,
        material: String,
        nonce: &str,
        settings: &Settings,
        console: &mut Console,
    ) -> anyhow::Result<(Outcome, Vec<u8>)> {
        let common = &self.gate.common;
        let instruction = asking::instruction(settings);
        let question = Question { task: self.task.as_deref(), nonce, instruction: &instruction };
        let (material, mut addition, mut retries) = (Arc::new(material), String::new(), 0);
        if console.has_terminal() {
            console.tell(NAME, common, &format!("asking {}", self.command[0].display()));
        }
        loop {
            let message = [question.opening().into(), material.clone(), question.closing(&material, &addition).into()];
            let run = agent::run(&self.command, message, common.max_bytes)?;
            let (outcome, text) = judge(&run, settings, common.max_bytes);
            let may_ask_again = retries < self.retries && retry::may_ask_again(&text, &outcome.decision, settings);
            let Some(problem) = outcome.decision.problem().filter(|_| may_ask_again) else {
                return Ok((outcome, run.output));
            };
            retries += 1;
            let why = problems::detail(problem);
            console.tell(NAME, common, &format!("asking again ({retries} of {}), as {why}", self.retries));
            addition = asking::second_chance(&retry::own_words(&text, settings), problem, nonce);
        }
    }
}

/// Also gives the output as text.
fn judge(run: &Finished, settings: &Settings, max_bytes: u64) -> (Outcome, String) {
    let input = Input { reader: Box::new(&run.output[..]), max_bytes, length: Some(run.output.len() as u64) };
    let (outcome, text) = match input::read(input) {
        Ok(text) => (decide::decide(&text, settings), text),
        Err(problem) if problem.cause() == Cause::NoInput => (Problem::from(Kind::EmptyAnswer).into(), String::new()),
        Err(problem) if matches!(*problem.kind, Kind::TooLong(_)) => {
            (Problem::from(Kind::OutputTooLong(max_bytes)).into(), String::new())
        }
        Err(problem) => (problem.into(), String::new()),
    };
    match run.ending {
        Ending::Exited(status) if !status.success() && outcome.decision.token != Token::Fail => {
            let error = outcome.decision.problem().filter(|problem| problem.cause() == Cause::AgentError).cloned();
            let problem = Problem::from(Kind::CommandFailed(status.to_string().replace(": ", " "), error));
            (Outcome { review: outcome.review, trace: outcome.trace, ..problem.into() }, text)
        }
        Ending::Exited(_) | Ending::WroteTooMuch => (outcome, text),
    }
}

fn random_nonce() -> anyhow::Result<String> {
    let number =
        getrandom::u32().map_err(|error| anyhow!("the system gives no random bytes ({error}); name a --nonce"))?;
    Ok(format!("{number:08x}"))
}
