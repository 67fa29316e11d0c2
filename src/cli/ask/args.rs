//! The arguments of `verdict ask`.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::change::ChangeOptions;
use crate::ask::{AGENTS, KnownAgent};
use crate::cli::gating::GateOptions;
use crate::cli::options::{size, word};

pub const NAME: &str = "ask";
const MATERIAL: &str = "What the agent is sent";
const AGENT: &str = "Running the agent";
const EXAMPLE: &str = "\
Example:
  verdict ask --diff origin/main... --agent claude
Prints WORK_VERIFIED (exit 0), HOLLOW_SUCCESS (1) or INSUFFICIENT_EVIDENCE (3).";

#[derive(clap::Args)]
#[command(
    after_help = EXAMPLE,
    mut_arg("nonce", |arg| arg.help("What the answer must carry [default: random]").hide_short_help(true)),
    mut_arg("fail_on", |arg| arg.help("Also fail on this severity, and all that are worse").hide_short_help(false)),
    // `ask` always repairs, and the nonce says which object is the answer and where it must stand.
    mut_arg("repair", |arg| arg.hide(true)),
    mut_arg("at_end", |arg| arg.hide(true)),
    mut_arg("pick", |arg| arg.hide(true)),
    // The instruction gives the field and the words, and `--agent` the format, so few callers name their own.
    mut_arg("from", |arg| arg.hide_short_help(true)),
    mut_arg("pass_if", |arg| arg.hide_short_help(true)),
    mut_arg("field", |arg| arg.hide_short_help(true)),
    mut_arg("pass", |arg| arg.hide_short_help(true)),
    mut_arg("fail", |arg| arg.hide_short_help(true))
)]
pub struct Args {
    /// What to do with the change, or with standard input
    #[arg(value_parser = word, value_hint = ValueHint::Other)]
    pub(super) task: Option<String>,
    /// More words for --agent, or any command that takes a prompt
    #[arg(last = true, value_hint = ValueHint::CommandName)]
    pub(super) command: Vec<OsString>,
    #[command(flatten, next_help_heading = MATERIAL)]
    pub(super) change: ChangeOptions,
    /// Add a file to the task, such as your rules (repeats)
    #[arg(long, value_name = "FILE", help_heading = MATERIAL)]
    pub(super) task_file: Vec<PathBuf>,
    /// Add the author's account, such as a description (repeats)
    #[arg(long, value_name = "FILE", hide_short_help = true, help_heading = MATERIAL)]
    pub(super) context: Vec<PathBuf>,
    /// Refuse material longer than this (K, M and G are powers of 1024)
    #[arg(long, value_name = "SIZE", value_parser = size, allow_hyphen_values = true, value_hint = ValueHint::Other, hide_short_help = true, help_heading = MATERIAL)]
    pub(super) max_material: Option<u64>,

    /// Run this CLI safely: claude, codex, gemini or others
    #[arg(long, value_name = "NAME", value_parser = AgentName, hide_possible_values = true, help_heading = AGENT)]
    pub(super) agent: Option<&'static KnownAgent>,
    /// Let claude or codex read a copy of this folder's source
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, hide_short_help = true, help_heading = AGENT)]
    pub(super) allow_read: Option<PathBuf>,
    /// Keep each reply here, and never ask the same twice
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, conflicts_with = "allow_read", hide_short_help = true, help_heading = AGENT)]
    pub(super) cache: Option<PathBuf>,
    /// How often to retry an unusable reply
    #[arg(long, value_name = "N", default_value_t = 1, value_hint = ValueHint::Other, help_heading = AGENT)]
    pub(super) retries: u32,
    /// End the run after this long [with --agent: 30m]
    #[arg(long, value_name = "DURATION", value_parser = duration, allow_hyphen_values = true, value_hint = ValueHint::Other, help_heading = AGENT)]
    pub(super) timeout: Option<Duration>,
    /// Keep the command's last output, as it came
    #[arg(long, value_name = "FILE", help_heading = AGENT)]
    pub(super) save: Option<PathBuf>,

    #[command(flatten)]
    pub(super) gate: GateOptions,
}

impl Args {
    /// Without a task, the material is the whole prompt.
    pub(super) fn has_task(&self) -> bool {
        self.task.is_some() || !self.task_file.is_empty() || self.change.runs_git()
    }
}

pub fn long_help() -> String {
    let lines = AGENTS.map(|agent| format!("\n  {}\n    {}", agent.name, agent.usual_line()));
    format!(
        "{EXAMPLE}\n\nWhat --agent runs, in a private folder $PRIVATE (ollama needs the model after --):{}",
        lines.concat()
    )
}

/// For a task that starts with `-`, clap's own tip is to put it after `--`, where it would be run as the command.
pub fn with_tip(mut error: clap::Error) -> clap::Error {
    if error.kind() == ErrorKind::UnknownArgument && error.get(ContextKind::SuggestedArg).is_none() {
        let tip = "give a task that starts with - in a file, with --task-file; an agent's own options go after --";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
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
