//! Claude Code.

use std::fs;

use anyhow::Context;
use serde_json::{Map, Value};

use super::claude_rules::{for_copy, pattern_for};
use super::known::{KnownAgent, Reading, Tools};
use super::launch::{Launch, NotStarted, merge, settings_folder, value_at};
use super::safe_options::SafeOptions;
use crate::ask::copy::SourceCopy;
use crate::envelope::Wrapping;

pub const AGENT: KnownAgent = KnownAgent {
    name: "claude",
    tested_version: "2.1.358",
    install: "npm install --global @anthropic-ai/claude-code",
    login: Some(SETTINGS_FOLDER),
    format: Wrapping::CLAUDE_CODE,
    // Otherwise `@.env` in a diff attaches that file.
    variables: &[("CLAUDE_CODE_DISABLE_ATTACHMENTS", "1")],
    // `--bare` would ignore a subscription login. As root, it refuses a user's mode of `bypassPermissions`.
    arguments: "-p --safe-mode --setting-sources user --strict-mcp-config --no-session-persistence \
        --disable-slash-commands --permission-mode default --output-format stream-json --verbose",
    tools: Some(Tools {
        off: "--tools=",
        reading: Some(Reading { allow: allow_reading, safe_options: SAFE_OPTIONS }),
        prepare: None,
        attaches_files: false,
    }),
};

const SETTINGS_FOLDER: (&str, &str) = ("CLAUDE_CONFIG_DIR", ".claude");
const SAFE_OPTIONS: SafeOptions = SafeOptions {
    flags: "--bare --verbose --debug -p --print --no-chrome --no-session-persistence --strict-mcp-config \
        --include-partial-messages --exclude-dynamic-system-prompt-sections",
    with_value: "--model --fallback-model --effort --betas --json-schema --output-format --max-turns --max-budget-usd \
        --autocompact --system-prompt --system-prompt-file --append-system-prompt --append-system-prompt-file \
        --settings --disallowedTools --disallowed-tools --debug-file -n --name --session-id",
    with_setting: "",
    settings: "",
};

/// `--restricted` keeps the tools inside the copy whatever the user allows, but only by ignoring the user's settings.
/// Those may name the login, the provider and the model, so they are handed back without their permissions.
fn allow_reading(launch: &mut Launch, copy: &SourceCopy) -> Result<(), NotStarted> {
    let own_file = settings_folder(SETTINGS_FOLDER.0, SETTINGS_FOLDER.1).map(|folder| folder.join("settings.json"));
    // Claude Code, too, passes over a file that is not valid.
    let users = own_file.and_then(|file| parsed(&fs::read_to_string(file).ok()?));
    let mut settings = Value::from(Map::new());
    // A search with no path is then refused, where it would find nothing in the empty folder.
    let mut rules = vec![format!("Read({}/**)", pattern_for(&launch.private)?)];
    for mut layer in users.into_iter().chain(take_callers_settings(launch)?) {
        let permissions = layer.remove("permissions").unwrap_or_default();
        for rule in permissions["deny"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            rules.extend(for_copy(rule, copy)?);
        }
        merge(layer.into(), &mut settings);
    }
    fs::write(launch.private.join("settings.json"), settings.to_string())?;
    // Rules in the settings would be lost with them, if one value there is not valid.
    launch.command.arg("--disallowedTools").args(rules).arg("--add-dir").arg(&copy.path);
    launch.add("--restricted --tools Read,Grep,Glob --settings $PRIVATE/settings.json");
    Ok(())
}

/// A second `--settings` would replace ours, and the user's login with it.
fn take_callers_settings(launch: &mut Launch) -> anyhow::Result<Vec<Map<String, Value>>> {
    let mut layers = Vec::new();
    let mut others = Vec::new();
    for (index, word) in launch.words.iter().enumerate() {
        if let Some((_, value)) = value_at(&launch.words, index, &["--settings"]) {
            let settings = parsed(value).or_else(|| parsed(&fs::read_to_string(value).ok()?));
            layers.push(settings.context("--settings needs a JSON object, or a file that holds one")?);
        } else if word != "--settings" {
            others.push(word.clone());
        }
    }
    launch.words = others;
    Ok(layers)
}

fn parsed(settings: &str) -> Option<Map<String, Value>> {
    serde_json::from_str(settings.trim_start_matches('\u{feff}')).ok()
}
