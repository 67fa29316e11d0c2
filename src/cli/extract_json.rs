//! `verdict extract-json`

use std::path::PathBuf;

use super::console::{Console, Status};
use super::options::{ChoiceOptions, Common, WordOptions};
use crate::decide::Task;
use crate::lexicon::Vocabulary;
use crate::report::inert;

const NAME: &str = "extract-json";

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  printf '%s' \"$AGENT_OUTPUT\" | verdict extract-json --field status

Prints {} if there is no clear answer, or null with --array.")]
pub struct Args {
    /// Agent text [default: standard input]
    file: Option<PathBuf>,
    /// Print the first whole array of objects; nothing votes on it
    #[arg(long, conflicts_with_all = ["field", "pass", "fail", "pick"])]
    array: bool,
    #[command(flatten)]
    choice: ChoiceOptions,
    #[command(flatten)]
    words: WordOptions,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        let (task, default) = if self.array {
            (Task::Array, "null")
        } else {
            (Task::Object { is_field_named: self.choice.field.is_some() }, "{}")
        };
        let mut settings = self.choice.settings(task, self.words.words(Vocabulary::Common)?)?;
        (settings.scan.arrays, settings.keep.answer) = (self.array, true);
        let outcome = console.decide(self.file.as_deref(), &self.common, &settings);
        let status = console.warn_of(NAME, &self.common, &outcome.decision, default);
        if outcome.passed_over > 0 {
            let warning = format!(
                "this is one of {} objects in an array; add --array to print them all",
                outcome.passed_over + 1
            );
            console.warn(NAME, &self.common, &warning);
        }
        console.print(|out| inert::write_json(outcome.answer.as_deref().unwrap_or(default), out))?;
        if settings.keep.trace {
            console.explain_filter(NAME, &outcome);
        }
        Ok(status)
    }
}
