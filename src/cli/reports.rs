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
use crate::report::explain::Shown;
use crate::report::{Report, explain, github, gitlab, outputs, summary};

const GITHUB_OUTPUT: &str = "GITHUB_OUTPUT";
const GITHUB_SUMMARY: &str = "GITHUB_STEP_SUMMARY";

#[derive(Args)]
pub struct ReportOptions {
    /// Write GitHub's outputs, summary and annotations
    #[arg(long)]
    pub github: bool,
    /// Write the findings as a GitLab Code Quality report
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    gitlab_report: Option<PathBuf>,
}

impl ReportOptions {
    pub fn reports(&self) -> Reports<'_> {
        let files = self.gitlab_report.iter().map(|path| (ReportFile::GitLab, path.as_path())).collect();
        Reports { github: self.github, files, saved: None }
    }
}

/// A report that replaces its file.
#[derive(Clone, Copy)]
pub enum ReportFile {
    GitLab,
    Summary,
    Dotenv,
}

impl ReportFile {
    fn findings_needed(self) -> usize {
        match self {
            Self::GitLab => usize::MAX,
            Self::Summary => MOST_SHOWN,
            Self::Dotenv => 0,
        }
    }

    fn warnings(self, report: &Report) -> Vec<String> {
        match (self, report.outcome.review.left_out()) {
            (Self::GitLab, 0) | (Self::Summary, _) => Vec::new(),
            (Self::GitLab, left_out) => vec![format!("{left_out} findings are past the limit of a report")],
            (Self::Dotenv, _) => outputs::dotenv(report).warnings,
        }
    }

    fn write(self, report: &Report, out: &mut Out) -> io::Result<()> {
        match self {
            Self::GitLab => gitlab::write(report, out),
            Self::Summary => out.write_all(summary::render(report, summary::COMMENT_LIMIT).trim_start().as_bytes()),
            Self::Dotenv => out.write_all(outputs::dotenv(report).text.as_bytes()),
        }
    }
}

pub struct Reports<'a> {
    pub github: bool,
    pub files: Vec<(ReportFile, &'a Path)>,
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
        let others = [self.github.then_some(MOST_SHOWN), explains.then_some(explain::FINDINGS_SHOWN)];
        self.files.iter().map(|(file, _)| file.findings_needed()).chain(others.into_iter().flatten()).max().unwrap_or(0)
    }

    fn appended(&self) -> impl Iterator<Item = PathBuf> {
        [GITHUB_OUTPUT, GITHUB_SUMMARY].into_iter().filter(|_| self.github).filter_map(path_in)
    }

    /// Refuses a report that would harm an input or another report.
    pub fn check(&self, inputs: &[PathBuf], console: &Console) -> anyhow::Result<()> {
        let replaced: Vec<&Path> = self.files.iter().map(|(_, path)| *path).chain(self.saved).collect();
        let reads_stdin =
            console.is_process && (inputs.is_empty() || inputs.iter().any(|input| input == Path::new("-")));
        for path in replaced.iter().map(PathBuf::from).chain(self.appended()) {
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
    pub fn write(
        &self,
        report: &Report,
        explanation: Option<Shown>,
        common: &Common,
        console: &mut Console,
    ) -> anyhow::Result<()> {
        if let Some(shown) = explanation {
            console.explain(report, None, shown);
        }
        let github = if self.github { write_github(report, common, console) } else { Ok(()) };
        let files = self.files.iter().map(|(file, path)| {
            file.warnings(report).iter().for_each(|warning| console.warn(report.command, common, warning));
            replace(path, console, |out| file.write(report, out))
        });
        files.fold(github, Result::and)
    }

    /// Writes `placeholder` wherever a later report can take its place, and checks that the other paths can be written.
    pub fn prepare(&self, placeholder: &Report, console: &mut Console) -> anyhow::Result<()> {
        let appended = self.appended().map(|path| files::check_appendable(&path).with_context(|| cannot_write(&path)));
        let files = self.files.iter().map(|(file, path)| prepare(path, console, |out| file.write(placeholder, out)));
        files.chain(appended).fold(Ok(()), Result::and)
    }
}

/// A stream cannot take back what it was given, so it is left for the final report.
pub fn prepare(
    path: &Path,
    console: &mut Console,
    write: impl FnOnce(&mut Out) -> io::Result<()>,
) -> anyhow::Result<()> {
    if is_stream(path, console) {
        files::check_appendable(path).with_context(|| cannot_write(path))
    } else {
        replace(path, console, write)
    }
}

pub fn is_stream(path: &Path, console: &Console) -> bool {
    let is_own = |file: Handle| [Handle::stdout(), Handle::stderr()].into_iter().flatten().any(|own| own == file);
    files::is_stream(path) || (console.is_process && files::identity(path).is_some_and(is_own))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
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
    written.with_context(|| cannot_write(path))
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
