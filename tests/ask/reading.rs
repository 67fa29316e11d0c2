//! `ask --allow-read`: what the agent's copy holds, and what becomes of its paths.

use serde_json::{Value, json};

use crate::support::Shell;
use crate::support::answers::NONCE;
use crate::support::repository::{changed, repository};

/// Before it answers, `claude` adds the copy's path to `../copies`, and writes its files to `../listing`.
fn with_reader(shell: Shell) -> Shell {
    let lists = r#"message=$(cat); copy=$(sed -n 's/^You may read the files under \([^,]*\),.*/\1/p' <<< "$message")
        echo "$copy" >> "$MESSAGES/../copies"
        (cd "$copy" && find . ! -type d | cut -c3- | LC_ALL=C sort | xargs) > "$MESSAGES/../listing"; exec <<< "$message""#;
    let claude = format!("{lists}\n{}", shell.read("../bin/claude"));
    shell
        .program("claude", &claude)
        .program("make", r#"for file; do mkdir -p "$(dirname "$file")"; echo x > "$file"; done"#)
}

#[track_caller]
fn copy_has(setup: &str, folder: &str, files: &str) {
    let shell = with_reader(repository());
    shell
        .run(&format!("set -e; {setup}; echo Look | verdict ask Review --agent claude --allow-read {folder}"))
        .exits(0);
    assert_eq!(shell.read("../listing").trim(), files, "{setup}");
}

#[test]
fn the_copy_has_what_git_tracks_or_does_not_ignore() {
    let setup = r"printf '*.key\nbuild/\nsrc/*\n!src/*.py\n' > .git/info/exclude
        make new.py a.key forced.key build/a.key build/b.o src/a.py src/a.o gone; git add -f forced.key gone; rm gone";
    copy_has(setup, ".", "a.txt forced.key new.py src/a.py");
    copy_has(setup, "src", "a.py");
    copy_has(setup, "build", "a.key b.o");
    copy_has(&format!("{setup}; export GIT_DIR=$PWD/.git GIT_INDEX_FILE=.git/index"), "src", "a.py");
    copy_has(&format!("{setup}; rm -r .git"), "src", "a.o a.py");
}

#[test]
fn a_nested_repository_ignores_its_own_files() {
    let setup = "git init -q inner; make inner/a.py inner/.npmrc; echo .npmrc > inner/.git/info/exclude";
    copy_has(setup, ".", "a.txt inner/a.py");
    copy_has(
        &format!("{setup}; git -C inner add .; git -C inner -c user.name=a -c user.email=a commit -qm a; commit"),
        ".",
        "a.txt inner/a.py",
    );
    copy_has(&format!("{setup}; rm -r .git"), ".", "a.txt inner/a.py");
}

#[test]
fn the_copy_never_has_a_secrets_file_a_link_a_login_or_a_folder_of_verdict() {
    let setup =
        "make .env .env.local .envrc .ENV deep/.envs/production deep/env.py .claude.json .codex/auth.json moved/a
        make own/config.toml creds.json tmp/verdict-Ab3dEf/settings.json tmp/notes verdict-action/a ../outside/a
        ln -s a.txt link; ln -s ../outside folder; commit; rm -r moved; ln -s ../outside moved; mkfifo pipe
        export CODEX_HOME=own GOOGLE_APPLICATION_CREDENTIALS=$PWD/creds.json TMPDIR=$PWD/tmp";
    let files = "a.txt deep/env.py tmp/notes verdict-action/a";
    copy_has(setup, ".", files);
    copy_has(&format!("{setup}; rm -r .git; make deep/.git/config"), ".", files);
    copy_has(setup, "own", "");
}

#[test]
fn all_parts_share_one_copy() {
    let shell = with_reader(changed("for name in a b c; do rows 2000 > $name.py; done"));
    shell.run("verdict ask --diff origin/main... --agent claude --allow-read .").passes();
    shell.run("echo $(grep -c . ../copies) $(sort -u ../copies | grep -c .)").prints("3 1");
}

#[test]
fn a_folder_that_cannot_be_copied_safely_costs_no_call() {
    for (setup, options, why) in [
        (":", ". -- reviewer", "claude or codex"),
        (":", ". --agent llm", "claude or codex"),
        (":", "absent --agent claude", "absent"),
        (":", "a.txt --agent claude", "not a folder"),
        (":", ".git --agent codex", "part of .git"),
        ("export HOME=$PWD", ". --agent claude", "home folder"),
        ("export HOME=$PWD", ".. --agent claude", "home folder"),
        ("dd if=/dev/null of=big bs=1048576 seek=2049", ". --agent claude", "name a smaller folder"),
        ("echo broken > .git/index", ". --agent claude", "git cannot say which files"),
        (":", ". --agent codex -- -sworkspace-write", "-s could let codex out"),
        (":", ". --agent codex -- --model a --yolo", "--yolo"),
        (":", ". --agent codex -- --config=sandbox_mode=read-only", "--config sandbox_mode"),
        (":", ". --agent claude -- --debug --add-dir /", "--add-dir"),
        (":", ". --agent claude -- --settings absent.json", "--settings needs"),
    ] {
        let shell = repository();
        shell.run(&format!("{setup}; echo Look | verdict ask Review --allow-read {options}")).is_usage_error(why);
        assert_eq!(shell.read("../prompts"), "");
    }
    let ask = "echo Look | verdict ask Review --allow-read . --agent";
    repository().run(&format!("{ask} codex -- -mlarge -c model_reasoning_effort=high --oss")).passes();
    repository().run(&format!("{ask} claude -- --model=large --append-system-prompt '- Be brief'")).passes();
}

#[test]
fn the_time_limit_covers_the_copying() {
    let shell = repository().program("git", "exec sleep 20");
    shell.run("echo Look | verdict ask Review --agent claude --allow-read . --timeout 0.3").is_undecided("timeout");
}

#[test]
fn codex_is_not_asked_if_its_sandbox_cannot_start() {
    let shell = repository();
    let codex =
        format!("[ $1 = sandbox ] && {{ echo bwrap: no namespace >&2; exit 1; }}\n{}", shell.read("../bin/codex"));
    let ran = shell.program("codex", &codex).run("echo Look | verdict ask Review --agent codex --allow-read .");
    ran.is_undecided("agent-error").says("bwrap: no namespace").says("sandbox cannot start").exits(3);
}

#[test]
fn a_review_names_the_users_paths() {
    let finding = |path: &str| json!({"severity": "high", "path": path, "line": 1, "message": "See COPY/b.py in COPY"});
    let reply = json!({"nonce": NONCE, "findings": [finding("COPY/a.py"), finding("COPY/b.py"), finding("b.py")], "verdict": "FAIL"});
    let claude = r#"copy=$(sed -n 's/^You may read the files under \([^,]*\),.*/\1/p'); sed "s|COPY|$copy|g" "$MESSAGES/../reply""#;
    let shell = changed("mkdir src; echo b > src/b.py; commit; git push -q origin main; echo a > src/a.py");
    let shell = shell.file("../reply", reply.to_string()).program("claude", claude);
    let ask = format!(
        "verdict ask --diff origin/main... --nonce {NONCE} --agent claude --from text --json --gitlab-report ../quality"
    );
    let ran = shell.run(&format!("cd src; {ask} --allow-read .; mv ../quality ../.."));
    ran.says("[high] src/a.py:1\n    See src/b.py in src\n").never_says("verdict-");
    assert!(!ran.stdout.contains("verdict-"), "{ran:#?}");
    let report: Vec<Value> = serde_json::from_str(&shell.read("../quality")).unwrap();
    let paths = Vec::from_iter(report.iter().map(|entry| &entry["location"]["path"]));
    assert_eq!(paths, ["src/a.py", "src/b.py", "src/b.py"]);
}
