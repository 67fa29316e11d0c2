//! `verdict extract-text`

use std::io::{self, Write};
use std::path::PathBuf;

use super::console::{Console, Out, Status, write_text};
use super::options::{Common, EnvelopeOptions};
use crate::decide::unwrapped_text;
use crate::envelope::{Part, Wrapping};

const NAME: &str = "extract-text";

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  codex exec --json \"$PROMPT\" | verdict extract-text > answer.md

Prints an empty line if the run has no answer.")]
pub struct Args {
    /// Agent output [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    envelope: EnvelopeOptions,
    /// Print the text untouched, control characters and CI commands too
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        let wrapping = self.envelope.wrapping(Wrapping::Auto)?;
        let printed = console.read(self.file.as_deref(), &self.common).and_then(|text| {
            let answer = unwrapped_text(&text, wrapping, self.envelope.tool.as_deref())?;
            Ok(console.print(|out| self.write(&answer.parts, out)).map(|()| Status::Success))
        });
        printed.unwrap_or_else(|problem| console.fall_back(NAME, &self.common, problem, ""))
    }

    fn write(&self, parts: &[Part], out: &mut Out) -> io::Result<()> {
        // The newline that ends all output stands for the text's own.
        let texts = parts.iter().map(|part| part.text().strip_suffix('\n').unwrap_or(part.text()));
        for (index, line) in texts.flat_map(|text| text.split('\n')).enumerate() {
            out.write_all(if index > 0 { b"\n" } else { b"" })?;
            write_text(line, self.raw, out)?;
        }
        Ok(())
    }
}
