//! Codex.

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use anyhow::Context;
use serde::Deserialize;

use super::known::{KnownAgent, Reading, Tools};
use super::launch::{Launch, NotStarted, as_text, value_at};
use super::safe_options::SafeOptions;
use crate::ask::attempt::Attempt;
use crate::ask::copy::SourceCopy;
use crate::ask::shape::quoted;
use crate::envelope::Wrapping;
use crate::problem::Remedy;

pub const AGENT: KnownAgent = KnownAgent {
    name: "codex",
    tested_version: "0.177.3",
    install: "npm install --global @openai/codex",
    login: Some(("CODEX_HOME", ".codex")),
    format: Wrapping::CODEX,
    variables: &[],
    arguments: "exec --json --ephemeral --skip-git-repo-check --ignore-rules --disable hooks --disable plugins \
        --disable apps --disable multi_agent --disable goals --disable view_image --disable image_generation \
        --disable browser_use --disable computer_use --disable memories --disable shell_snapshot -c notify=[] \
        -c web_search=disabled -c project_doc_max_bytes=0 -c skills.include_instructions=false -c agents.enabled=false \
        -c approval_policy=never -c default_permissions=verdict",
    tools: Some(Tools {
        // No option removes `apply_patch`, whose errors confirm a guessed line of any file that it may read.
        // On Unix it may read these two folders unless a rule names them.
        off: if cfg!(windows) {
            r#"--disable shell_tool --disable code_mode_host -c permissions.verdict.filesystem={":root"="none"}"#
        } else {
            r#"--disable shell_tool --disable code_mode_host
            -c permissions.verdict.filesystem={"/etc"="none","/usr"="none"}"#
        },
        // Its usual sandbox for Windows cannot limit what is read.
        reading: if cfg!(windows) { None } else { Some(Reading { allow: allow_reading, safe_options: SAFE_OPTIONS }) },
        prepare: Some(prepare),
        attaches_files: false,
    }),
};

const SAFE_OPTIONS: SafeOptions = SafeOptions {
    flags: "--oss --json --ephemeral --skip-git-repo-check --ignore-rules --ignore-user-config --strict-config",
    with_value: "-m --model -p --profile --local-provider --output-schema -o --output-last-message -i --image --color --disable",
    with_setting: "-c --config",
    settings: "model oss_provider openai_base_url chatgpt_base_url service_tier personality developer_instructions \
        hide_agent_reasoning show_raw_agent_reasoning tool_output_token_limit",
};
/// The caller's options whose file is in the caller's folder.
const PATH_OPTIONS: [&str; 3] = ["--output-schema", "--output-last-message", "-o"];
/// Codex's `:minimal` is meant to be what a shell needs, but has all of these.
const SYSTEM: [&str; 2] = ["/etc", "/usr"];
const PROGRAMS: [&str; 4] = ["/usr/bin", "/usr/sbin", "/usr/lib", "/usr/lib64"];

#[derive(Deserialize)]
struct Server {
    name: String,
}

fn prepare(launch: &mut Launch) -> Result<(), NotStarted> {
    // Only its name turns off an MCP server, whose tools the user may have approved for good.
    let servers = servers(launch)?.into_iter().map(|server| format!("{}={{enabled=false}}", quoted(&server.name)));
    launch.command.arg("-c").arg(format!("mcp_servers={{{}}}", Vec::from_iter(servers).join(",")));
    for index in 0..launch.words.len() {
        if let Some((lead, file)) = value_at(&launch.words, index, &PATH_OPTIONS) {
            let mut word = OsString::from(lead);
            word.push(path::absolute(file).with_context(|| format!("cannot find the file \"{file}\""))?);
            launch.words[index] = word;
        }
    }
    Ok(())
}

fn servers(launch: &Launch) -> Result<Vec<Server>, NotStarted> {
    let profile = (0..launch.words.len()).find_map(|index| value_at(&launch.words, index, &["--profile", "-p"]));
    let mut arguments = profile.map_or(Vec::new(), |(_, name)| vec!["--profile", name]);
    arguments.extend(["mcp", "list", "--json", "--disable", "plugins", "--disable", "apps"]);
    Ok(serde_json::from_slice(&launch.query(&arguments)?).ok().context("`codex mcp list --json` printed no list")?)
}

fn allow_reading(launch: &mut Launch, copy: &SourceCopy) -> Result<(), NotStarted> {
    let install = install(Path::new(launch.command.get_program()))?;
    let mut rules = vec![r#"":minimal"="read""#.to_owned()];
    for path in [&copy.path, &install] {
        rules.push(format!(r#"{}="read""#, quoted(as_text(path)?)));
    }
    let needed = [&PROGRAMS.map(Path::new)[..], &[&copy.path, &install]].concat();
    for path in SYSTEM.iter().flat_map(|folder| all_but(&needed, folder.into())) {
        rules.push(format!(r#"{}="none""#, quoted(as_text(&path)?)));
    }
    let rules = format!("permissions.verdict.filesystem={{{}}}", rules.join(","));
    check_sandbox(launch, &rules)?;
    launch.add("-c allow_login_shell=false -c shell_environment_policy.inherit=core -c");
    launch.command.arg(rules);
    Ok(())
}

/// If its sandbox cannot start, Codex reads nothing and answers all the same.
fn check_sandbox(launch: &Launch, rules: &str) -> Result<(), NotStarted> {
    let arguments = ["sandbox", "-c", "default_permissions=verdict", "-c", rules, "--", "true"];
    match launch.query(&arguments) {
        Err(NotStarted::Failed(attempt)) => {
            Err(NotStarted::Failed(Attempt { remedy: Some(Remedy::Sandbox), ..attempt }))
        }
        result => result.map(drop),
    }
}

/// The fewest paths that hide all of `path` except what is `needed`. Nothing can be allowed inside a hidden folder.
fn all_but(needed: &[&Path], path: PathBuf) -> Vec<PathBuf> {
    if path.is_symlink() || needed.iter().any(|needed| path.starts_with(needed)) {
        return Vec::new();
    }
    match path.read_dir() {
        Ok(entries) if needed.iter().any(|needed| needed.starts_with(&path)) => {
            entries.flatten().flat_map(|entry| all_but(needed, entry.path())).collect()
        }
        _ => vec![path],
    }
}

/// Codex starts its own program inside its sandbox. npm keeps that in another package than the script on `PATH`.
fn install(program: &Path) -> anyhow::Result<PathBuf> {
    let program = program.canonicalize().with_context(|| format!("cannot find {}", program.display()))?;
    let packages = program.ancestors().filter(|folder| folder.ends_with("@openai") || folder.ends_with(".pnpm")).last();
    Ok(packages.unwrap_or(&program).to_owned())
}
