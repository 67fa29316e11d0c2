//! `verdict extract-json`

use std::path::PathBuf;

use super::console::{Console, Status};
use super::options::{ChoiceOptions, Common};
use crate::json;
use crate::outcome::Outcome;
use crate::report::{Report, explain};

const NAME: &str = "extract-json";

#[derive(clap::Args)]
#[command(mut_arg("from", |from| from.default_value("text")), after_help = "\
Example:
  printf '%s' \"$AGENT_OUTPUT\" | verdict extract-json --field status

Prints {} if there is no clear answer.")]
pub struct Args {
    /// Agent text [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    choice: ChoiceOptions,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        let extractor = self.choice.extractor(false)?;
        let outcome = console
            .open(self.file.as_deref(), &self.common)
            .map_or_else(Outcome::from, |input| extractor.extract(input));
        let status =
            outcome.decision.fallback.as_ref().map(|fallback| console.warn_of(NAME, &self.common, fallback, "{}"));
        console.print(|out| json::write_compact(outcome.answer.as_deref().unwrap_or(b"{}"), out))?;
        if extractor.explain {
            let result = outcome
                .decision
                .cause()
                .map_or_else(|| "found the answer".to_owned(), |cause| format!("no answer [{cause}]"));
            let report = Report { command: NAME, outcome: &outcome, inputs: &[] };
            console.say_rendered(&explain::render(&report, Some(&result), console.wants_colour()));
        }
        Ok(status.unwrap_or(Status::Success))
    }
}
