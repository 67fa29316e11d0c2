//! Against the working tree, the change is what `git add -A` would commit. Only a copy of the index is written to.

use std::ffi::OsString;
use std::fs::{self, File, FileTimes};
use std::io;
use std::path::{MAIN_SEPARATOR_STR, Path};

use super::git::{Git, WorkingTree, pathspec};
use super::model::Request;
use crate::diff::{FILE_MARK, Hidden, NotShown, quote, unquote};
use crate::problem::Problem;
use crate::process::is_private_folder;
use crate::text::os_string;

/// What git's diff does not tell of the files that git does not track.
#[derive(Default)]
pub struct Untracked {
    /// Of those that the agent is sent.
    pub count: usize,
    pub withheld: Vec<NotShown>,
    /// The header of a new submodule for each nested repository. git has no diff for one with no commit.
    pub repositories: String,
    /// They keep `verdict`'s own files out of the diff.
    pub pathspecs: Vec<OsString>,
}

/// From then on, `git` shows the new files too.
pub fn add_new_files(git: &mut Git, request: &Request) -> Result<Untracked, Problem> {
    let root = git.root()?;
    let index = git.index(&root);
    let private = git
        .supervisor
        .private_folder(|folder| copy_index(&index, &folder.join("index")))
        .map_err(Problem::cannot_read)?;
    let root = root.canonicalize().map_err(Problem::cannot_read)?;
    let own_files = Vec::from_iter(request.own_files.iter().filter_map(|file| name_in(&root, file)));
    git.working_tree = Some(WorkingTree { root: root.clone(), private });

    let names = git.output_of(["ls-files", "--others", "--exclude-standard", "--full-name", "--", ":/"])?;
    // An entry has no times, so git reads its file whatever the hash. `git add` would write an object.
    let any_hash = String::from_utf8_lossy(&git.output_of(["hash-object", "--stdin"])?).trim().to_owned();
    let mut untracked = Untracked::default();
    let mut entries = String::new();
    for quoted in String::from_utf8_lossy(&names).lines() {
        let name = unquote(quoted);
        let repository = name.strip_suffix(b"/");
        if own_files.contains(&name) || root.join(os_string(name.clone())).ancestors().any(is_private_folder) {
            continue;
        }
        let left_out = request.patterns.leave_out_path(repository.unwrap_or(&name), repository.is_some());
        if is_dotenv(&name) {
            let path = String::from_utf8_lossy(&name).into_owned();
            untracked.withheld.push(NotShown { path, why: left_out.unwrap_or(Hidden::UntrackedEnv) });
            continue;
        }
        untracked.count += usize::from(left_out != Some(Hidden::NotIncluded));
        match repository {
            Some(name) => {
                untracked.repositories +=
                    &format!("{FILE_MARK}{} {}\nnew file mode 160000\n", quote("a/", name), quote("b/", name))
            }
            None => entries += &format!("100644 {any_hash}\t{quoted}\n"),
        }
    }
    git.output_for(["update-index", "--add", "--replace", "--index-info"], entries)?;
    untracked.pathspecs = own_files.iter().map(|name| pathspec(",exclude", name)).chain([":/".into()]).collect();
    Ok(untracked)
}

/// As git names it. None unless it is a file under `root`.
fn name_in(root: &Path, file: &Path) -> Option<Vec<u8>> {
    let file = file.canonicalize().ok().filter(|file| file.is_file())?;
    let separator = MAIN_SEPARATOR_STR.as_bytes()[0];
    let name = file.strip_prefix(root).ok()?.as_os_str().as_encoded_bytes().iter();
    Some(name.map(|&byte| if byte == separator { b'/' } else { byte }).collect())
}

fn is_dotenv(path: &[u8]) -> bool {
    let name = path.rsplit(|&byte| byte == b'/').next().unwrap_or_default().to_ascii_lowercase();
    name == b".env" || name.starts_with(b".env.")
}

/// git trusts the times in an index only if they are older than the index itself, so the copy must be no newer.
fn copy_index(index: &Path, copy: &Path) -> io::Result<()> {
    if !index.exists() {
        return Ok(());
    }
    let times = FileTimes::new().set_modified(index.metadata()?.modified()?);
    // `fs::copy` would make the copy of a read-only index read-only.
    fs::write(copy, fs::read(index)?)?;
    File::options().write(true).open(copy)?.set_times(times)
}
