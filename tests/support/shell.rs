//! Runs bash in an empty folder, with the real binary on PATH.

use std::fs::{self, File};
#[cfg(unix)]
use std::os::unix::fs::{PermissionsExt, symlink};
#[cfg(unix)]
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};

use tempfile::TempDir;

use super::Ran;
use super::run::words;

const DEADLINE: Duration = Duration::from_secs(60);

pub struct Shell {
    root: TempDir,
    variables: Vec<(String, String)>,
}

impl Shell {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        ["bin", "work"].iter().for_each(|folder| fs::create_dir(root.path().join(folder)).unwrap());
        #[cfg(unix)]
        symlink(env!("CARGO_BIN_EXE_verdict"), root.path().join("bin/verdict")).unwrap();
        Self { root, variables: Vec::new() }.stdin("")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn stdin(self, content: impl AsRef<[u8]>) -> Self {
        self.file("../stdin", content)
    }

    /// Puts a stand-in on PATH.
    pub fn program(self, name: &str, script: &str) -> Self {
        let name = format!("../bin/{name}");
        let shell = self.file(&name, format!("#!/usr/bin/env bash\n{script}\n"));
        #[cfg(unix)]
        fs::set_permissions(shell.path(&name), fs::Permissions::from_mode(0o755)).unwrap();
        shell
    }

    /// Puts a stand-in on PATH whose lines mean the same to bash and to `cmd`.
    pub fn portable_program(self, name: &str, lines: &str) -> Self {
        if cfg!(windows) {
            self.file(&format!("../bin/{name}.cmd"), format!("@echo off\n{lines}\n").replace('\n', "\r\n"))
        } else {
            self.program(name, lines)
        }
    }

    pub fn variable(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// With no options set: neither `-e` nor `pipefail`. A script that hangs is killed, and fails its test.
    #[track_caller]
    pub fn run(&self, script: &str) -> Ran {
        let mut command = self.command(script);
        #[cfg(unix)]
        command.process_group(0);
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (group, (sender, output)) = (format!("-{}", child.id()), mpsc::channel());
        thread::spawn(move || sender.send(child.wait_with_output().unwrap()));
        let Ok(output) = output.recv_timeout(DEADLINE) else {
            Command::new("bash").args(["-c", "kill -KILL -- $0", &group]).status().unwrap();
            panic!("no end after {DEADLINE:?}: {script}");
        };
        Ran::new(script.to_owned(), output.status.code().unwrap_or(-1), output.stdout, output.stderr)
    }

    /// Runs `verdict` or another program with no shell, so that the test also runs on Windows.
    pub fn run_directly(&self, line: &str) -> Ran {
        let output = self.direct_command(line).output().unwrap();
        Ran::new(line.to_owned(), output.status.code().unwrap_or(-1), output.stdout, output.stderr)
    }

    pub fn direct_command(&self, line: &str) -> Command {
        let own = [self.root.path().join("bin"), Path::new(env!("CARGO_BIN_EXE_verdict")).with_file_name("")];
        let path = env::join_paths(own.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap();
        let words = words(line);
        let mut command = Command::new(&words[0]);
        // Windows needs its own variables. Those of a git hook would lead to another repository.
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_")) {
            command.env_remove(name);
        }
        command
            .args(&words[1..])
            .current_dir(self.path(""))
            .env("PATH", path)
            .envs(self.variables.iter().cloned())
            .stdin(File::open(self.path("../stdin")).unwrap());
        command
    }

    pub fn command(&self, script: &str) -> Command {
        let path = format!("{}:{}", self.root.path().join("bin").display(), env::var("PATH").unwrap());
        let mut command = Command::new("bash");
        command
            .args(["-c", script])
            .current_dir(self.path(""))
            .env_clear()
            .env("PATH", path)
            .envs(self.variables.iter().cloned())
            .stdin(File::open(self.path("../stdin")).unwrap());
        command
    }
}
