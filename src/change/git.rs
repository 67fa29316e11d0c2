//! Runs the user's own git, so that no setting of theirs changes how a change is shown.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::input::{Material, check_size};
use crate::problem::{Problem, ProblemKind};
use crate::process::{self, Ending, Supervisor, git_in};
use crate::text::os_string;

/// Each overrides a setting or an attribute that could change what is shown.
const DIFF: &str = "diff --unified=10 --inter-hunk-context=0 --no-color --no-ext-diff --no-textconv \
    --src-prefix=a/ --dst-prefix=b/ --ignore-submodules=none --submodule=short --find-renames -l1000 \
    --diff-algorithm=myers --indent-heuristic -O/dev/null";
/// Past `bigFileThreshold`, git calls a file binary without loading it. A copy of the index must stand alone, and
/// writing it must add nothing to `.git`.
const SETTINGS: &str = "-c core.quotePath=true -c core.abbrev=12 -c diff.suppressBlankEmpty=false -c diff.relative=false \
    -c diff.autoRefreshIndex=true -c core.bigFileThreshold=4m -c core.splitIndex=false -c index.sparse=false \
    -c core.ignoreStat=false -c core.fsmonitor= -c core.hooksPath=/dev/null -c core.safecrlf=false --no-replace-objects";
const UNWANTED_VARIABLES: [&str; 5] =
    ["GIT_DIFF_OPTS", "GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"];

pub struct Git<'a> {
    pub supervisor: &'a Supervisor<'a>,
    /// None for what is staged.
    range: Option<&'a str>,
    git_folder: PathBuf,
    is_shallow: bool,
    pub working_tree: Option<WorkingTree>,
}

pub struct WorkingTree {
    pub root: PathBuf,
    /// A private folder, with a copy of the index.
    pub private: PathBuf,
}

impl<'a> Git<'a> {
    pub fn open(range: Option<&'a str>, supervisor: &'a Supervisor<'a>) -> Result<Self, Problem> {
        let mut git = Self { supervisor, range, git_folder: PathBuf::new(), is_shallow: false, working_tree: None };
        // Outside a repository, `git diff` would print its usage. This says what is wrong.
        let output = git.output_of(["rev-parse", "--is-shallow-repository", "--git-dir"])?;
        let (answer, folder) = output.split_at(memchr::memchr(b'\n', &output).map_or(0, |newline| newline + 1));
        git.git_folder = path_in(folder);
        // Before 2.15, git does not know the question.
        git.is_shallow = answer.starts_with(b"true") || git.git_folder.join("shallow").exists();
        Ok(git)
    }

    /// Whether the range has only one end, so that the other is the working tree.
    pub fn compares_working_tree(&self) -> Result<bool, Problem> {
        let Some(range) = self.range else { return Ok(false) };
        let ends = self.output_of(["rev-parse", range, "--"])?;
        match ends.split(|&byte| byte == b'\n').filter(|line| !matches!(*line, b"" | b"--")).count() {
            2 => Ok(false),
            _ if range.contains("...") => Ok(false),
            1 if !range.ends_with("^!") => Ok(true),
            // For a merge git shows only the conflicts, and for a first commit the working tree.
            _ => Err(ProblemKind::NoSingleBase { is_shallow: self.is_shallow }.into()),
        }
    }

    pub fn root(&self) -> Result<PathBuf, Problem> {
        match &self.working_tree {
            Some(WorkingTree { root, .. }) => Ok(root.clone()),
            None => Ok(path_in(&self.output_of(["rev-parse", "--show-toplevel"])?)),
        }
    }

    /// The index that git would use. A hook is given another one.
    pub fn index(&self, root: &Path) -> PathBuf {
        std::env::var_os("GIT_INDEX_FILE").map_or_else(|| self.git_folder.join("index"), |index| root.join(index))
    }

