//! `verdict test-condition`

use std::path::PathBuf;

use clap::ArgAction;

use super::console::{Console, Status};
use super::options::{Common, condition};
use crate::condition::{Condition, Subject};
use crate::decide::document;

const NAME: &str = "test-condition";

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  verdict test-condition \"status == 'PARTIAL' or no_merge == true\" < state.json

Prints true or false, and exits 0 on both.")]
pub struct Args {
    /// Comparisons (== != < <= > >=) of a field, count(LIST), number(FIELD) or scaled(FIELD, MAX) with a literal, joined by `and`, `or` and parentheses
    #[arg(value_name = "EXPR", value_parser = condition)]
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
        let text = console.read(self.file.as_deref(), &self.common);
        match text.and_then(|text| self.condition.evaluate(Subject::Object(&document::parse(&text)?))) {
            Ok(truth) => console.print_line(&truth.to_string()),
            Err(problem) => console.fall_back(NAME, &self.common, problem, &self.default.to_string()),
        }
    }
}
