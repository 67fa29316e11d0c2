//! Commands that the variables of a git hook must not lead astray.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

/// What `git rev-parse --local-env-vars` prints. In a git hook, they lead to the commit that is being made.
#[rustfmt::skip]
const GIT_VARIABLES: [&str; 16] = [
    "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_COMMON_DIR", "GIT_CONFIG", "GIT_CONFIG_COUNT", "GIT_CONFIG_PARAMETERS",
    "GIT_DIR", "GIT_GRAFT_FILE", "GIT_IMPLICIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_INTERNAL_SUPER_PREFIX",
    "GIT_NO_REPLACE_OBJECTS",
    "GIT_OBJECT_DIRECTORY", "GIT_PREFIX", "GIT_REPLACE_REF_BASE", "GIT_SHALLOW_FILE", "GIT_WORK_TREE",
];

pub fn without_git(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for name in GIT_VARIABLES {
        command.env_remove(name);
    }
    command
}

/// git, for the repository that holds `folder` and not the one that a hook's variables name. No monitor is started.
pub fn git_in(folder: &Path) -> Command {
    let mut command = Command::new("git");
    for name in GIT_VARIABLES.iter().filter(|name| !name.starts_with("GIT_CONFIG")) {
        command.env_remove(name);
    }
    command.args(["-c", "core.fsmonitor="]).current_dir(folder);
    command
}
