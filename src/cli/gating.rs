//! What `gate` and `ask` share: their options, and how an outcome becomes a token, reports and a status.

use std::path::{Path, PathBuf};

use anyhow::ensure;

use super::answer::{AnswerOptions, check_fits_nonce};
use super::console::{Console, Status};
use super::options::{ChoiceOptions, Common, DECIDING, READING, REPORTING, StatementOptions};
use super::reports::{self, ReportOptions, Reports};
use crate::decide::{Decision, LONGEST_OUTPUT, NotAllowed, Outcome, Output, Settings};
use crate::problem::Cause;
use crate::report::explain::Shown;
use crate::report::{Report, ReportKind, json, reasons, terminal};
use crate::token::Token;

#[derive(clap::Args)]
pub struct GateOptions {
    #[command(flatten, next_help_heading = READING)]
    choice: ChoiceOptions,

    #[command(flatten, next_help_heading = DECIDING)]
    answer: AnswerOptions,

    #[command(flatten, next_help_heading = REPORTING)]
    reports: ReportOptions,
    /// Write a Markdown summary, fit to post as a comment
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Write VERDICT, VERDICT_CAUSE and each --output as variables
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    dotenv: Option<PathBuf>,
    /// Print the token, the cause and the chosen object as JSON
    #[arg(long, hide_short_help = true)]
    pub json: bool,
    #[command(flatten)]
    pub common: Common,
}

impl GateOptions {
    pub fn names_format(&self) -> bool {
        self.choice.text.envelope.are_given()
    }

    pub fn settings(&self, statements: &StatementOptions) -> anyhow::Result<Settings> {
        let mut settings = self.answer.settings(self.choice.field(), statements)?;
        self.choice.add_to(&mut settings)?;
        if settings.scan.nonce.is_some() {
            check_fits_nonce(&settings)?;
        }
        let has_sink = self.reports.github || self.dotenv.is_some() || self.json;
        ensure!(
            self.answer.output.is_empty() || has_sink,
            "--output needs somewhere to go: add --github, --dotenv or --json"
        );
        settings.keep.answer = self.json;
        settings.keep.findings = self.reports(None).findings_needed(settings.keep.trace);
        Ok(settings)
    }

    pub fn reports<'a>(&'a self, saved: Option<&'a Path>) -> Reports<'a> {
        let mut reports = Reports { saved, ..self.reports.reports() };
        reports.kinds.extend(self.summary.as_deref().map(ReportKind::Summary));
        reports.kinds.extend(self.dotenv.as_deref().map(ReportKind::Dotenv));
        reports
    }

    fn reports_of(&self, report: &Report) -> Reports<'_> {
        let mut reports = self.reports(None);
        for kind in &mut reports.kinds {
            if let ReportKind::Annotations { is_allowed } = kind {
                *is_allowed = self.status(&report.outcome.decision) == Status::Success;
            }
        }
        reports
    }

    /// Every `--output` is written, even with no answer, so that none is left stale.
    pub fn complete(&self, mut outcome: Outcome) -> Outcome {
        if outcome.outputs.is_empty() {
            outcome.outputs = self.answer.output.iter().map(|field| (field.clone(), Output::Absent)).collect();
        }
        outcome
    }

    /// `printed` is what a warning says is printed in place of an answer.
    pub fn warn(&self, report: &Report, printed: &str, settings: &Settings, console: &mut Console) {
        let Report { command, outcome, .. } = *report;
        reports::spare_real_paths(report);
        console.warn_of(command, &self.common, &outcome.decision, printed);
        let mut allowed = self.answer.allow_insufficient.iter().flatten();
        if let Some(why) = outcome.decision.not_allowed
            && let Some(&cause) = allowed.find(|&&cause| Some(cause) == outcome.decision.cause())
        {
            let why = match why {
                NotAllowed::Objection => "the reply may speak against the work",
                NotAllowed::MuteAgent => "there was material, and the agent said nothing",
                NotAllowed::EarlierResult => "the earlier run may have had more wrong with it than that cause",
            };
            let warning = format!("{why}, so --allow-insufficient={} does not cover it", cause.name());
            console.warn(command, &self.common, &warning);
        }
        if settings.keep.findings > 0
            && outcome.decision.problem().is_none()
            && let Some(warning) = reasons::dropped(&outcome.review)
        {
            console.warn(command, &self.common, &warning);
        }
        for (field, output) in &outcome.outputs {
            let why = match output {
                Output::TooLong => format!("it is longer than {} KiB", LONGEST_OUTPUT >> 10),
                Output::Differs => "the parts of the change give different values".to_owned(),
                Output::Absent | Output::Text(_) | Output::Json(_) => continue,
            };
            console.warn(command, &self.common, &format!("--output {field} is left empty, as {why}"));
        }
    }

    pub fn status(&self, decision: &Decision) -> Status {
        match decision.token {
            Token::Pass => Status::Success,
            Token::Fail => Status::Failed,
            Token::Insufficient if self.allows(decision) => Status::Success,
            Token::Insufficient => Status::Insufficient,
        }
    }

    /// One reviewer that flagged nothing must not hide another that crashed, so every file's cause has to be allowed.
    fn allows(&self, decision: &Decision) -> bool {
        let Some(allowed) = &self.answer.allow_insufficient else { return false };
        if self.common.strict && decision.problem().is_some() {
            return false;
        }
        let is_listed = |cause: &Option<Cause>| cause.is_some_and(|cause| allowed.contains(&cause));
        allowed.is_empty() || (is_listed(&decision.allowable_cause()) && decision.other_causes.iter().all(is_listed))
    }

    /// Warns, prints the token and writes the reports.
    pub fn conclude(
        &self,
        report: &Report,
        settings: &Settings,
        shown: Shown,
        console: &mut Console,
    ) -> anyhow::Result<Status> {
        let token = report.outcome.decision.token.name();
        let mut reports = self.reports_of(report);
        if shown.is_expected {
            reports.kinds.retain(|kind| !matches!(kind, ReportKind::Annotations { .. }));
        } else {
            self.warn(report, token, settings, console);
        }
        if shown.review {
            console.say_rendered(&terminal::render(report, console.screen()));
        }
        let printed = if self.json {
            console.print(|out| json::write_gate(report, None, out))
        } else {
            console.print_line(token).map(drop)
        };
        printed.and(reports.write(report, settings.keep.trace.then_some(shown), &self.common, console))?;
        Ok(self.status(&report.outcome.decision))
    }

    pub fn write_reports(&self, report: &Report, settings: &Settings, console: &mut Console) -> anyhow::Result<()> {
        self.reports_of(report).write(report, settings.keep.trace.then(Shown::default), &self.common, console)
    }
}
