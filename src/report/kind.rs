//! The kinds of report. Each question about one is a `match` with no default, so a new kind must answer them all.

use std::io::{self, Write};
use std::path::Path;

use super::result::Report;
use super::{github, gitlab, outputs, summary};
use crate::decide::MOST_SHOWN;

#[derive(Clone, Copy)]
pub enum ReportKind<'a> {
    /// An undecided result that the caller allows is no error.
    Annotations {
        is_allowed: bool,
    },
    StepOutputs,
    StepSummary,
    GitLab(&'a Path),
    Summary(&'a Path),
    Dotenv(&'a Path),
}

pub enum Destination<'a> {
    StandardError,
    /// The file that this environment variable names.
    Appended(&'static str),
    Replaced(&'a Path),
}

impl<'a> ReportKind<'a> {
    pub fn destination(self) -> Destination<'a> {
        match self {
            Self::Annotations { .. } => Destination::StandardError,
            Self::StepOutputs => Destination::Appended("GITHUB_OUTPUT"),
            Self::StepSummary => Destination::Appended("GITHUB_STEP_SUMMARY"),
            Self::GitLab(path) | Self::Summary(path) | Self::Dotenv(path) => Destination::Replaced(path),
        }
    }

    /// How many findings of each severity it can show.
    pub fn findings_needed(self) -> usize {
        match self {
            Self::GitLab(_) => usize::MAX,
            Self::Annotations { .. } | Self::StepSummary | Self::Summary(_) => MOST_SHOWN,
            Self::StepOutputs | Self::Dotenv(_) => 0,
        }
    }

    /// What it has to leave out.
    pub fn warnings(self, report: &Report) -> Vec<String> {
        match self {
            Self::GitLab(_) => match report.outcome.review.left_out() {
                0 => Vec::new(),
                left_out => vec![format!("{left_out} findings are past the limit of a report")],
            },
            Self::Dotenv(_) => outputs::dotenv(report).warnings,
            Self::Annotations { .. } | Self::StepOutputs | Self::StepSummary | Self::Summary(_) => Vec::new(),
        }
    }

    /// `length` is how much its file already holds.
    pub fn write(self, report: &Report, length: usize, out: &mut impl Write) -> io::Result<()> {
        let text = match self {
            Self::Annotations { is_allowed } => github::annotations(report, is_allowed),
            Self::StepOutputs => outputs::github(report),
            Self::StepSummary => summary::render(report, summary::STEP_LIMIT.saturating_sub(length)),
            // It can be as long as the input, so it is not held in memory.
            Self::GitLab(_) => return gitlab::write(report, out),
            Self::Summary(_) => summary::render(report, summary::COMMENT_LIMIT).trim_start().to_owned(),
            Self::Dotenv(_) => outputs::dotenv(report).text,
        };
        out.write_all(text.as_bytes())
    }
}
