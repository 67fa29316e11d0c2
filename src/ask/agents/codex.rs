//! Codex.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

use anyhow::Context;
use serde::Deserialize;
use walkdir::WalkDir;

use super::known::{KnownAgent, Tools};
use super::launch::{Launch, NotStarted, UNREADABLE, as_text, settings_folder};
use crate::ask::shape::quoted;
use crate::envelope::Wrapping;

pub const AGENT: KnownAgent = KnownAgent {
    name: "codex",
    tested_version: "0.177.3",
    install: "npm install --global @openai/codex",
    format: Wrapping::CODEX,
    variables: &[],
    arguments: "exec --json --ephemeral --skip-git-repo-check --ignore-rules --disable hooks --disable plugins \
        --disable apps --disable multi_agent --disable goals --disable view_image --disable image_generation \
        --disable browser_use --disable computer_use --disable memories --disable shell_snapshot -c notify=[] \
        -c web_search=disabled -c project_doc_max_bytes=0 -c skills.include_instructions=false -c agents.enabled=false \
        -c approval_policy=never -c default_permissions=verdict",
    tools: Some(Tools {
        // No option removes `apply_patch`, whose errors confirm a guessed line of any file that it may read.
        // It may read these two folders unless a rule names them.
        off: r#"--disable shell_tool --disable code_mode_host
            -c permissions.verdict.filesystem={"/etc"="none","/usr"="none"}"#,
        allow_reading: Some(allow_reading),
        prepare: Some(prepare),
        attaches_files: false,
    }),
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

/// If the word at `index` gives one of `options` its value: what stands before the value in that word, and the value.
fn value_at<'a>(words: &'a [OsString], index: usize, options: &[&str]) -> Option<(&'a str, &'a str)> {
    let word = words[index].to_str()?;
    if words[..index].last().is_some_and(|before| options.iter().any(|option| before == option)) {
        return Some(("", word));
    }
    let (option, value) = word.split_once('=')?;
    options.contains(&option).then(|| (&word[..=option.len()], value))
}

fn allow_reading(launch: &mut Launch, readable: &Path) -> anyhow::Result<()> {
    let install = install(Path::new(launch.command.get_program()))?;
    let mut rules = vec![r#"":minimal"="read""#.to_owned()];
    for path in [readable, &install] {
        rules.push(format!(r#"{}="read""#, quoted(as_text(path)?)));
    }
    let needed = [&PROGRAMS.map(Path::new)[..], &[readable, &install]].concat();
    for path in SYSTEM.iter().flat_map(|folder| all_but(&needed, folder.into())).chain(unreadable(readable)) {
        rules.extend(patterns(as_text(&path)?).iter().map(|pattern| format!(r#"{}="none""#, quoted(pattern))));
    }
    launch.add("-c allow_login_shell=false -c shell_environment_policy.inherit=core -c");
    launch.command.arg(format!("permissions.verdict.filesystem={{{}}}", rules.join(",")));
    Ok(())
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

/// Codex would expand a pattern to each file of `.git`, which is more than its sandbox takes.
fn unreadable(readable: &Path) -> Vec<PathBuf> {
    let own_folder = settings_folder("CODEX_HOME", ".codex");
    let (mut entries, mut found) = (WalkDir::new(readable).min_depth(1).into_iter(), Vec::new());
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) if is_unreadable(entry.file_name()) || own_folder.as_deref() == Some(entry.path()) => {
                if entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
                // A link's target is hidden in its place. One outside the folder is hidden already.
                found.extend(entry.path().canonicalize().ok().filter(|target| target.starts_with(readable)));
            }
            Ok(_) => {}
            // A folder that cannot be listed may still hold files that can be read.
            Err(error) => found.extend(error.path().map(Path::to_owned)),
        }
    }
    found.sort();
    found.dedup_by(|path, earlier| path.starts_with(earlier));
    found
}

fn is_unreadable(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    UNREADABLE.iter().any(|pattern| pattern.strip_suffix('*').map_or(name == *pattern, |start| name.starts_with(start)))
}

/// Codex takes a path such as `app/[id]/.env` for a pattern, and a pattern matches only files.
fn patterns(path: &str) -> Vec<String> {
    if !path.contains(['*', '?', '[', ']']) {
        return vec![path.to_owned()];
    }
    let pattern = path.replace(['*', '[', ']', '{', '}', '\\'], "?");
    vec![format!("{pattern}/**"), pattern]
}
