//! `verdict test-condition`

use std::path::PathBuf;

use clap::ArgAction;

use super::console::{Console, Status};
use super::options::Common;
use crate::condition::Condition;
use crate::json::Document;

const NAME: &str = "test-condition";

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  verdict test-condition \"status == 'PARTIAL' or no_merge == true\" < state.json

Prints true or false, and exits 0 on both.")]
pub struct Args {
    /// Comparisons (== != < <= > >=) of a field with a literal, joined by `and`, `or` and parentheses
    #[arg(value_name = "EXPR")]
    condition: Condition,
    /// One JSON object [default: standard input]
    file: Option<PathBuf>,
    /// What to print if a field is missing or of another type, or the input is bad
    #[arg(long, value_name = "BOOL", action = ArgAction::Set, default_value = "false")]
    default: bool,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        let document = console.open(self.file.as_deref(), &self.common).and_then(Document::read);
        match document.and_then(|document| self.condition.evaluate(document.object())) {
            Ok(truth) => console.print_line(&truth.to_string()),
            Err(fallback) => console.fall_back(NAME, &self.common, &fallback, &self.default.to_string()),
        }
    }
}
