//! All that each `--agent` is started with. Only `tests/agents/run` shows that a line is safe, so run it after a change here.

use std::fs;

use crate::support::Shell;
use crate::support::manual::read;

const EXPECTED: &str = "tests/ask/command_lines.txt";
const NAMES: [&str; 8] = ["claude", "codex", "gemini", "copilot", "opencode", "qwen", "llm", "ollama"];
/// It writes its arguments, the variables that it was given, its folder, and the files beside that folder.
const RECORDER: &str = r#"[ "$1" = mcp ] && exec echo '[{"name": "own"}]'
    [ "$1" = sandbox ] && exit
    { echo "$*"; env | grep -vE '^(_|HOME|PATH|SHLVL|VERDICT_RUN_.*)=' | LC_ALL=C sort
      [ "${PWD##*/}" != empty ] || (cd ..; find . -type f | LC_ALL=C sort | xargs grep -H ''; find . -type f -empty | LC_ALL=C sort)
    } | sed -E "s|${PWD%/empty}/|PRIVATE/|g; s|$HOME/tmp/verdict-[[:alnum:]]{6}|COPY|g; s|$HOME|HOME|g" > "$HOME/record""#;

fn record(name: &str, options: &str) -> String {
    let settings = r#"{"model": "own", "env": {"A": "1"}, "permissions": {"allow": ["Bash"],
        "deny": ["Read(~/work/keys/**)", "Read(//**/*.pem)", "Read(./vault/**)", "Read(//etc/**)"]}}"#;
    let shell = Shell::new().stdin("a diff").file("a.py", "").program(name, RECORDER);
    let setup = "export HOME=$(cd ..; pwd -P); export TMPDIR=~/tmp; mkdir ~/tmp ~/.claude; mv settings.json ~/.claude";
    let shell = shell.file("settings.json", settings);
    shell.run(&format!("{setup}; verdict ask Review --retries 0 --agent {name} {options}")).exits(3);
    // Which other folders of `/usr` there are to hide depends on the system.
    let record = shell.read("../record").replace('}', ",}");
    let pieces =
        record.split_inclusive(',').filter(|piece| !piece.starts_with("\"/usr/") || piece.starts_with("\"/usr/share"));
    format!("== {name} {options}\n{}\n", String::from_iter(pieces).replace(",}", "}"))
}

#[test]
fn each_agent_gets_these_arguments_variables_and_files() {
    let mut all = String::from_iter(NAMES.map(|name| record(name, "-- --model m")));
    all +=
        &record("claude", r#"--allow-read . -- --settings '{"env": {"B": "2"}, "permissions": {"allow": ["Write"]}}'"#);
    all += &record("codex", "--allow-read .");
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(EXPECTED, &all).unwrap();
    }
    assert!(all == read(EXPECTED), "{EXPECTED} differs from:\n{all}");
}
