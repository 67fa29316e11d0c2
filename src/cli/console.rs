//! The standard streams, and the one place where a fallback becomes a default, a warning and a status.

use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::Context;

use super::files;
use super::options::Common;
use crate::fallback::{Cause, Fallback};
use crate::text::{Input, inert};

#[derive(Clone, Copy)]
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
    pub stdin_is_terminal: bool,
    pub stdin_length: Option<u64>,
    pub stderr_is_terminal: fn() -> bool,
}

impl Console<'_> {
    pub fn open(&mut self, file: Option<&Path>, common: &Common) -> Result<Input<'_>, Fallback> {
        let max_bytes = common.max_bytes;
        match file {
            Some(path) if path != Path::new("-") => files::open(path, max_bytes),
            None if self.stdin_is_terminal => Err(Cause::NoInput
                .because("standard input is a terminal")
                .remedy("pipe the text in, name a file, or pass - to type it")),
            _ => Ok(Input { reader: Box::new(&mut *self.stdin), max_bytes, length: self.stdin_length.take() }),
        }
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
        self.print(|out| inert::write_line(text.as_bytes(), out)).map(|()| Status::Success)
    }

    /// Writes one inert line to standard error.
    pub fn say(&mut self, line: &str) {
        self.say_rendered(&(inert::line(line) + "\n"));
    }

    /// For text that a report has made safe. There is nowhere to report a failure to write it.
    pub fn say_rendered(&mut self, text: &str) {
        let _ = self.stderr.write_all(text.as_bytes());
    }

    /// A warning that is not a fallback.
    pub fn warn(&mut self, command: &str, common: &Common, warning: &str) {
        if !common.quiet {
            self.say(&format!("verdict {command}: WARNING: {warning}"));
        }
    }

    pub fn fall_back(
        &mut self,
        command: &str,
        common: &Common,
        fallback: &Fallback,
        default: &str,
    ) -> anyhow::Result<Status> {
        let status = self.warn_of(command, common, fallback, default);
        self.print_line(default).map(|_| status)
    }

    /// The warning and the status of a fallback, for a command that prints `default` itself.
    pub fn warn_of(&mut self, command: &str, common: &Common, fallback: &Fallback, default: &str) -> Status {
        if !common.quiet {
            let default = if default.is_empty() { "an empty line" } else { default };
            let remedy = fallback.remedy.as_ref().map(|remedy| format!("; {remedy}")).unwrap_or_default();
            self.say(&format!("verdict {command}: WARNING {fallback}; printing {default}{remedy}"));
        }
        if common.strict { Status::Insufficient } else { Status::Success }
    }

    pub fn wants_colour(&self) -> bool {
        (self.stderr_is_terminal)() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
    }
}
