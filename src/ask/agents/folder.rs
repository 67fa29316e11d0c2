//! The private folder in which a CLI with tools starts, so that it finds nothing of the checkout to load.

use std::ffi::OsStr;
use std::path::{self, Path};
use std::process::Command;
use std::{env, fs, io};

use crate::process::without_git;

pub const CANNOT_MAKE: &str = "cannot make a private folder for the agent";
const START: &str = "empty";
const TEMPORARY: &str = "tmp";
const TEMPORARY_VARIABLES: &[&str] = if cfg!(windows) { &["TMPDIR", "TEMP", "TMP"] } else { &["TMPDIR"] };

/// How the name of a variable ends if it leads to a login or to settings, as `CODEX_HOME` does.
const PATH_ENDINGS: [&str; 7] = ["HOME", "_DIR", "_FILE", "_PATH", "_CONFIG", "_CREDENTIALS", "_CERTS"];

/// The folder is a git repository, as that is where a CLI ends its upward search. `TMPDIR` may be inside the checkout.
pub fn fill(private: &Path) -> io::Result<()> {
    for folder in [START, TEMPORARY, ".git/objects", ".git/refs"] {
        fs::create_dir_all(private.join(folder))?;
    }
    fs::write(private.join(".git/HEAD"), "ref: refs/heads/main\n")
}

pub fn command_in(private: &Path, program: impl AsRef<OsStr>) -> Command {
    let mut command = without_git(program);
    let start = private.join(START);
    for (name, value) in env::vars_os() {
        let path = Path::new(&value);
        let text = name.to_string_lossy();
        if PATH_ENDINGS.iter().any(|ending| text.ends_with(ending))
            && path.is_relative()
            && path.exists()
            && let Ok(path) = path::absolute(path)
        {
            command.env(name, path);
        }
    }
    command.envs(TEMPORARY_VARIABLES.iter().map(|name| (name, private.join(TEMPORARY))));
    // OpenCode believes `PWD`.
    command.current_dir(&start).env("PWD", &start).env_remove("OLDPWD");
    command
}
