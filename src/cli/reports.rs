//! The report options of `gate` and `load-findings`, and the writing of those reports.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;

use super::console::Console;
use super::files;
use super::options::Common;
use crate::report::{Report, explain, github, gitlab, summary};

#[derive(Args)]
pub struct ReportOptions {
    /// Write GitHub Actions outputs, a step summary and annotations
    #[arg(long)]
    github: bool,
    /// Write the findings as a GitLab Code Quality report
    #[arg(long, value_name = "FILE")]
    gitlab_report: Option<PathBuf>,
}

impl ReportOptions {
    /// How many findings of each severity the reports can show.
    pub fn findings_needed(&self, explains: bool) -> usize {
        match self {
            Self { gitlab_report: Some(_), .. } => usize::MAX,
            Self { github: true, .. } => summary::FINDINGS_SHOWN,
            _ if explains => explain::FINDINGS_SHOWN,
            _ => 0,
        }
    }

    /// Tries every report, so that one that fails does not leave another stale.
    pub fn write(&self, report: &Report, explains: bool, common: &Common, console: &mut Console) -> anyhow::Result<()> {
        if explains {
            console.say_rendered(&explain::render(report, None, console.wants_colour()));
        }
        let github = if self.github { write_github(report, common, console) } else { Ok(()) };
        let gitlab = self.gitlab_report.as_deref().map_or(Ok(()), |path| {
            files::replace(path, |out| gitlab::write(report, out))
                .with_context(|| format!("cannot write {}", path.display()))
        });
        github.and(gitlab)
    }
}

fn write_github(report: &Report, common: &Common, console: &mut Console) -> anyhow::Result<()> {
    console.say_rendered(&github::annotations(report));
    let mut append = |variable: &str, render: &dyn Fn(usize) -> String| {
        let Some(path) = std::env::var_os(variable).filter(|path| !path.is_empty()) else {
            console.warn(report.command, common, &format!("{variable} is not set, so --github does not write it"));
            return Ok(());
        };
        let mut is_full = false;
        let written = files::append(Path::new(&path), |length| {
            let text = render(length);
            is_full = text.is_empty();
            text
        });
        if is_full {
            console.warn(report.command, common, &format!("{variable} is at its size limit, so nothing was added"));
        }
        written.with_context(|| format!("cannot write {variable} ({})", path.display()))
    };
    let outputs = append("GITHUB_OUTPUT", &|_| github::outputs(report));
    let summary =
        append("GITHUB_STEP_SUMMARY", &|length| summary::render(report, summary::SIZE_LIMIT.saturating_sub(length)));
    outputs.and(summary)
}
