//! `verdict load-findings`

use std::io::Write;
use std::path::PathBuf;

use super::console::{Console, Status};
use super::options::{Common, SeverityOptions, TextOptions};
use super::reports::ReportOptions;
use crate::findings::Loader;
use crate::outcome::Outcome;
use crate::report::Report;
use crate::text::inert;

const NAME: &str = "load-findings";

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  verdict load-findings --fail-on medium review.txt | verdict gate

Prints HOLLOW_SUCCESS if a finding blocks, WORK_VERIFIED if none does, or INSUFFICIENT_EVIDENCE.
It exits 0 on all three; `verdict gate` turns the token into an exit status.")]
pub struct Args {
    /// Agent text with findings [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    severities: SeverityOptions,
    #[command(flatten)]
    text: TextOptions,
    /// Print the findings in their canonical form, or {}
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reports: ReportOptions,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        let Self { text: TextOptions { from: wrapping, repair, explain }, json, .. } = self;
        let keep = if json { usize::MAX } else { self.reports.findings_needed(explain) };
        let loader = Loader { wrapping, repair, severities: self.severities.severities()?, keep, explain };
        let mut outcome =
            console.open(self.file.as_deref(), &self.common).map_or_else(Outcome::from, |input| loader.load(input));
        outcome.review.sort();

        let token = outcome.decision.token.name();
        let status = match &outcome.decision.fallback {
            Some(fallback) => console.fall_back(NAME, &self.common, fallback, if json { "{}" } else { token }),
            None => {
                if let Some(warning) = outcome.review.dropped.warning() {
                    console.warn(NAME, &self.common, &warning);
                }
                let printed = console.print(|out| {
                    if json {
                        inert::write(&serde_json::to_vec(&outcome.review)?, out)
                    } else {
                        out.write_all(token.as_bytes())
                    }
                });
                printed.map(|()| Status::Success)
            }
        };
        let reported = self.reports.write(
            &Report { command: NAME, outcome: &outcome, inputs: &[] },
            explain,
            &self.common,
            console,
        );
        status.and_then(|status| reported.map(|()| status))
    }
}
