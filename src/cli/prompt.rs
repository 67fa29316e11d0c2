//! `verdict prompt`

use std::io::Write;

use anyhow::ensure;

use super::answer::{AnswerOptions, check_fits_nonce};
use super::console::{Console, Status};
use super::options::{READING, StatementOptions, word};
use crate::ask;
use crate::json::Field;

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  { echo 'Review src/.'; verdict prompt --nonce \"$NONCE\"; } | claude -p | verdict gate --nonce \"$NONCE\"

Reads no input. Give it the options that `gate` will have.")]
pub struct Args {
    /// Print one line of JSON Schema in place of sentences
    #[arg(long)]
    schema: bool,
    #[command(flatten, next_help_heading = READING)]
    statements: StatementOptions,
    /// The decision field, or a dotted path to it [default: verdict]
    #[arg(long, value_parser = word)]
    field: Option<String>,
    #[command(flatten)]
    answer: AnswerOptions,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        ensure!(
            !(self.schema && self.statements.are_given()),
            "a schema describes a JSON object, so --schema does not go with --prose, --line or --tag"
        );
        let field = self.field.as_deref().map_or_else(Field::verdict, Field::new);
        let settings = self.answer.settings(field, &self.statements)?;
        if settings.scan.nonce.is_some() {
            check_fits_nonce(&settings)?;
        }
        let text = if self.schema { ask::schema(&settings) } else { ask::instruction(&settings) };
        console.print(|out| out.write_all(text.as_bytes()))?;
        Ok(Status::Success)
    }
}
