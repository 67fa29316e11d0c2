//! A real git repository, and an agent that keeps its messages.

use std::fs;

use serde_json::Value;

use super::stand_ins::with_agents;
use super::{Ran, Shell};

/// `origin/main` has one commit, with `a.txt`. `commit` commits all that has changed, and `rows N` prints N lines.
pub fn repository() -> Shell {
    let shell = with_agents(Shell::new())
        .program("commit", "git add --all && git commit --quiet --allow-empty -m change")
        .program("rows", r#"seq -f "row_%g = 'some text to fill the line'" "$1""#)
        .program("keeper", r#"tee "$(mktemp "$MESSAGES/XXXXXX")" | reviewer"#);
    let path = |name: &str| shell.path(name).display().to_string();
    let (prompts, messages) = (path("../prompts"), path("../messages"));
    let shell = shell.variable("PROMPTS", &prompts).variable("MESSAGES", &messages);
    let setup = "set -e; git init --quiet --bare ../remote; git init --quiet; git symbolic-ref HEAD refs/heads/main
        git config user.name test; git config user.email test@localhost; git remote add origin ../remote
        echo first > a.txt; commit; git push --quiet origin main; : > ../prompts; mkdir ../messages";
    shell.run(setup).exits(0);
    shell
}

pub fn changed(change: &str) -> Shell {
    let shell = repository();
    shell.run(&format!("set -e; {change}; commit")).exits(0);
    shell
}

/// Reviews the branch through `keeper`.
pub fn review(shell: &Shell, options: &str) -> Ran {
    shell.run(&format!("verdict ask --diff origin/main... {options} -- keeper"))
}

/// What `keeper` was sent since the last call, in no order.
pub fn take_messages(shell: &Shell) -> Vec<String> {
    let paths = fs::read_dir(shell.path("../messages")).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (fs::read_to_string(&path).unwrap(), fs::remove_file(path).unwrap()).0).collect()
}

/// What stands between the marker lines.
pub fn material_in(message: &str) -> &str {
    let (boundary, rest) = message.split_once("===== BEGIN MATERIAL ").unwrap().1.split_once(" =====\n").unwrap();
    rest.split_once(&format!("===== END MATERIAL {boundary} =====\n")).unwrap().0
}

/// The status of a script that prints `ask --json`, and the path and reason of each file that is not shown.
pub fn not_shown(shell: &Shell, script: &str) -> (i32, Vec<(String, String)>) {
    let ran = shell.run(script);
    let printed: Value = serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:#?}"));
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let files = printed["not_shown"].as_array().into_iter().flatten();
    (ran.status, files.map(|file| (text(&file["path"]), text(&file["reason"]))).collect())
}
