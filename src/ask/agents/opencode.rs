//! OpenCode.

use std::env;

use anyhow::Context;
use serde_json::{Value, json};

use super::known::{KnownAgent, Tools};
use super::launch::{Launch, NotStarted, merge, settings_folder};
use crate::envelope::Wrapping;
use crate::json::lenient::Quoting;
use crate::json::repair::{Repaired, repair};

pub const AGENT: KnownAgent = KnownAgent {
    name: "opencode",
    tested_version: "1.19.5",
    install: "npm install --global opencode-ai",
    login: Some(("XDG_DATA_HOME", ".local/share")),
    format: Wrapping::OPENCODE,
    variables: &[
        ("OPENCODE_DISABLE_PROJECT_CONFIG", "1"),
        ("OPENCODE_DISABLE_EXTERNAL_SKILLS", "1"),
        ("OPENCODE_DISABLE_AUTOCOMPACT", "1"),
    ],
    // With no title, it would send the material to a second model to get one.
    arguments: "run --pure --title verdict --format json",
    tools: Some(Tools { off: "--agent build", reading: None, prepare: Some(prepare), attaches_files: false }),
};

const SETTINGS: &str = "OPENCODE_CONFIG_CONTENT";
const DATABASE: &str = "OPENCODE_DB";
const COUNT_LOGINS: &str = "select (select count(*) from account) + (select count(*) from credential) as logins";

fn prepare(launch: &mut Launch) -> Result<(), NotStarted> {
    let mut settings = users_settings().with_context(|| format!("{SETTINGS} does not hold a JSON object"))?;
    // `build` is the agent for which users choose a model. The last rule that matches a tool wins, and a new key comes
    // after the user's own. `mode` is an older name for `agent`, and is merged later.
    let denial =
        |pattern: &str| json!({"build": {"disable": false, "mode": "primary", "permission": {pattern: "deny"}}});
    merge(json!({"share": "disabled", "agent": denial("?*"), "mode": denial("?**")}), &mut settings);
    launch.command.env(SETTINGS, settings.to_string());
    if !may_keep_login_in_database(launch) {
        launch.command.env(DATABASE, ":memory:");
    }
    Ok(())
}

/// They may name the provider, and may have comments. Their permissions are left out, as JSON from here would sort those.
fn users_settings() -> Option<Value> {
    let text = env::var(SETTINGS).ok().filter(|text| !text.trim().is_empty()).unwrap_or("{}".to_owned());
    let (Repaired::Whole(json), _) = repair(&text, text.find('{')?, |_| false, Quoting::Plain).ok()? else {
        return None;
    };
    let mut settings: Value = serde_json::from_str(&json).ok()?;
    for agent in ["/agent/build", "/mode/build"] {
        if let Some(Value::Object(agent)) = settings.pointer_mut(agent) {
            agent.remove("permission");
        }
    }
    Some(settings)
}

/// The database holds the history, but also a login to the maker's console.
fn may_keep_login_in_database(launch: &Launch) -> bool {
    let has_data = settings_folder("XDG_DATA_HOME", ".local/share").is_some_and(|data| data.join("opencode").exists());
    (has_data || env::var_os(DATABASE).is_some())
        && !launch.query(&["db", "--pure", COUNT_LOGINS]).is_ok_and(|table| table.trim_ascii() == b"logins\n0")
}
