//! `verdict load-findings`

use std::path::PathBuf;

use super::console::{Console, Status};
use super::options::{Common, SeverityOptions, TextOptions};
use super::reports::{self, ReportOptions};
use crate::decide::{Settings, Task};
use crate::problem::{Problem, ProblemKind};
use crate::report::explain::Shown;
use crate::report::{Report, json, reasons};
use crate::scan::ScanOptions;
use crate::token::Token;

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
        let common = &self.common;
        let reports = self.reports.reports();
        reports.check(self.file.as_slice(), console)?;
        let severities = self.severities.severities()?;
        let mut options = ScanOptions::for_findings();
        options.severity_labels.extend(severities.fail_on.iter().chain(&severities.advisory).cloned());
        let mut settings = Settings::new(Task::Findings(severities), options);
        self.text.add_to(&mut settings)?;
        settings.keep.findings = if self.json { usize::MAX } else { reports.findings_needed(self.text.explain) };
        let mut outcome = console.decide(self.file.as_deref(), common, &settings);
        outcome.review.sort();

        let token = outcome.decision.token.name();
        let has_answer = outcome.decision.problem().is_none();
        let default = if self.json { "{}" } else { token };
        let mut status = console.warn_of(NAME, common, &outcome.decision, default);
        if has_answer && let Some(warning) = reasons::dropped(&outcome.review) {
            console.warn(NAME, common, &warning);
        }
        // A failure that no finding shows would look clean in the list of them.
        let is_hidden = outcome.decision.token == Token::Fail && outcome.review.counts.blocking == 0;
        if self.json && is_hidden {
            console.warn(NAME, common, &reasons::reason(&outcome.decision));
            status = if common.strict { Status::Insufficient } else { status };
        }
        let printed = if self.json && has_answer && outcome.review.left_out() > 0 {
            let too_many = Problem::from(ProblemKind::TooMany(outcome.review.findings.len()));
            status = console.warn_of(NAME, common, &too_many.into(), default);
            console.print_line(default).map(drop)
        } else if self.json && has_answer && !(is_hidden && outcome.review.findings.is_empty()) {
            console.print(|out| json::write_review(&outcome.review, out))
        } else {
            console.print_line(default).map(drop)
        };
        let report = Report { command: NAME, outcome: &outcome, inputs: &[], roots: &reports::roots() };
        reports::spare_real_paths(&report);
        printed.and(reports.write(&report, self.text.explain.then(Shown::default), common, console)).map(|()| status)
    }
}
