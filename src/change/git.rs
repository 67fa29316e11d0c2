//! The material of `--diff` and `--staged`, from the user's own git.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, FileTimes};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::diff::{self, Diff, Patterns, is_binary_start};
use crate::input::Material;
use crate::problem::{Problem, ProblemKind};
use crate::process::{self, Ending, Supervisor};
use crate::text::{os_string, range_in};

/// Each overrides a setting or an attribute that could change what is shown.
const DIFF: &str = "diff --unified=10 --inter-hunk-context=0 --no-color --no-ext-diff --no-textconv --no-relative \
    --src-prefix=a/ --dst-prefix=b/ --ignore-submodules=none --submodule=short --find-renames -l1000 --abbrev=12 \
    --diff-algorithm=myers --indent-heuristic -O/dev/null";
/// Past `bigFileThreshold`, git calls a file binary without loading it. A copy of the index must stand alone.
const SETTINGS: &str = "-c core.quotePath=true -c diff.suppressBlankEmpty=false -c core.bigFileThreshold=4m \
    -c core.splitIndex=false -c core.hooksPath=/dev/null -c core.safecrlf=false --no-replace-objects";
const UNWANTED_VARIABLES: [&str; 5] =
    ["GIT_DIFF_OPTS", "GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"];
/// How much of a file shows whether it is text.
const SAMPLE: u64 = 1 << 20;
/// Few enough for any command line.
const FILES_AT_ONCE: usize = 50;

pub struct Git<'a> {
    supervisor: &'a Supervisor<'a>,
    /// None for what is staged.
    range: Option<&'a str>,
    is_shallow: bool,
    /// Against the working tree: its root, and a copy of the index that also has the new files.
    working_tree: Option<(PathBuf, PathBuf)>,
}

impl<'a> Git<'a> {
    pub fn open(range: Option<&'a str>, supervisor: &'a Supervisor<'a>) -> Result<Self, Problem> {
        let mut git = Self { supervisor, range, is_shallow: false, working_tree: None };
        // Outside a repository, `git diff` would print its usage. This says what is wrong.
        git.is_shallow = git.output_of(["rev-parse", "--is-shallow-repository"])?.starts_with(b"true");
        let Some(range) = range else { return Ok(git) };
        let ends = git.output_of(["rev-parse", range, "--"])?;
        match ends.split(|&byte| byte == b'\n').filter(|line| !matches!(*line, b"" | b"--")).count() {
            2 => {}
            _ if range.contains("...") => {}
            1 if !range.ends_with("^!") => git.add_new_files()?,
            // For a merge git shows only the conflicts, and for a first commit the working tree.
            _ => return Err(ProblemKind::NoSingleBase { is_shallow: git.is_shallow }.into()),
        }
        Ok(git)
    }

    /// With the text of each file that git only calls binary, unless it is excluded.
    pub fn diff(&self, patterns: &Patterns) -> Result<Material, Problem> {
        let material = self.text_of(self.diff_arguments())?;
        if self.range.is_none() && material.text.lines().any(|line| line.starts_with("* Unmerged path ")) {
            return Err(ProblemKind::Unmerged.into());
        }
        // A quick search spares most diffs a second reading.
        let diff = if material.text.contains("\nBinary files ") { Diff::parse(&material.text)? } else { None };
        let mut hidden = Vec::new();
        for file in diff
            .iter()
            .flat_map(|diff| &diff.files)
            .filter(|file| file.is_binary_to_git && patterns.leave_out(file).is_none())
        {
            if self.is_text(file)? {
                hidden.push(file);
            }
        }
        if hidden.is_empty() { Ok(material) } else { self.with_text_of(&hidden, &material) }
    }

    fn diff_arguments(&self) -> impl Iterator<Item = &OsStr> {
        DIFF.split_whitespace().chain([self.range.unwrap_or("--cached"), "--"]).map(OsStr::new)
    }

