//! Arguments in; one line and an exit status out.

mod answer;
mod ask;
mod choose;
mod completions;
mod console;
mod extract_field;
mod extract_json;
mod extract_text;
mod files;
mod gate;
mod gating;
#[cfg(test)]
mod generated;
mod help;
mod hook;
mod load_findings;
mod load_verdict;
mod normalise_verdict;
mod options;
mod prompt;
mod reports;
mod test_condition;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use console::{Console, Status};

use crate::report::secrets;

/// Turn an AI agent's output into one token that a script can branch on
#[derive(Parser)]
#[command(
    name = "verdict",
    bin_name = "verdict",
    version,
    after_help = "\
Example:
  verdict ask --diff origin/main... --agent claude
  verdict gate --prose review.md

Missing or bad input gives a safe default and one warning that names the cause.
Exit status: 0 done or passed, 1 failed, 2 usage or write error, 3 no usable answer (ask, gate, --strict)."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Deferred, so that only the command that runs has its arguments built.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Ask an agent for a verdict that can be checked, and gate on it
    Ask(Box<ask::Args>),
    /// Decide pass or fail from an agent's output, as a token and an exit status
    Gate(Box<gate::Args>),
    /// Print the instruction whose answer `gate` would read
    Prompt(Box<prompt::Args>),
    /// Print which of several options the agent chose
    Choose(choose::Args),
    /// Print the JSON object that is the agent's answer
    ExtractJson(extract_json::Args),
    /// Print the agent's answer without its CLI's or API's envelope
    ExtractText(extract_text::Args),
    /// Print one field of a JSON object
    ExtractField(extract_field::Args),
    /// Turn one word into its token
    #[command(visible_alias = "normalize-verdict")]
    NormaliseVerdict(normalise_verdict::Args),
    /// Validate a verdict file and print its verdict
    LoadVerdict(load_verdict::Args),
    /// Decide from the severities of a reviewer's findings
    LoadFindings(load_findings::Args),
    /// Print whether a condition holds for a JSON object
    TestCondition(test_condition::Args),
    /// Print the completion script for a shell
    Completions(completions::Args),
}

/// Runs `verdict` with this process's arguments and standard streams.
pub fn run_process() -> ExitCode {
    // No stream is locked, as `ask` uses them on other threads.
    let stdin = &mut io::stdin();
    let stdout = &mut io::stdout();
    let stderr = &mut io::stderr();
    let console = Console { stdin, stdout, stderr, is_process: true };
    execute(std::env::args_os(), console).into()
}

/// Runs a `verdict` command line on the given streams, and returns its exit status.
///
/// `args` starts with the program's name. Files and environment variables are the process's own. Here `ask` catches no
/// signal, and its `--timeout` cannot interrupt a read from `stdin`.
pub fn run(
    args: impl IntoIterator<Item = impl Into<OsString>>,
    stdin: &mut dyn Read,
    stdout: &mut dyn Write,
    stderr: &mut dyn Write,
) -> u8 {
    let console = Console { stdin, stdout, stderr, is_process: false };
    execute(args.into_iter().map(Into::into), console)
}

fn execute(args: impl Iterator<Item = OsString>, mut console: Console) -> u8 {
    let args: Vec<OsString> = args.collect();
    secrets::forget();
    let status = match parse(&args, console.is_process) {
        Ok(cli) => answer::check_causes_are_attached(&args).and_then(|()| cli.command.run(&mut console)),
        Err(error) if error.use_stderr() => {
            let error = if args.get(1).is_some_and(|name| name == "ask") { ask::with_tip(error) } else { error };
            error.to_string().lines().for_each(|line| console.say(line));
            Ok(Status::CallerError)
        }
        Err(plain) => {
            let with_help = if args.iter().any(|arg| arg == "-h") { help::short } else { help::long };
            let command = with_help(Cli::command());
            let help = command.try_get_matches_from(&args).err().unwrap_or(plain);
            console.print(|out| write!(out, "{}", help.to_string().trim_end())).map(|()| Status::Success)
        }
    };
    let status = status.unwrap_or_else(|error| {
        console.say(&format!("error: {error:#}"));
        Status::CallerError
    });
    status as u8
}

fn parse(args: &[OsString], is_process: bool) -> Result<Cli, clap::Error> {
    let mut command = Cli::command();
    let cli = Cli::from_arg_matches_mut(&mut command.try_get_matches_from_mut(args)?);
    if is_process {
        // The process is about to end, and freeing the definitions would take a hundredth of a short run.
        std::mem::forget(command);
    }
    cli
}

impl Command {
    fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        match self {
            Self::Ask(args) => args.run(console),
            Self::Gate(args) => args.run(console),
            Self::Prompt(args) => args.run(console),
            Self::ExtractJson(args) => args.run(console),
            Self::Choose(args) => args.run(console),
            Self::ExtractText(args) => args.run(console),
            Self::ExtractField(args) => args.run(console),
            Self::NormaliseVerdict(args) => args.run(console),
            Self::LoadVerdict(args) => args.run(console),
            Self::LoadFindings(args) => args.run(console),
            Self::TestCondition(args) => args.run(console),
            Self::Completions(args) => args.run(console),
        }
    }
}
