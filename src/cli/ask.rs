//! `verdict ask`

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::anyhow;
use clap::ValueHint;

use super::console::{Console, Status};
use super::gating::GateOptions;
use super::options::{StatementOptions, word};
use super::reports;
use crate::ask::process::{self, Finished};
use crate::ask::{self, Agent, Message, Question, Retry};
use crate::input;
use crate::problem::{Kind, Problem};
use crate::report::{Report, problems};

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
        let nonce = self.gate.nonce().take().map_or_else(random_word, Ok)?;
        *self.gate.nonce() = Some(nonce.clone());
        self.gate.reports(self.save.as_deref()).check(&[], console)?;
        let mut settings = self.gate.settings(&StatementOptions::default())?;
        settings.rules.repair = true;

        let (outcome, output) = match console.open(None, self.gate.common.max_bytes).and_then(input::read_material) {
            Ok(material) => {
                if console.has_terminal() {
                    console.tell(NAME, &self.gate.common, &format!("asking {}", self.command[0].display()));
                }
                let question = Question {
                    task: self.task.as_deref(),
                    material: material.into(),
                    nonce: &nonce,
                    boundary: &random_word()?,
                    settings: &settings,
                };
                ask::ask(&question, self.retries, self.gate.common.max_bytes, &mut Command { args: &self, console })?
            }
            Err(problem) => (Problem::from(Kind::NoMaterial(problem)).into(), Vec::new()),
        };
        let saved =
            self.save.as_deref().map_or(Ok(()), |path| reports::replace(path, console, |out| out.write_all(&output)));
        let mut outcome = self.gate.complete(outcome);
        outcome.review.sort();
        let report = Report { command: NAME, outcome: &outcome, inputs: &[], roots: &reports::roots() };
        saved.and(self.gate.conclude(&report, &settings, console))
    }
}

/// The command after `--`.
struct Command<'a, 'c> {
    args: &'a Args,
    console: &'a mut Console<'c>,
}

impl Agent for Command<'_, '_> {
    fn run(&mut self, message: Message) -> anyhow::Result<Finished> {
        process::run(&self.args.command, message, self.args.gate.common.max_bytes)
    }

    fn announce(&mut self, retry: Retry) {
        let news = match retry {
            Retry::Starts(number, problem) => {
                format!("asking again ({number} of {}), as {}", self.args.retries, problems::detail(problem))
            }
            Retry::WouldEraseObjection => "no retry follows, as the reply may speak against the work".to_owned(),
        };
        self.console.tell(NAME, &self.args.gate.common, &news);
    }
}

fn random_word() -> anyhow::Result<String> {
    let number = getrandom::u32().map_err(|error| anyhow!("the system gives no random bytes ({error})"))?;
    Ok(format!("{number:08x}"))
}
