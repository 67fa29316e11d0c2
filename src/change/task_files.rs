//! A change must not write the rules that it is judged by.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::links::links_on_way;
use super::model::Request;
use crate::diff::Diff;
use crate::disk::is_plain_path;
use crate::problem::{Problem, ProblemKind};
use crate::text::os_string;

/// `folders` are those that the diff's paths may start from.
///
/// It gives what stops a pass, and fails if the task must not even be sent.
pub fn check(request: &Request, diff: &Diff, folders: &[PathBuf]) -> Result<Option<Problem>, Problem> {
    let task_files = Vec::from_iter(request.task_files.iter().filter_map(|path| path.canonicalize().ok()));
    let files = Vec::from_iter(request.sent_files().filter_map(|path| path.canonicalize().ok()));
    let links = Vec::from_iter(request.sent_files().flat_map(|path| links_on_way(path)));
    let on_way =
        files.iter().flat_map(|file| file.ancestors().skip(1)).chain(links.iter().flat_map(|link| link.ancestors()));
    let on_way: HashSet<String> = on_way.map(in_any_case).collect();
    let mut problem = None;
    for folder in folders.iter().filter_map(|folder| folder.canonicalize().ok()) {
        for name in diff.files.iter().flat_map(|file| [&file.path, &file.old_path]) {
            let relative = PathBuf::from(os_string(name.clone()));
            let path = folder.join(&relative);
            let shown = || String::from_utf8_lossy(name).into_owned();
            // A changed link or submodule on the way to a task file or a context could aim it at a secret.
            if on_way.contains(&in_any_case(&path)) {
                return Err(ProblemKind::TaskRedirected(shown()).into());
            } else if task_files.contains(&path) || (is_plain_path(&relative) && is_other_name(&path, &task_files)) {
                problem = Some(ProblemKind::TaskChanged(shown()).into());
            }
        }
    }
    Ok(problem)
}

/// On Windows and macOS, checking out `rules.md` writes to `RULES.md`. A new link to a task file changes nothing.
fn is_other_name(path: &Path, task_files: &[PathBuf]) -> bool {
    // Opening a pipe would wait for its writer.
    let is_file = || path.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
    task_files.iter().any(|file| is_file() && file.is_file() && same_file::is_same_file(file, path).unwrap_or(false))
}

/// Many file systems open a link by its name in any letter case.
fn in_any_case(path: &Path) -> String {
    PathBuf::from_iter(path.components()).to_string_lossy().to_lowercase()
}

/// A piped diff has its paths from the repository's root, or with `--relative` from the current folder.
pub fn folders_of_pipe() -> Vec<PathBuf> {
    let Ok(here) = std::env::current_dir() else { return Vec::new() };
    let root = here.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned);
    root.into_iter().chain([here]).collect()
}
