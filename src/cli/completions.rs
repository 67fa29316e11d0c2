//! `verdict completions`
//!
//! The scripts are generated ahead of time, which keeps the generator out of the binary.

use std::io::Write;

use clap::ValueEnum;

use super::console::{Console, Status};

#[derive(clap::Args)]
// The bash 3.2 of macOS reads nothing from `source <(...)`.
#[command(after_help = "\
Example:
  eval \"$(verdict completions bash)\"")]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
}

#[derive(Clone, Copy, ValueEnum)]
enum Shell {
    Bash,
    Zsh,
    Fish,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        let script = match self.shell {
            Shell::Bash => include_str!("../../completions/verdict.bash"),
            Shell::Zsh => include_str!("../../completions/_verdict"),
            Shell::Fish => include_str!("../../completions/verdict.fish"),
        };
        console.print(|out| out.write_all(script.trim_end().as_bytes())).map(|()| Status::Success)
    }
}
