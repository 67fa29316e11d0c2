//! A change must not write the rules that it is judged by.

use std::path::{Path, PathBuf};

use crate::diff::Diff;
use crate::problem::{Problem, ProblemKind};
use crate::text::os_string;

/// `folders` are those that the diff's paths may start from.
///
/// It gives what stops a pass, and fails if the task must not even be sent.
pub fn check(task_files: &[PathBuf], diff: &Diff, folders: &[PathBuf]) -> Result<Option<Problem>, Problem> {
    let task_files = Vec::from_iter(task_files.iter().filter_map(|path| path.canonicalize().ok()));
    let leads_to_task =
        |path: &Path| path.canonicalize().is_ok_and(|real| task_files.iter().any(|file| file.starts_with(&real)));
    let mut problem = None;
    for folder in folders {
        for name in diff.files.iter().flat_map(|file| [&file.path, &file.old_path]) {
            let path = folder.join(os_string(name.clone()));
            if !leads_to_task(&path) {
                continue;
            }
            let shown = String::from_utf8_lossy(name).into_owned();
            // A changed link or submodule on the way to a task file could aim it at a secret.
            if path.is_symlink() || path.is_dir() {
                return Err(ProblemKind::TaskRedirected(shown).into());
            }
            problem = Some(ProblemKind::TaskChanged(shown).into());
        }
    }
    Ok(problem)
}

/// A piped diff has its paths from the repository's root, or with `--relative` from the current folder.
pub fn folders_of_pipe() -> Vec<PathBuf> {
    let Ok(here) = std::env::current_dir() else { return Vec::new() };
    let root = here.ancestors().find(|folder| folder.join(".git").exists()).map(Path::to_owned);
    root.into_iter().chain([here]).collect()
}
