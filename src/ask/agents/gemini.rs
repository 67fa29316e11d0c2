//! Gemini CLI.

use std::path::Path;
use std::{fs, io};

use super::known::{KnownAgent, Tools};
use super::launch::{Launch, NotStarted, settings_folder};
use crate::envelope::Wrapping;

pub const AGENT: KnownAgent = KnownAgent {
    name: "gemini",
    tested_version: "0.72.0",
    install: "npm install --global @google/gemini-cli",
    login: Some(("GEMINI_CLI_HOME", ".gemini")),
    format: Wrapping::GEMINI_CLI,
    // It reads its settings before `--skip-trust` trusts the folder, and again only if it starts itself anew.
    variables: &[("GEMINI_CLI_NO_RELAUNCH", "true"), ("GEMINI_CLI_TRUST_WORKSPACE", "false")],
    arguments: "--skip-trust --approval-mode default",
    tools: Some(Tools {
        off: "--allowed-mcp-server-names none -e none --policy $PRIVATE/deny.toml --admin-policy $PRIVATE/deny.toml \
            -o stream-json",
        reading: None,
        prepare: Some(prepare),
        attaches_files: true,
    }),
};

const DENY_ALL: &str = "[[rule]]\ntoolName = \"*\"\ndecision = \"deny\"\npriority = 999\n";

/// Its search for a `.env` goes up past any repository, and ends at the first that it finds. That of the user may hold
/// the key.
fn prepare(launch: &mut Launch) -> Result<(), NotStarted> {
    let private = &launch.private;
    let home = settings_folder("GEMINI_CLI_HOME", "");
    fs::write(private.join("deny.toml"), DENY_ALL)?;
    fs::create_dir(private.join(".gemini"))?;
    for names in [&[".gemini/.env", ".env"][..], &[".env"]] {
        let mut own_files = home.iter().flat_map(|home| names.iter().map(|name| home.join(name)));
        match own_files.find(|file| file.is_file()) {
            Some(own) => link(&own, &private.join(names[0]))?,
            None => fs::write(private.join(names[0]), "")?,
        }
    }
    Ok(())
}

#[cfg(unix)]
fn link(file: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(file, link)
}

/// Windows lets few users make a link.
#[cfg(not(unix))]
fn link(file: &Path, link: &Path) -> io::Result<()> {
    fs::copy(file, link).map(drop)
}