    /// The change, with more `options`, for the files of `pathspecs`.
    pub fn diff(&self, options: &[&str], pathspecs: &[OsString]) -> Result<Material, Problem> {
        let words =
            DIFF.split_whitespace().chain(options.iter().copied()).chain([self.range.unwrap_or("--cached"), "--"]);
        let output = self.output_of(words.map(OsStr::new).chain(pathspecs.iter().map(OsString::as_os_str)))?;
        let material = Material::from_bytes(output, self.supervisor.limits.max_bytes)?;
        if self.range.is_none() && material.text.lines().any(|line| line.starts_with("* Unmerged path ")) {
            return Err(ProblemKind::Unmerged.into());
        }
        Ok(material)
    }

    /// The diff of the files `old` and `new` in `folder`, as they are.
    pub fn diff_of_files(&self, folder: &Path) -> Result<Material, Problem> {
        let mut command = git_in(folder);
        command.env("GIT_DIR", folder).args(["-c", "core.autocrlf=false", "-c", "core.attributesFile=/dev/null"]);
        let arguments = DIFF.split_whitespace().chain(["--no-index", "--text", "old", "new"]);
        let max_bytes = self.supervisor.limits.max_bytes;
        Material::from_bytes(self.within_limit(self.run(command, arguments, String::new(), max_bytes)?)?, max_bytes)
    }

    /// It is longer than `max_bytes` if there is more.
    pub fn start_of_blob(&self, hash: &str, max_bytes: u64) -> Result<Vec<u8>, Problem> {
        self.run(self.command(), ["cat-file", "blob", hash], String::new(), max_bytes)
    }

    pub fn output_of(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Vec<u8>, Problem> {
        self.output_for(arguments, String::new())
    }

    pub fn output_for(
        &self,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        input: String,
    ) -> Result<Vec<u8>, Problem> {
        self.within_limit(self.run(self.command(), arguments, input, self.supervisor.limits.max_bytes)?)
    }

    fn within_limit(&self, output: Vec<u8>) -> Result<Vec<u8>, Problem> {
        check_size(output.len() as u64, self.supervisor.limits.max_bytes).map(|()| output)
    }

    fn command(&self) -> Command {
        let mut command = Command::new("git");
        if let Some(WorkingTree { private, .. }) = &self.working_tree {
            // The filter of Git LFS stores each file that it is given, and a submodule would refresh its index.
            let mut storage = OsString::from("lfs.storage=");
            storage.push(private);
            command.arg("-c").arg(storage).env("GIT_INDEX_FILE", private.join("index")).env("GIT_OPTIONAL_LOCKS", "0");
        }
        command
    }

    /// git is ended once its output is longer than `max_bytes`.
    fn run(
        &self,
        mut command: Command,
        arguments: impl IntoIterator<Item = impl AsRef<OsStr>>,
        input: String,
        max_bytes: u64,
    ) -> Result<Vec<u8>, Problem> {
        command.args(SETTINGS.split_whitespace()).args(arguments);
        for name in UNWANTED_VARIABLES {
            command.env_remove(name);
        }
        let exits_1_if_files_differ = command.get_args().any(|word| word == "--no-index");
        let (run, errors) = process::collect(command, input, max_bytes, self.supervisor)
            .map_err(|error| ProblemKind::NoGit(error.root_cause().to_string()))?;
        match run.ending {
            Ending::Exited(status) if status.success() => Ok(run.output),
            Ending::Exited(status) if exits_1_if_files_differ && status.code() == Some(1) && !run.output.is_empty() => {
                Ok(run.output)
            }
            Ending::WroteTooMuch => Ok(run.output),
            Ending::Exited(status) => {
                let words = if errors.trim().is_empty() { status.to_string() } else { errors.trim().to_owned() };
                Err(ProblemKind::GitFailed { words, is_shallow: self.is_shallow }.into())
            }
            Ending::TimedOut(_) => Err(ProblemKind::TimedOut.into()),
            Ending::OutOfMemory => Err(ProblemKind::NoMemory.into()),
        }
    }
}

/// It names exactly that path from the root, with `more` magic.
pub fn pathspec(more: &str, path: &[u8]) -> OsString {
    os_string([b":(top,literal", more.as_bytes(), b")", path].concat())
}

fn path_in(line: &[u8]) -> PathBuf {
    os_string(line.strip_suffix(b"\n").unwrap_or(line).to_vec()).into()
}
