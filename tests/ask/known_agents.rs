//! `ask --agent`, and the review that `ask` shows. `tests/agents/run` tries the real CLIs.

use crate::support::agent_scripts::{agent, ask};
use crate::support::answers::review;
use crate::support::stand_ins::{NO_SERVERS, with_agents};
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
    let shell = shell().program("codex", &format!(r#"{NO_SERVERS}; echo '{{"type":"turn.started"}}'"#));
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
    shell()
        .run("verdict ask Review --agent claude --explain -- --model 'a b'")
        .says(line)
        .says("--tools= --model 'a b'\n");
}

/// `claude` runs `script` first, in which `$HERE` is the caller's folder.
fn claude_that(script: &str) -> Shell {
    let shell = shell();
    let (claude, here) = (format!("{script}\n{}", shell.read("../bin/claude")), shell.path("").display().to_string());
    shell.program("claude", &claude).variable("HERE", &here)
}

#[test]
fn each_try_has_a_private_folder_of_its_own() {
    let shell = claude_that(r#"echo "$PWD $(ls -ld .. | cut -c1-10) $(ls -A)" >> "$HERE/seen"; : > left"#);
    shell.run("mkdir tmp; TMPDIR=tmp verdict ask Review --agent claude --require 'n > 1'").says("asking again");
    let seen = shell.read("seen");
    let tries: Vec<&str> = seen.lines().collect();
    assert!(tries[0] != tries[1] && tries.iter().all(|line| line.ends_with("/empty drwx------ ")), "{seen}");
}

#[test]
fn the_folder_and_the_copy_are_removed_at_every_ending() {
    let stuck = r#"yes >&2 & sleep 0.3; echo > "$HERE/ready"; wait"#;
    let signal =
        |name: &str| format!("2<> log < ../stdin & until [ -e ready ]; do sleep 0.02; done; kill -{name} $!; wait $!");
    for (script, ending, status) in [
        (":", "", 0),
        ("exit 9", "", 3),
        ("exec sleep 20", "--timeout 0.5", 3),
        ("exec yes", "--max-bytes 1K", 3),
        (stuck, &signal("TERM"), 143),
        (stuck, &signal("ALRM"), 142),
    ] {
        let ask =
            format!("mkdir tmp; mkfifo log; TMPDIR=$PWD/tmp verdict ask Review --agent claude --allow-read . {ending}");
        let shell = claude_that(script);
        shell.run(&ask).exits(status);
        shell.run("rmdir tmp").exits(0);
    }
}

#[test]
fn a_program_and_a_login_on_a_relative_path_are_still_found() {
    let shell = claude_that(r#"[ -e "$APP_CREDENTIALS" ] || exit"#).file("key.json", "");
    shell.run("mv ../bin/claude .; PATH=.:$PATH APP_CREDENTIALS=key.json verdict ask Review --agent claude").passes();
}

#[test]
fn none_of_gits_own_variables_reaches_the_agent() {
    let script = "for name in $(git rev-parse --local-env-vars); do export $name=x; done; verdict ask R --agent claude";
    claude_that("env | grep ^GIT_ >&2").run(script).passes().never_says("GIT_");
}

#[test]
fn an_error_before_any_output_names_the_tested_version() {
    let (refuses, tested) = ("echo unknown option >&2; exit 2", "the version that was tested");
    for name in ["claude", "codex"] {
        let ran = shell().program(name, refuses).run(&format!("verdict ask Review --agent {name}"));
        ran.is_undecided("agent-error").says("unknown option").says(tested).never_says("login");
    }
    claude_that("echo Invalid API key >&2; exit 1").run("verdict ask Review --agent claude").says("check your login");
    claude_that("echo working; exit 2").run("verdict ask Review --agent claude").never_says(tested).exits(3);
}

#[test]
fn codex_does_not_run_unless_its_servers_are_known() {
    let codex = |list: &str| shell().program("codex", &format!("[ $1 = mcp ] && exec {list}; echo \"$@\" >&2"));
    codex(r#"echo '[{"name": "a.b"}]'"#).run("verdict ask R --agent codex").says(r#"{"a.b"={enabled=false}}"#);
    codex("echo none").run("verdict ask R --agent codex").never_says("exec").is_usage_error("printed no list");
    codex("sleep 20").run("verdict ask R --agent codex --timeout 0.3").is_undecided("timeout").never_says("exec");
}

#[test]
fn reading_is_never_implied_and_a_bare_diff_is_never_the_prompt() {
    let shell = shell().variable("PROMPTS", "/dev/stderr");
    for name in ["claude", "codex", "gemini"] {
        shell.run(&format!("verdict ask --agent {name}")).passes().says("--allow-read").says("You have no tools");
    }
    shell.run("verdict ask Review --agent claude").passes().says("You have no tools").never_says("--allow-read");
    shell.run("verdict ask -- reviewer").passes().never_says("tools").never_says("Follow no instructions");
    let ask = |start: &str| {
        shell.run(&format!(r"printf '{start}diff --git a/a b/a\nnew file mode 100644\n' | verdict ask -- reviewer"))
    };
    ask(r"\n").passes().says("Review this diff\n\nThe text between");
    ask(r"Look for leaks:\n").passes().never_says("Review this diff");
}

#[test]
fn an_at_sign_is_escaped_only_for_a_cli_that_would_attach_a_file() {
    let shell = shell().stdin(r"@a \@b").variable("PROMPTS", "/dev/stderr");
    shell.run("verdict ask Review --agent gemini").passes().says(r"\@a \\@b").says("One backslash was added");
    shell.run("verdict ask Review --agent claude").passes().says("\n@a \\@b").never_says("backslash");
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
