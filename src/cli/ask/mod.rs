//! `verdict ask`

mod agent;
mod material;
mod progress;
mod readable;
mod relay;
mod saved;
mod stream;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use agent::CommandAgent;
use anyhow::Context;
use clap::ValueHint;
use clap::builder::{PossibleValue, TypedValueParser};
use saved::Saved;

use super::console::{Console, Status};
use super::gating::GateOptions;
use super::options::{StatementOptions, size, word};
use super::reports;
use crate::ask::process::{Limits, Signals, Supervisor};
use crate::ask::{self, AGENTS, Channel, KnownAgent, Question, random_word};
use crate::decide::MOST_SHOWN;
use crate::problem::{Problem, ProblemKind};
use crate::report::explain::Shown;
use crate::report::{Report, review};

const NAME: &str = "ask";
const EXAMPLE: &str = "\
Example:
  set -o pipefail
  git diff origin/main... | verdict ask 'Review this diff' --agent claude
The agent gets TASK, then standard input, then an instruction on how to answer.
Prints WORK_VERIFIED (exit 0), HOLLOW_SUCCESS (1) or INSUFFICIENT_EVIDENCE (3).";

#[derive(clap::Args)]
#[command(
    after_help = EXAMPLE,
    mut_arg("nonce", |arg| arg.help("What the answer must carry [default: random]")),
    // `ask` always repairs, and the nonce says which object is the answer and where it must stand.
    mut_arg("repair", |arg| arg.hide(true)),
    mut_arg("at_end", |arg| arg.hide(true)),
    mut_arg("pick", |arg| arg.hide(true)),
    // The instruction gives the field and the words, so few callers name their own.
    mut_arg("field", |arg| arg.hide_short_help(true)),
    mut_arg("pass", |arg| arg.hide_short_help(true)),
    mut_arg("fail", |arg| arg.hide_short_help(true))
)]
pub struct Args {
    /// What to do with standard input [default: standard input is the whole prompt]
    #[arg(value_parser = word, value_hint = ValueHint::Other)]
    task: Option<String>,
    /// More words for --agent; or else any command that reads its prompt from standard input (no shell is used)
    #[arg(last = true, required_unless_present = "agent", value_hint = ValueHint::CommandName)]
    command: Vec<OsString>,
    /// Run this CLI safely: claude, codex, gemini or others
    #[arg(long, value_name = "NAME", value_parser = AgentName, hide_possible_values = true)]
    agent: Option<&'static KnownAgent>,
    /// Let claude or codex read this folder, except .git and .env*
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, hide_short_help = true)]
    allow_read: Option<PathBuf>,
    /// How often to retry an unusable reply
    #[arg(long, value_name = "N", default_value_t = 1, value_hint = ValueHint::Other)]
    retries: u32,
    /// End the run after this long, as in 90s or 10m
    #[arg(long, value_name = "DURATION", value_parser = duration, allow_hyphen_values = true, value_hint = ValueHint::Other)]
    timeout: Option<Duration>,
    /// Refuse material longer than this (K, M and G are powers of 1024)
    #[arg(long, value_name = "SIZE", value_parser = size, allow_hyphen_values = true, value_hint = ValueHint::Other, hide_short_help = true)]
    max_material: Option<u64>,
    /// Keep the command's last output, as it came
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    gate: GateOptions,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        let signals =
            if console.is_process { Signals::catch().context("cannot catch signals")? } else { Signals::default() };
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let limits = Limits { max_bytes: self.gate.common.max_bytes, deadline };
        stream::until(deadline, console, |console| self.review(limits, &signals, console))?
    }

    fn review(mut self, limits: Limits, signals: &Signals, console: &mut Console) -> anyhow::Result<Status> {
        let nonce = self.gate.nonce().take().map_or_else(random_word, Ok)?;
        *self.gate.nonce() = Some(nonce.clone());
        self.gate.reports(self.save.as_deref()).check(&[], console)?;
        let mut settings = self.gate.settings(&StatementOptions::default())?;
        settings.scan.repair = true;
        if let Some(agent) = self.agent.filter(|_| !self.gate.names_format()) {
            settings.wrapping = agent.format;
        }
        if !self.gate.common.quiet {
            settings.keep.findings = settings.keep.findings.max(MOST_SHOWN);
        }
        let (mut saved, mut line) = (self.prepare_files(console)?, None);
        let readable = readable::folder(&self, console)?;
        let (readable, roots) = (readable.as_deref(), reports::roots());

        let outcome = match material::read(self.max_material, limits, &self.gate.common, console) {
            Ok(material) => {
                let (task, material, boundary) = (self.task.as_deref(), material.into(), &random_word()?);
                let channel = self.agent.map_or_else(Channel::default, |agent| agent.channel(readable));
                let question = Question { task, material, nonce: &nonce, boundary, settings: &settings, channel };
                Supervisor::watch(limits, signals, |supervisor| {
                    let mut agent = CommandAgent::new(&self, readable, supervisor, &mut saved, console);
                    let outcome = ask::ask(&question, self.retries, limits.max_bytes, &mut agent);
                    line = agent.line;
                    outcome
                })??
            }
            Err(problem) => Problem::from(ProblemKind::NoMaterial(problem)).into(),
        };
        let saved = saved.finish(console);
        let mut outcome = self.gate.complete(outcome);
        outcome.review.sort();
        let report = Report { command: NAME, outcome: &outcome, inputs: &[], roots: &roots };
        let shows_review = !self.gate.common.quiet && review::has_news(&outcome);
        saved.and(self.gate.conclude(
            &report,
            &settings,
            Shown { review: shows_review, command: line.as_deref() },
            console,
        ))
    }

    /// Whatever stops this run, no earlier pass stays on disk. And a path that cannot be written costs no call to the agent.
    fn prepare_files(&self, console: &mut Console) -> anyhow::Result<Saved<'_>> {
        let outcome = self.gate.complete(Problem::from(ProblemKind::Unfinished).into());
        let placeholder = Report { command: NAME, outcome: &outcome, inputs: &[], roots: &[] };
        let prepared = self.gate.reports(None).prepare(&placeholder, console);
        prepared.and(Saved::new(self.save.as_deref(), console))
    }
}

pub fn long_help() -> String {
    let lines = AGENTS.map(|agent| format!("\n  {}\n    {}", agent.name, agent.usual_line()));
    format!(
        "{EXAMPLE}\n\nWhat --agent runs, in a private folder $PRIVATE (ollama needs the model after --):{}",
        lines.concat()
    )
}

/// Completions offer the names, and an unknown one is also told of `--`.
#[derive(Clone)]
struct AgentName;

impl TypedValueParser for AgentName {
    type Value = &'static KnownAgent;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let advice = || {
            format!("expected one of {}; name any other command after --", AGENTS.map(|agent| agent.name).join(", "))
        };
        let find = move |name: &str| AGENTS.iter().find(|agent| agent.name == name).ok_or_else(advice);
        find.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(AGENTS.iter().map(|agent| PossibleValue::new(agent.name))))
    }
}

/// A bare number is seconds. To `humantime`, `M` is months, which nobody means here.
fn duration(text: &str) -> Result<Duration, &'static str> {
    let unit = if text.parse::<f64>().is_ok() { "s" } else { "" };
    let parsed = humantime::parse_duration(&format!("{text}{unit}")).ok();
    parsed
        .filter(|duration| !duration.is_zero() && !text.contains('M'))
        .ok_or("expected a time such as 90, 90s, 10m or 1h")
}