    /// Any file that this finds no text for stays binary, so nothing is lost unseen.
    fn with_text_of(&self, hidden: &[&diff::File], material: &Material) -> Result<Material, Problem> {
        let mut whole = Material { text: String::new(), has_escapes: material.has_escapes };
        let mut copied = 0;
        for files in hidden.chunks(FILES_AT_ONCE) {
            let paths = files.iter().flat_map(|file| [&file.old_path, &file.path]);
            let paths: Vec<OsString> = paths.map(|path| os_string([b":(top,literal)", &path[..]].concat())).collect();
            let mut arguments = Vec::from_iter(self.diff_arguments());
            arguments.insert(1, "--text".as_ref());
            let shown = self.text_of(arguments.into_iter().chain(paths.iter().map(OsString::as_os_str)))?;
            let diff = Diff::parse(&shown.text)?;
            let texts: HashMap<_, _> =
                diff.iter().flat_map(|diff| &diff.files).map(|file| (identity(file), file)).collect();
            for (stub, text) in files.iter().filter_map(|stub| Some((stub, texts.get(&identity(stub))?))) {
                let place = range_in(&material.text, &stub.header);
                whole.text.extend([&material.text[copied..place.start], &text.header, text.body]);
                copied = place.end;
            }
            whole.has_escapes |= shown.has_escapes;
            if whole.text.len() as u64 > self.supervisor.limits.max_bytes {
                return Err(ProblemKind::TooLong(self.supervisor.limits.max_bytes).into());
            }
        }
        whole.text += &material.text[copied..];
        Ok(whole)
    }

    fn is_text(&self, file: &diff::File) -> Result<bool, Problem> {
        let Some((old, new)) = &file.blobs else { return Ok(false) };
        let is_binary = |start: Vec<u8>| is_binary_start(file, &start, start.len() as u64 > SAMPLE);
        let new_start = match &self.working_tree {
            _ if file.is_deleted => Vec::new(),
            Some((root, _)) => start_of_file(&root.join(os_string(file.path.clone()))).map_err(cannot_read)?,
            None => self.start_of_blob(new)?,
        };
        Ok(!is_binary(new_start) && (file.is_new || !is_binary(self.start_of_blob(old)?)))
    }

    fn start_of_blob(&self, hash: &str) -> Result<Vec<u8>, Problem> {
        self.run(["cat-file", "blob", hash], SAMPLE)
    }

    pub fn root(&self) -> Result<PathBuf, Problem> {
        self.path(&["--show-toplevel"])
    }

    fn path(&self, question: &[&str]) -> Result<PathBuf, Problem> {
        let line = self.output_of(["rev-parse"].iter().chain(question))?;
        Ok(os_string(line.strip_suffix(b"\n").unwrap_or(&line).to_vec()).into())
    }

    fn add_new_files(&mut self) -> Result<(), Problem> {
        let root = self.root()?;
        let index = self.path(&["--git-path", "index"])?;
        let folder = self.supervisor.private_folder(|folder| copy_index(&index, &folder.join("index")));
        self.working_tree = Some((root, folder.map_err(cannot_read)?.join("index")));
        self.output_of(["add", "--intent-to-add", "--ignore-removal", "--", ":/"]).map(drop)
    }

    fn text_of(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Material, Problem> {
        Material::from_bytes(self.output_of(arguments)?, self.supervisor.limits.max_bytes)
    }

    fn output_of(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Vec<u8>, Problem> {
        let max_bytes = self.supervisor.limits.max_bytes;
        let output = self.run(arguments, max_bytes)?;
        if output.len() as u64 > max_bytes { Err(ProblemKind::TooLong(max_bytes).into()) } else { Ok(output) }
    }

    /// git is ended once its output is longer than `max_bytes`.
    fn run(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>, max_bytes: u64) -> Result<Vec<u8>, Problem> {
        let mut command = Command::new("git");
        command.args(SETTINGS.split_whitespace()).args(arguments);
        command.envs(self.working_tree.iter().map(|(_, index)| ("GIT_INDEX_FILE", index)));
        for name in UNWANTED_VARIABLES {
            command.env_remove(name);
        }
        let (run, errors) = process::collect(command, max_bytes, self.supervisor)
            .map_err(|error| ProblemKind::NoGit(error.root_cause().to_string()))?;
        match run.ending {
            Ending::Exited(status) if status.success() => Ok(run.output),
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

/// A file that changes its type stands twice under one name.
fn identity<'a>(file: &'a diff::File) -> impl Eq + std::hash::Hash + 'a {
    (&file.old_path, &file.path, &file.blobs)
}

/// git trusts the times in an index only if they are older than the index itself, so the copy must be no newer.
fn copy_index(index: &Path, copy: &Path) -> io::Result<()> {
    if !index.exists() {
        return Ok(());
    }
    let times = FileTimes::new().set_modified(index.metadata()?.modified()?);
    fs::copy(index, copy)?;
    File::options().write(true).open(copy)?.set_times(times)
}

fn start_of_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)?.take(SAMPLE + 1).read_to_end(&mut start).map(|_| start)
}

fn cannot_read(error: io::Error) -> Problem {
    ProblemKind::CannotRead(error.to_string()).into()
}
