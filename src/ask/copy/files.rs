//! Which files of a folder go into the agent's copy.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use dunce::simplified;

use crate::process::{self, Ending, Supervisor, git_in, is_private_folder};
use crate::text::{os_string, strip_prefix_in_any_case};

const MOST_FILES: usize = 200_000;
const MOST_BYTES: u64 = 2 << 30;
/// Room for the names of far more files than are copied.
const LONGEST_LIST: u64 = 256 << 20;
/// How a name starts, at any depth, if it is for secrets.
const PRIVATE_STARTS: [&str; 3] = [".env", ".claude.json", ".credentials.json"];
/// Where CLIs keep a login, in a home folder that may once have been here.
const LOGIN_ENDINGS: [&str; 3] = [".codex/auth.json", ".gemini/oauth_creds.json", ".qwen/oauth_creds.json"];

/// The files of a repository that git tracks or does not ignore, and each folder that has one.
type KnownToGit = HashSet<PathBuf>;

#[derive(Default)]
pub struct Listing {
    /// From the folder on. Those of one folder stand together.
    pub files: Vec<PathBuf>,
    bytes: u64,
}

struct Walk<'a> {
    top: &'a Path,
    supervisor: &'a Supervisor<'a>,
    logins: &'a [PathBuf],
    listing: Listing,
}

impl Listing {
    pub fn of(top: &Path, logins: &[PathBuf], supervisor: &Supervisor) -> anyhow::Result<Self> {
        let mut walk = Walk { top, supervisor, logins, listing: Self::default() };
        if !walk.logins.iter().any(|login| login == top) {
            let is_under_git = !is_repository(top) && top.ancestors().any(is_repository) && !walk.is_ignored()?;
            let known = is_under_git.then(|| walk.known_to_git(top)).transpose()?;
            walk.add_folder(top, known.as_ref())?;
        }
        Ok(walk.listing)
    }
}

impl Walk<'_> {
    /// No link is followed, so nothing outside the folder is reached. A nested repository speaks for its own files.
    fn add_folder(&mut self, folder: &Path, known: Option<&KnownToGit>) -> anyhow::Result<()> {
        let own = is_repository(folder).then(|| self.known_to_git(folder)).transpose()?;
        let known = own.as_ref().or(known);
        let mut folders = Vec::new();
        let cannot_list = || format!("cannot list {}", simplified(folder).display());
        for entry in unless_out_of_reach(fs::read_dir(folder)).with_context(cannot_list)?.into_iter().flatten() {
            self.supervisor.may_go_on()?;
            let entry = entry.with_context(cannot_list)?;
            let path = entry.path();
            if known.is_some_and(|known| !known.contains(&path)) || self.is_private(&path) {
                continue;
            }
            match unless_out_of_reach(entry.metadata()).with_context(cannot_list)? {
                Some(metadata) if metadata.is_dir() => folders.push(path),
                Some(metadata) if metadata.is_file() => self.add_file(&path, metadata.len())?,
                _ => {}
            }
        }
        folders.iter().try_for_each(|folder| self.add_folder(folder, known))
    }

    fn add_file(&mut self, path: &Path, length: u64) -> anyhow::Result<()> {
        self.listing.files.push(path.strip_prefix(self.top)?.to_owned());
        self.listing.bytes += length;
        ensure!(
            self.listing.files.len() <= MOST_FILES && self.listing.bytes <= MOST_BYTES,
            "{} holds more than 200,000 files or 2 GiB; name a smaller folder with --allow-read",
            simplified(self.top).display()
        );
        Ok(())
    }

    fn is_private(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.eq_ignore_ascii_case(".git")
            || PRIVATE_STARTS.iter().any(|start| strip_prefix_in_any_case(&name, start).is_some())
            || LOGIN_ENDINGS.iter().any(|ending| path.ends_with(ending))
            || self.logins.iter().any(|login| login == path)
            || is_private_folder(path)
    }

    fn known_to_git(&self, folder: &Path) -> anyhow::Result<KnownToGit> {
        let names =
            self.git(folder, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"].map(OsStr::new))?;
        let mut known = KnownToGit::new();
        for name in names.split(|&byte| byte == 0) {
            let path = folder.join(os_string(name.to_vec()));
            for step in path.ancestors() {
                if !known.insert(step.to_owned()) {
                    break;
                }
            }
        }
        Ok(known)
    }

    /// git is asked from the parent, as from inside it would also count a pattern that only matches all of the content.
    fn is_ignored(&self) -> anyhow::Result<bool> {
        let name = Path::new(".").join(self.top.file_name().unwrap_or_default());
        let parent = self.top.parent().unwrap_or(self.top);
        Ok(!self.git(parent, ["check-ignore".as_ref(), name.as_os_str()])?.is_empty())
    }

    /// If git cannot say what is ignored, nothing is copied.
    fn git<'a>(&self, folder: &Path, arguments: impl IntoIterator<Item = &'a OsStr>) -> anyhow::Result<Vec<u8>> {
        let mut command = git_in(folder);
        command.args(arguments);
        let refusal = format!("git cannot say which files of {} are ignored", simplified(folder).display());
        let (run, errors) =
            process::collect(command, String::new(), LONGEST_LIST, self.supervisor).context(refusal.clone())?;
        match run.ending {
            // 1 is `check-ignore`'s way to say no.
            Ending::Exited(status) if status.success() || (status.code() == Some(1) && errors.is_empty()) => {
                Ok(run.output)
            }
            Ending::WroteTooMuch => bail!("{refusal}, as there are too many; name a smaller folder with --allow-read"),
            _ => bail!("{refusal}: {}", errors.trim()),
        }
    }
}

/// In a worktree or a submodule, `.git` is a file.
pub fn is_repository(folder: &Path) -> bool {
    folder.join(".git").is_file() || folder.join(".git/HEAD").exists()
}

/// What has just gone, or is closed to this user, is left out.
pub fn unless_out_of_reach<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied) => Ok(None),
        result => result.map(Some),
    }
}
