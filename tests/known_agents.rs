//! `ask --agent`, and the review that `ask` shows. `tests/agents/run` tries the real CLIs.

use serde_json::json;

use crate::ask::{agent, ask};
use crate::nonce::NONCE;
use crate::support::stand_ins::with_agents;
use crate::support::{Shell, verdict};

fn shell() -> Shell {
    with_agents(Shell::new().stdin("a diff"))
}

#[test]
fn an_unknown_name_is_told_the_known_ones_and_the_other_way() {
    verdict("ask --agent aider")
        .reads("a diff")
        .says("name any other command after --")
        .is_usage_error("claude, codex");
}

#[test]
fn a_cli_that_is_missing_is_told_how_to_install() {
    shell()
        .run("PATH=${PATH%%:*} verdict ask --agent qwen")
        .is_usage_error("qwen is not on PATH; install it, as with `npm");
}

#[test]
fn a_stream_that_ends_early_says_what_to_do() {
    let shell = shell().program("codex", r#"echo '{"type":"thread.started"}'; echo '{"type":"turn.started"}'"#);
    shell.run("verdict ask --agent codex").is_undecided("truncated").says("run the agent again");
}

#[test]
fn the_output_must_be_in_the_agents_format() {
    shell().program("claude", "reviewer").run("verdict ask --agent claude").exits(3);
    shell().program("claude", "reviewer").run("verdict ask --agent claude --from text").passes();
}

#[test]
fn help_and_the_explanation_show_the_line() {
    let line = "CLAUDE_CODE_DISABLE_ATTACHMENTS=1 claude -p --safe-mode";
    assert!(verdict("ask --help").reads("").stdout.contains(line));
    shell().run("verdict ask --agent claude --explain -- --model 'a b'").says(line).says("--verbose --model 'a b'\n");
}

#[test]
fn a_cli_that_would_load_the_checkouts_file_starts_in_an_empty_folder() {
    let shell = shell();
    let gemini = format!("pwd > '{}'\n{}", shell.path("started-in").display(), shell.read("../bin/gemini"));
    let shell = shell.program("gemini", &gemini);
    let starts_here = |before: &str| {
        let ran = shell.run(&format!("mkdir -p inner; cd inner; {before} verdict ask --agent gemini"));
        let is_here = shell.read("started-in").ends_with("/inner\n");
        assert_eq!(ran.passes().stderr.contains("/.env, so it runs in an empty folder"), !is_here);
        is_here
    };
    assert!(starts_here(""));
    assert!(!starts_here("touch ../.env;"));
    shell.run(r#"test -e "$(cat started-in)""#).exits(1);
    assert!(starts_here("HOME=${PWD%/*}"));
}

pub fn review() -> String {
    let findings = json!([
        {"severity": "low", "message": "A typo"},
        {"severity": "high", "path": "pay.py", "line": 3, "message": "It subtracts\n::error::x", "suggestion": "Add"},
    ]);
    json!({"nonce": NONCE, "summary": "The total is wrong.", "findings": findings, "verdict": "FAIL"}).to_string()
}

#[test]
fn the_review_is_shown_worst_first_and_only_once() {
    let shown = ask(&agent(&[&review()]), "").fails().stderr.clone();
    let start = "The work did not pass its review.\nThe total is wrong.\n\n[high] pay.py:3\n    It subtracts\n";
    assert!(shown.starts_with(start) && shown.ends_with("    Suggestion: Add\n\n[low]\n    A typo\n"), "{shown}");
    assert!(crate::support::runner::commands(&shown).is_empty(), "{shown}");

    let explained = ask(&agent(&[&review()]), "--explain").stderr;
    for text in ["The total is wrong", "It subtracts", "A typo"] {
        assert_eq!(explained.matches(text).count(), 1, "{explained}");
    }
    assert_eq!(ask(&agent(&[&review()]), "--quiet").fails().stderr, "");
}
