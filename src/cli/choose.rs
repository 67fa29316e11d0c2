//! `verdict choose`

use std::path::PathBuf;

use anyhow::bail;

use super::console::{Console, Status};
use super::options::{ChoiceOptions, Common, READING, StatementOptions, first_twins, word};
use crate::decide::Task;
use crate::words::{Words, is_same_word};

const NAME: &str = "choose";

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  verdict choose --field action --one-of approve,improve,reject --default none reply.txt

Prints the option on which all votes agree, as you spelled it.")]
pub struct Args {
    /// Agent output [default: standard input]
    file: Option<PathBuf>,
    /// The options; letter case does not matter, and space, - and _ are alike
    #[arg(long, required = true, value_name = "A,B,C", value_delimiter = ',', value_parser = word)]
    one_of: Vec<String>,
    /// What to print if there is no clear answer [default: an empty line]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    default: Option<String>,
    #[command(flatten, next_help_heading = READING)]
    statements: StatementOptions,
    #[command(flatten)]
    choice: ChoiceOptions,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        if let Some((first, second)) = first_twins(&self.one_of, |left, right| is_same_word(left, right)) {
            bail!("'{first}' and '{second}' in --one-of read alike, so no answer could tell them apart");
        }
        let mut settings = self.choice.settings(Task::Choose, Words::options(&self.one_of))?;
        self.statements.add_to(&mut settings.scan);
        let outcome = console.decide(self.file.as_deref(), &self.common, &settings);
        let default = self.default.as_deref().unwrap_or_default();
        let status = console.warn_of(NAME, &self.common, &outcome.decision, default);
        console.print_line(outcome.answer.as_deref().unwrap_or(default))?;
        if settings.keep.trace {
            console.explain_filter(NAME, &outcome);
        }
        Ok(status)
    }
}
