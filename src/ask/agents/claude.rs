//! Claude Code.

use std::fs;
use std::path::Path;

use anyhow::Context;
use serde_json::{Map, Value};

use super::folder;
use super::known::{KnownAgent, Tools};
use super::launch::{Launch, UNREADABLE, as_text, settings_folder};
use crate::envelope::Wrapping;

pub const AGENT: KnownAgent = KnownAgent {
    name: "claude",
    tested_version: "2.1.358",
    install: "npm install --global @anthropic-ai/claude-code",
    format: Wrapping::CLAUDE_CODE,
    // Otherwise `@.env` in a diff attaches that file.
    variables: &[("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1")],
    // `--bare` would ignore a subscription login.
    arguments: "-p --safe-mode --setting-sources user --strict-mcp-config --no-session-persistence \
        --disable-slash-commands --output-format stream-json --verbose",
    tools: Some(Tools { off: "--tools=", allow_reading: Some(allow_reading), prepare: None, attaches_files: false }),
};

/// `--restricted` keeps the tools inside the folder whatever the user allows, but only by ignoring the user's settings.
/// Those may name the login, the provider and the model, so they are handed back without their permissions.
fn allow_reading(launch: &mut Launch, readable: &Path) -> anyhow::Result<()> {
    let own_folder = settings_folder("CLAUDE_CONFIG_DIR", ".claude");
    let mut settings = own_folder.as_deref().and_then(users_settings).unwrap_or_default();
    let users_rules = settings.get("permissions").and_then(|permissions| permissions["deny"].as_array());
    let mut rules = users_rules.cloned().unwrap_or_default();

    let (inside, names) =
        (escaped(as_text(readable)?.trim_end_matches('/')), UNREADABLE.iter().chain(&[".claude.json"]));
    let mut patterns: Vec<String> = names.map(|name| format!("{inside}/**/{name}")).collect();
    for folder in [Path::new("/proc"), &launch.private].into_iter().chain(own_folder.as_deref()) {
        patterns.push(escaped(as_text(folder)?));
    }
    // A second `/` makes a pattern absolute.
    rules
        .extend(patterns.iter().flat_map(|path| [format!("Read(/{path})").into(), format!("Read(/{path}/**)").into()]));
    settings.insert("permissions".to_owned(), Value::from_iter([("deny", rules)]));

    fs::write(launch.private.join("settings.json"), Value::from(settings).to_string()).context(folder::CANNOT_MAKE)?;
    launch.command.arg("--add-dir").arg(readable);
    launch.add("--restricted --tools Read,Grep,Glob --settings $PRIVATE/settings.json");
    Ok(())
}

/// Claude Code, too, passes over a file that is not valid.
fn users_settings(folder: &Path) -> Option<Map<String, Value>> {
    serde_json::from_str(fs::read_to_string(folder.join("settings.json")).ok()?.trim_start_matches('\u{feff}')).ok()
}

/// As in `.gitignore`.
fn escaped(path: &str) -> String {
    path.chars()
        .flat_map(|character| r"\*?[]".contains(character).then_some('\\').into_iter().chain([character]))
        .collect()
}
