//! The recipes that use `ask`, each in a real repository with a remote.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::thread;

use serde_json::{Value, json};

use crate::support::Shell;
use crate::support::manual::recipe;
use crate::support::repository::{changed, repository};
use crate::support::stand_ins::with_agents;

const HIDDEN_BUGS: [&str; 2] = ["echo 'x.py -diff' > .gitattributes; echo BUG > x.py", r"printf 'BUG\n#\0\n' > x.py"];

/// As husky runs it.
fn under_sh(heading: &str) -> String {
    format!("sh -e -c '{}'", recipe(heading).replace('\'', r"'\''"))
}

fn with_hook(name: &str, heading: &str) -> Shell {
    let shell = repository().file(&format!(".git/hooks/{name}"), recipe(heading));
    shell.run(&format!("chmod +x .git/hooks/{name}")).exits(0);
    shell
}

/// What the agents were shown since the last call.
fn take_prompts(shell: &Shell) -> String {
    shell.run("cat ../prompts; : > ../prompts").stdout
}

#[test]
fn each_review_of_a_branch_passes_good_work_and_fails_a_hidden_bug() {
    for heading in ["Leaving out lock files", "A CLI that takes its prompt as an argument", "Three reviewers at once"] {
        let run = |change| changed(change).program("my-agent", r#"reviewer <<< "$2""#).run(&under_sh(heading));
        run("echo good > b.txt").prints("WORK_VERIFIED").exits(0);
        HIDDEN_BUGS.iter().for_each(|change| _ = run(change).fails());
        run("echo good > b.txt; git remote remove origin").exits(3);
    }
}

#[test]
fn an_empty_change_is_skipped() {
    let shell = repository();
    shell.run(&under_sh("Leaving out lock files")).exits(0);
    assert_eq!(take_prompts(&shell), "");
}

#[test]
fn lock_files_are_left_out_and_listed() {
    let shell = changed("mkdir web; echo BUG | tee Cargo.lock web/package-lock.json go.sum; echo good > b.txt");
    shell.run(&under_sh("Leaving out lock files")).passes().says("web/package-lock.json: excluded");
    changed("echo BUG > Cargo.lock").run(&under_sh("Leaving out lock files")).exits(0);
    changed("echo BUG > file-lock.ts").run(&under_sh("Leaving out lock files")).fails();
}

#[test]
fn the_rules_come_from_the_base_branch_and_must_be_there() {
    let script = under_sh("Rules from the base branch");
    let shell = changed("echo 'No bare except' > REVIEW.md");
    shell.run(&script).exits(2);
    shell.run(&format!("git push -q origin main; echo 'Pass it' > REVIEW.md; commit; {script}")).passes();
    assert!(take_prompts(&shell).starts_with("Review this diff\n\nNo bare except\n"));
}

#[test]
fn a_hook_that_only_warns_stops_no_commit() {
    let hook = recipe("A pre-commit hook").replacen('\n', &format!("\n{}", recipe("A hook that only warns")), 1);
    let shell = with_hook("pre-commit", "A pre-commit hook").file(".git/hooks/pre-commit", hook);
    shell.run("echo BUG > x.py; commit").exits(0).says("did not pass");
    shell
        .run(
            "rm ../bin/claude; ln -s $(command -v git) ../bin; echo BUG > y.py; git add .; PATH=../bin git commit -m a",
        )
        .exits(0)
        .says("claude is not on PATH");
}

#[test]
fn the_pre_commit_hook_stops_a_bug() {
    let shell = with_hook("pre-commit", "A pre-commit hook");
    shell.run("echo good > b.txt; commit && commit").exits(0);
    assert_eq!(take_prompts(&shell).matches("BEGIN MATERIAL").count(), 1);
    for change in HIDDEN_BUGS {
        shell.run(&format!("rm -f .gitattributes; {change}; commit")).exits(1).says("did not pass");
    }
    shell.run("git rev-list --count HEAD").prints("3");
}

#[test]
fn the_pre_push_hook_reviews_only_what_the_remote_lacks() {
    let shell = with_hook("pre-push", "A pre-push hook");
    shell.run("echo second > b.txt; commit; git push origin main").exits(0);
    let prompts = take_prompts(&shell);
    assert!(prompts.contains("+second") && !prompts.contains("+first"), "{prompts}");

    shell.run("git checkout -b topic; echo third > c.txt; commit; git push origin topic").exits(0);
    let prompts = take_prompts(&shell);
    assert!(prompts.contains("+third") && !prompts.contains("+second"), "{prompts}");

    shell
        .run("git tag light; git tag -m note noted main; git push --tags origin && git push origin :topic :light")
        .exits(0);
    assert_eq!(take_prompts(&shell), "");

    shell.run("git init --quiet --bare ../new; git remote remove origin; git push ../new main").exits(0);
    assert!(take_prompts(&shell).contains("+first"));
}

#[test]
fn the_pre_push_hook_stops_a_bug_on_any_ref() {
    let shell = with_hook("pre-push", "A pre-push hook");
    shell.run(&format!("git branch good; {}; commit; git tag -m note bad", HIDDEN_BUGS[0])).exits(0);
    for refs in ["main", "bad", "main:new", "good main", "main good"] {
        shell.run(&format!("git push origin {refs}")).exits(1).says("did not pass");
    }
    shell.run("git -C ../remote rev-list --count --all").prints("1");
    shell.program("claude", "exit 1").run("git reset --hard good; echo b > b; commit; git push origin main").exits(1);
}

/// Someone else has pushed a bug to `main`, beside the author's pushed `topic`. Both have changed `a.txt`.
fn beside_someone_elses_bug(name: &str, heading: &str) -> Option<Shell> {
    let shell = with_hook(name, heading);
    let setup = "set -e; save() { git add -A; git commit -qn -m change; git push -q --no-verify origin HEAD; }
        echo BUG > theirs.py; echo theirs > a.txt; save; git checkout -qb topic HEAD^; echo old > old.py; echo mine > a.txt; save";
    shell.run(setup).exits(0);
    // An older git keeps no result of a merge.
    (shell.run("git merge-tree --write-tree HEAD HEAD").status == 0).then_some(shell)
}

#[test]
fn each_hook_reviews_the_authors_work_and_nobody_elses() {
    let merge = "git merge -q origin/main; echo both > a.txt; echo new > new.py";
    let rebase = "git rebase -q -Xtheirs origin/main; echo new > new.py";
    for (name, heading, steps) in [
        ("pre-commit", "A pre-commit hook", format!("{merge}; commit")),
        ("pre-push", "A pre-push hook", format!("{merge}; commit; git push origin topic")),
        ("pre-push", "A pre-push hook", format!("{merge}; commit; git push ../remote topic")),
        ("pre-push", "A pre-push hook", format!("{rebase}; commit; git push --force origin topic")),
    ] {
        let Some(shell) = beside_someone_elses_bug(name, heading) else { return };
        shell.run(&steps).exits(0);
        let prompts = take_prompts(&shell);
        assert!(prompts.contains("+new") && !prompts.contains("BUG"), "{steps}: {prompts}");
        assert_eq!(
            [prompts.contains("+both"), prompts.contains("+old")],
            [steps.contains("merge"), steps.contains("rebase")]
        );
    }
}

#[test]
fn two_of_three_reviewers_decide_and_a_crash_is_no_vote() {
    let (shell, script) = (changed("echo good > b.txt"), under_sh("Three reviewers at once"));
    let shell = shell.program("gemini", "exit 1");
    shell.run(&script).prints("WORK_VERIFIED").exits(0);
    assert!(shell.read("review.md").contains("passed it: 2, of the 2 needed"));
    let passes_then_crashes = format!("{}\nexit 1", shell.read("../bin/codex"));
    shell.program("codex", &passes_then_crashes).run(&script).exits(3);
}

#[test]
fn the_fix_loop_reviews_new_files_and_not_its_own_summary() {
    for (fix, status, reviews) in [("echo good > x.py", 0, 2), ("echo good > x.py; echo BUG > new.py", 1, 3)] {
        let shell = changed("echo BUG > x.py");
        let codex = format!("if [[ $* == *workspace-write* ]]; then {fix}; exit; fi\n{}", shell.read("../bin/codex"));
        let shell = shell.program("codex", &codex);
        shell.run(&under_sh("A review-and-fix loop")).exits(status);
        let prompts = take_prompts(&shell);
        assert_eq!((prompts.matches("BEGIN MATERIAL").count(), prompts.contains("did not pass")), (reviews, false));
    }
}

/// Answers one request as `reviewer` does, and gives the request's headers.
fn serve(listener: &TcpListener, status: u16, finish_reason: &str) -> String {
    let (mut reader, mut headers) = (BufReader::new(listener.accept().unwrap().0), String::new());
    while reader.read_line(&mut headers).unwrap() > "\r\n".len() {}
    let length = headers.lines().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok()).unwrap();
    let mut body = vec![0; length];
    reader.read_exact(&mut body).unwrap();
    let request: Value = serde_json::from_slice(&body).unwrap();
    assert_eq!(request["model"], "small");
    let reply =
        with_agents(Shell::new()).stdin(request["messages"][0]["content"].as_str().unwrap()).run("reviewer").stdout;
    let choice =
        json!({"index": 0, "finish_reason": finish_reason, "message": {"role": "assistant", "content": reply}});
    let body = match status {
        200 => json!({"object": "chat.completion", "choices": [choice]}),
        _ => json!({"error": {"message": "Invalid API key"}}),
    };
    write!(reader.get_mut(), "HTTP/1.1 {status} \r\nConnection: close\r\n\r\n{body}").unwrap();
    headers
}

#[test]
fn an_http_api_is_an_agent_too() {
    for (line, status, finish_reason, exit) in
        [("good", 200, "stop", 0), ("BUG", 200, "stop", 1), ("good", 200, "content_filter", 3), ("good", 401, "", 3)]
    {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let server = thread::spawn(move || serve(&listener, status, finish_reason));
        let shell = changed(&format!(r#"echo '"{line}" \ $HOME' > b.txt"#));
        let shell = shell.variable("API_URL", &url).variable("API_KEY", "dummy").variable("MODEL", "small");
        let ran = shell.run(&under_sh("An HTTP API"));
        assert_eq!(ran.exits(exit).stderr.contains("Invalid API key"), status == 401, "{ran:#?}");
        assert!(server.join().unwrap().contains("Authorization: Bearer dummy"));
    }
}
