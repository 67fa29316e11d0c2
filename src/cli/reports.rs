//! The report options of `gate` and `load-findings`, and the writing of those reports.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use same_file::Handle;

use super::console::{Console, Out};
use super::files;
use super::options::Common;
use crate::decide::MOST_SHOWN;
use crate::report::{Report, explain, github, gitlab, outputs, summary};

const GITHUB_OUTPUT: &str = "GITHUB_OUTPUT";
const GITHUB_SUMMARY: &str = "GITHUB_STEP_SUMMARY";

#[derive(Args)]
pub struct ReportOptions {
    /// Write GitHub Actions outputs, summary and annotations
    #[arg(long)]
    pub github: bool,
    /// Write the findings as a GitLab Code Quality report
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    gitlab_report: Option<PathBuf>,
}

impl ReportOptions {
    pub fn reports(&self) -> Reports<'_> {
        Reports { github: self.github, gitlab: self.gitlab_report.as_deref(), summary: None, dotenv: None, saved: None }
    }
}

pub struct Reports<'a> {
    pub github: bool,
    pub gitlab: Option<&'a Path>,
    pub summary: Option<&'a Path>,
    pub dotenv: Option<&'a Path>,
    /// Where `ask` keeps its command's output. It writes that file itself.
    pub saved: Option<&'a Path>,
}

/// Where the CI services say that the repository is.
pub fn roots() -> Vec<String> {
    ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"].iter().filter_map(|variable| std::env::var(variable).ok()).collect()
}

fn path_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from)
}

impl Reports<'_> {
    /// How many findings of each severity the reports can show.
    pub fn findings_needed(&self, explains: bool) -> usize {
        match self {
            Self { gitlab: Some(_), .. } => usize::MAX,
            Self { github: true, .. } | Self { summary: Some(_), .. } => MOST_SHOWN,
            _ if explains => explain::FINDINGS_SHOWN,
            _ => 0,
        }
    }

    /// Refuses a report that would harm an input or another report.
    pub fn check(&self, inputs: &[PathBuf], console: &Console) -> anyhow::Result<()> {
        let replaced: Vec<&Path> = [self.gitlab, self.summary, self.dotenv, self.saved].into_iter().flatten().collect();
        let appended = [GITHUB_OUTPUT, GITHUB_SUMMARY].into_iter().filter(|_| self.github).filter_map(path_in);
        let reads_stdin =
            console.is_process && (inputs.is_empty() || inputs.iter().any(|input| input == Path::new("-")));
        for path in replaced.iter().map(PathBuf::from).chain(appended) {
            let is_input = files::identity(&path).is_some_and(|report| {
                let stdin = reads_stdin.then(Handle::stdin).and_then(Result::ok);
                inputs.iter().filter_map(|input| files::identity(input)).chain(stdin).any(|input| input == report)
            });
            if is_input || inputs.contains(&path) {
                bail!("{} is an input, so no report can be written to it", path.display());
            } else if replaced.iter().filter(|other| files::are_same(other, &path)).count() > 1
                && !path.starts_with("/dev")
            {
                bail!("two reports would be written to {}", path.display());
            }
        }
        Ok(())
    }

    /// Tries every report, so that one that fails does not leave another stale.
    pub fn write(&self, report: &Report, explains: bool, common: &Common, console: &mut Console) -> anyhow::Result<()> {
        if explains {
            console.explain(report, None);
        }
        let github = if self.github { write_github(report, common, console) } else { Ok(()) };
        let left_out = report.outcome.review.left_out();
        if self.gitlab.is_some() && left_out > 0 {
            console.warn(report.command, common, &format!("{left_out} findings are past the limit of a report"));
        }
        let gitlab = self.gitlab.map(|path| replace(path, console, |out| gitlab::write(report, out)));
        let summary = self.summary.map(|path| {
            replace(path, console, |out| {
                out.write_all(summary::render(report, summary::COMMENT_LIMIT).trim_start().as_bytes())
            })
        });
        let dotenv = self.dotenv.map(|path| {
            let variables = outputs::dotenv(report);
            variables.warnings.iter().for_each(|warning| console.warn(report.command, common, warning));
            replace(path, console, |out| out.write_all(variables.text.as_bytes()))
        });
        [gitlab, summary, dotenv].into_iter().flatten().fold(github, Result::and)
    }
}

/// A file that one of our own streams goes to is written through that stream, or the two would overwrite each other.
pub fn replace(
    path: &Path,
    console: &mut Console,
    write: impl FnOnce(&mut Out) -> io::Result<()>,
) -> anyhow::Result<()> {
    let file = files::identity(path).filter(|_| console.is_process);
    let written = match file {
        Some(_) if Handle::stdout().ok() == file => files::fill(console.stdout, write),
        Some(_) if Handle::stderr().ok() == file => files::fill(console.stderr, write),
        _ => files::replace(path, write),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}

fn write_github(report: &Report, common: &Common, console: &mut Console) -> anyhow::Result<()> {
    console.say_rendered(&github::annotations(report));
    let mut append = |variable: &str, render: &dyn Fn(usize) -> String| {
        let Some(path) = path_in(variable) else {
            console.warn(report.command, common, &format!("{variable} is not set, so --github does not write it"));
            return Ok(());
        };
        let mut is_full = false;
        let written = files::append(&path, |length| {
            let text = render(length);
            is_full = text.is_empty();
            text
        });
        if is_full {
            console.warn(report.command, common, &format!("{variable} is at its size limit, so nothing was added"));
        }
        written.with_context(|| format!("cannot write {variable} ({})", path.display()))
    };
    let outputs = append(GITHUB_OUTPUT, &|_| outputs::github(report));
    outputs.and(append(GITHUB_SUMMARY, &|length| summary::render(report, summary::STEP_LIMIT.saturating_sub(length))))
}
