//! The report options of `gate` and `load-findings`, and the writing of those reports.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use same_file::Handle;

use super::console::{Console, Out};
use super::files;
use super::options::Common;
use crate::disk::is_plain_path;
use crate::report::explain::Shown;
use crate::report::{Destination, Report, ReportKind, explain, secrets};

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
        let github = [ReportKind::Annotations { is_allowed: false }, ReportKind::StepOutputs, ReportKind::StepSummary];
        let gitlab = self.gitlab_report.as_deref().map(ReportKind::GitLab);
        Reports { kinds: github.into_iter().filter(|_| self.github).chain(gitlab).collect(), saved: None }
    }
}

pub struct Reports<'a> {
    pub kinds: Vec<ReportKind<'a>>,
    /// Where `ask` keeps its command's output. It writes that file itself.
    pub saved: Option<&'a Path>,
}

/// Where the CI services say that the repository is.
pub fn roots() -> Vec<String> {
    ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"].iter().filter_map(|variable| std::env::var(variable).ok()).collect()
}

/// A path that only resembles a secret must stay whole, or its annotation would point at no file.
pub fn spare_real_paths(report: &Report) {
    let review = &report.outcome.review;
    let is_on_disk = |path: &str| {
        let mut folders = report.roots.iter().map(String::as_str).chain(["."]);
        is_plain_path(Path::new(path)) && folders.any(|folder| Path::new(folder).join(path).is_file())
    };
    for finding in review.findings.iter().chain(&review.unrated) {
        if let Some(path) = finding.usual_path(report.roots) {
            secrets::spare_path(&path, || finding.is_file_in_change || is_on_disk(&path));
        }
    }
}

fn path_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from)
}

impl Reports<'_> {
    /// How many findings of each severity the reports can show.
    pub fn findings_needed(&self, explains: bool) -> usize {
        let needs = self.kinds.iter().map(|kind| kind.findings_needed());
        needs.chain(explains.then_some(explain::FINDINGS_SHOWN)).max().unwrap_or(0)
    }

    /// Each file that is written to.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let appended = self.kinds.iter().filter_map(|kind| match kind.destination() {
            Destination::Appended(variable) => path_in(variable),
            Destination::Replaced(_) | Destination::StandardError => None,
        });
        self.replaced().into_iter().map(PathBuf::from).chain(appended)
    }

    fn replaced(&self) -> Vec<&Path> {
        let reports = self.kinds.iter().filter_map(|kind| match kind.destination() {
            Destination::Replaced(path) => Some(path),
            Destination::Appended(_) | Destination::StandardError => None,
        });
        self.saved.into_iter().chain(reports).collect()
    }

    /// Refuses a report that would harm an input, another report, or a file that a link aims it at.
    pub fn check(&self, inputs: &[PathBuf], console: &Console) -> anyhow::Result<()> {
        let replaced = self.replaced();
        let reads_stdin =
            console.is_process && (inputs.is_empty() || inputs.iter().any(|input| files::is_standard_input(input)));
        for path in self.files() {
            let is_input = files::identity(&path).is_some_and(|report| {
                let stdin = reads_stdin.then(Handle::stdin).and_then(Result::ok);
                inputs.iter().filter_map(|input| files::identity(input)).chain(stdin).any(|input| input == report)
            });
            if path == Path::new("-") {
                bail!("a report needs the name of a file, and not -; for standard output, write /dev/stdout");
            } else if is_input || inputs.contains(&path) {
                bail!("{} is an input, so no report can be written to it", path.display());
            } else if replaced.iter().filter(|other| files::are_same(other, &path)).count() > 1
                && !path.starts_with("/dev")
            {
                bail!("two reports would be written to {}", path.display());
            } else if let Some(link) = files::link_in_current_folder(&path) {
                let link = link.display();
                bail!("{link} is a symbolic link in the current folder, so no report is written through it");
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
        let results = self.kinds.iter().map(|&kind| {
            kind.warnings(report).iter().for_each(|warning| console.warn(report.command, common, warning));
            match kind.destination() {
                Destination::StandardError => {
                    console.say_rendered(&rendered(kind, report, 0));
                    Ok(())
                }
                Destination::Appended(variable) => append(kind, variable, report, common, console),
                Destination::Replaced(path) => replace(path, console, |out| kind.write(report, 0, out)),
            }
        });
        results.fold(Ok(()), Result::and)
    }

    /// Writes `placeholder` wherever a later report can take its place, and checks that the other paths can be written.
    pub fn prepare(&self, placeholder: &Report, console: &mut Console) -> anyhow::Result<()> {
        let results = self.kinds.iter().map(|kind| match kind.destination() {
            Destination::StandardError => Ok(()),
            Destination::Appended(variable) => path_in(variable)
                .map_or(Ok(()), |path| files::check_appendable(&path).with_context(|| cannot_write(&path))),
            Destination::Replaced(path) => prepare(path, console, |out| kind.write(placeholder, 0, out)),
        });
        results.fold(Ok(()), Result::and)
    }
}

/// A stream cannot take back what it was given, so it is left for the final report.
pub fn prepare(
    path: &Path,
    console: &mut Console,
    write: impl FnOnce(&mut Out) -> io::Result<()>,
) -> anyhow::Result<()> {
    if own_stream(path, console).is_some() {
        Ok(())
    } else if files::is_stream(path) {
        files::check_appendable(path).with_context(|| cannot_write(path))
    } else {
        replace(path, console, write)
    }
}

pub fn is_stream(path: &Path, console: &Console) -> bool {
    files::is_stream(path) || own_stream(path, console).is_some()
}

enum OwnStream {
    Output,
    Errors,
}

/// The file is closed again on return, as Windows cannot replace a file that is open.
fn own_stream(path: &Path, console: &Console) -> Option<OwnStream> {
    // Windows has no such files. Git Bash hands over the second name in place of the first.
    match path.to_str() {
        Some("/dev/stdout" | "/proc/self/fd/1") => return Some(OwnStream::Output),
        Some("/dev/stderr" | "/proc/self/fd/2") => return Some(OwnStream::Errors),
        _ => {}
    }
    let file = files::identity(path).filter(|_| console.is_process)?;
    let streams = [(OwnStream::Output, Handle::stdout()), (OwnStream::Errors, Handle::stderr())];
    streams.into_iter().find(|(_, handle)| handle.as_ref().is_ok_and(|own| *own == file)).map(|(stream, _)| stream)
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
    let written = match own_stream(path, console) {
        Some(OwnStream::Output) => files::fill(console.stdout, write),
        Some(OwnStream::Errors) => files::fill(console.stderr, write),
        None => files::replace(path, write),
    };
    written.with_context(|| cannot_write(path))
}

fn append(
    kind: ReportKind,
    variable: &str,
    report: &Report,
    common: &Common,
    console: &mut Console,
) -> anyhow::Result<()> {
    let Some(path) = path_in(variable) else {
        console.warn(report.command, common, &format!("{variable} is not set, so --github does not write it"));
        return Ok(());
    };
    let mut is_full = false;
    let written = files::append(&path, |length| {
        let text = rendered(kind, report, length);
        is_full = text.is_empty();
        text
    });
    if is_full {
        console.warn(report.command, common, &format!("{variable} is at its size limit, so nothing was added"));
    }
    written.with_context(|| format!("cannot write {variable} ({})", path.display()))
}

fn rendered(kind: ReportKind, report: &Report, length: usize) -> String {
    let mut bytes = Vec::new();
    kind.write(report, length, &mut bytes).expect("memory can be written");
    String::from_utf8(bytes).expect("a report is text")
}
