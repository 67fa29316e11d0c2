//! The standard streams, and the one place where a problem becomes a default, a warning and a status.

use std::env;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::Context;

use super::files;
use super::options::Common;
use crate::decide::{self, Decision, Outcome, Settings};
use crate::input::{self, Input};
use crate::problem::{Problem, ProblemKind};
use crate::report::explain::Shown;
use crate::report::terminal::Screen;
use crate::report::{Report, explain, inert, problems, reasons};

const USUAL_WIDTH: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    Failed = 1,
    /// A usage error, or a result that cannot be written. Never the input's fault.
    CallerError = 2,
    Insufficient = 3,
}

pub type Out<'a> = BufWriter<&'a mut dyn Write>;

pub struct Console<'a> {
    pub stdin: &'a mut dyn Read,
    pub stdout: &'a mut dyn Write,
    pub stderr: &'a mut dyn Write,
    /// The streams are the process's own, so the system can be asked about them.
    pub is_process: bool,
}

impl Console<'_> {
    pub fn read(&mut self, file: Option<&Path>, common: &Common) -> Result<String, Problem> {
        input::read(self.open(file, common.max_bytes)?)
    }

    pub fn open(&mut self, file: Option<&Path>, max_bytes: u64) -> Result<Input<'_>, Problem> {
        match file {
            Some(path) if !files::is_standard_input(path) => files::open(path, max_bytes),
            None if self.is_process && is_terminal::is_terminal(io::stdin()) => Err(ProblemKind::Terminal.into()),
            _ => Ok(Input {
                reader: Box::new(&mut *self.stdin),
                max_bytes,
                length: self.is_process.then(files::stdin_length).flatten(),
            }),
        }
    }

    pub fn decide(&mut self, file: Option<&Path>, common: &Common, settings: &Settings) -> Outcome {
        self.read(file, common).map_or_else(Outcome::from, |text| decide::decide(&text, settings))
    }

    /// Writes the result and a newline. A reader that has gone away changes nothing, least of all a failing status.
    pub fn print(&mut self, write: impl FnOnce(&mut Out) -> io::Result<()>) -> anyhow::Result<()> {
        let mut out: Out = BufWriter::new(&mut *self.stdout);
        match write(&mut out).and_then(|()| out.write_all(b"\n")).and_then(|()| out.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write the result"),
        }
    }

    pub fn print_line(&mut self, text: &str) -> anyhow::Result<Status> {
        self.print(|out| inert::write_line(text, out)).map(|()| Status::Success)
    }

    /// Writes one inert line to standard error.
    pub fn say(&mut self, line: &str) {
        self.say_rendered(&(inert::line(line) + "\n"));
    }

    fn say_wrapped(&mut self, line: &str) {
        self.say_rendered(&self.screen().wrap(&inert::line(line)));
    }

    /// For text that a report has made safe. There is nowhere to report a failure to write it.
    pub fn say_rendered(&mut self, text: &str) {
        let _ = self.stderr.write_all(text.as_bytes());
    }

    pub fn tell(&mut self, command: &str, common: &Common, news: &str) {
        if !common.quiet {
            self.say_wrapped(&format!("verdict {command}: {news}"));
        }
    }

    /// A warning that is not a fallback.
    pub fn warn(&mut self, command: &str, common: &Common, warning: &str) {
        self.tell(command, common, &format!("WARNING: {warning}"));
    }

    /// Whether a person is likely to be watching standard error.
    pub fn has_terminal(&self) -> bool {
        self.is_process && is_terminal::is_terminal(io::stderr())
    }

    pub fn fall_back(
        &mut self,
        command: &str,
        common: &Common,
        decision: impl Into<Decision>,
        default: &str,
    ) -> anyhow::Result<Status> {
        let status = self.warn_of(command, common, &decision.into(), default);
        self.print_line(default).map(|_| status)
    }

    /// The warning and the status of a decision, for a command that prints `default` itself if it is a fallback.
    pub fn warn_of(&mut self, command: &str, common: &Common, decision: &Decision, default: &str) -> Status {
        let Some(problem) = decision.problem() else { return Status::Success };
        if !common.quiet {
            let default = if default.is_empty() { "an empty line" } else { default };
            let remedy = problems::remedy(problem).map(|remedy| format!("; {remedy}")).unwrap_or_default();
            let cause = problem.cause().name();
            let reason = reasons::reason(decision);
            let last_words =
                reasons::last_words(decision).map(|words| format!("; the last that it printed was \"{words}\""));
            let reason = reason + &last_words.unwrap_or_default();
            self.say_wrapped(&format!("verdict {command}: WARNING [{cause}]: {reason}; printing {default}{remedy}"));
        }
        if common.strict { Status::Insufficient } else { Status::Success }
    }

    /// Whether standard error is a terminal that knows control sequences.
    pub fn can_draw(&self) -> bool {
        self.has_terminal() && env::var_os("TERM").map_or_else(turn_on_control_sequences, |name| name != "dumb")
    }

    fn has_colour(&self) -> bool {
        env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && self.can_draw()
    }

    pub fn screen(&self) -> Screen {
        let width = || terminal_size::terminal_size_of(io::stderr()).map_or(USUAL_WIDTH, |(width, _)| width.0.into());
        Screen { has_colour: self.has_colour(), width: self.has_terminal().then(width) }
    }

    /// `result` replaces the token in the headline, for a command that prints none.
    pub fn explain(&mut self, report: &Report, result: Option<&str>, shown: Shown) {
        self.say_rendered(&explain::render(report, result, shown, self.has_colour()));
    }

    /// For a filter, which has an answer or none.
    pub fn explain_filter(&mut self, command: &str, outcome: &Outcome) {
        let result = outcome
            .decision
            .cause()
            .map_or_else(|| "found the answer".to_owned(), |cause| format!("no answer [{}]", cause.name()));
        self.explain(&Report { command, outcome, inputs: &[], roots: &[] }, Some(&result), Shown::default());
    }
}

/// The classic console of Windows prints them as text unless it is asked not to.
#[cfg(windows)]
fn turn_on_control_sequences() -> bool {
    winapi_util::console::Console::stderr()
        .and_then(|mut console| console.set_virtual_terminal_processing(true))
        .is_ok()
}

#[cfg(not(windows))]
fn turn_on_control_sequences() -> bool {
    true
}

/// Only `--raw` lets input through to standard output untouched.
pub fn write_text(text: &str, is_raw: bool, out: &mut Out) -> io::Result<()> {
    if is_raw { out.write_all(text.as_bytes()) } else { inert::write_line(text, out) }
}
