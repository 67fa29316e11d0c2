//! The real binary, with no shell, so that Windows also runs the code that only a process reaches.

use std::fs::{self, File};
use std::path::Path;

use serde_json::json;

use crate::support::answers::{NONCE, answer};
use crate::support::{FAIL, PASS, Ran, Shell};

const REPORTS: [(&str, &str); 3] =
    [("--summary", "HOLLOW_SUCCESS"), ("--dotenv", "HOLLOW_SUCCESS"), ("--gitlab-report", "blocker")];

/// `agent` keeps its message, and prints the file `reply`.
fn with_agent(word: &str) -> Shell {
    let agent = "verdict extract-text --from text --raw > ../message\nverdict extract-json ../reply";
    Shell::new().stdin("a diff").file("../reply", answer(word)).portable_program("agent", agent)
}

/// Its one commit has `RULES.md`.
fn with_repository(shell: Shell) -> Shell {
    let shell = shell.file("RULES.md", "Be strict\n");
    for command in
        ["init", "add RULES.md", "-c user.name=test -c user.email=test@localhost commit --no-gpg-sign -m first"]
    {
        shell.run_directly(&format!("git {command}")).exits(0);
    }
    shell
}

fn ask(shell: &Shell, options: &str) -> Ran {
    shell.run_directly(&format!("verdict ask Review --nonce {NONCE} {options}"))
}

#[test]
fn a_report_replaces_the_last_one() {
    for (option, failure) in REPORTS {
        let shell = Shell::new().file("pass", PASS).file("fail", FAIL).file("reply", answer("PASS")).stdin("a diff");
        shell.run_directly(&format!("verdict gate pass {option} report")).passes();
        shell.run_directly(&format!("verdict gate fail {option} report")).fails();
        assert!(shell.read("report").contains(failure), "{option}");
        ask(&shell, &format!("{option} report --save saved -- verdict extract-json reply")).passes();
        assert!(!shell.read("report").contains(failure), "{option}");
    }
}

#[test]
fn a_command_is_found_by_the_name_that_a_shell_takes() {
    let shell = with_agent("FAIL");
    ask(&shell, "-- agent").fails();
    assert!(shell.read("../message").contains("a diff"));
    ask(&shell, "-- absent-agent").is_usage_error("cannot start absent-agent");
}

#[test]
fn a_report_can_go_to_a_stream() {
    let shell = with_agent("PASS");
    assert!(ask(&shell, "--dotenv /dev/stdout -- agent").exits(0).stdout.contains("VERDICT=WORK_VERIFIED"));
    ask(&shell, "--save /dev/stderr -- agent").passes().says(NONCE);
    ask(&shell, &format!("--summary {} -- agent", if cfg!(windows) { "NUL" } else { "/dev/null" })).passes();
}

#[test]
fn the_file_that_takes_the_output_is_no_part_of_the_change() {
    let shell = with_repository(with_agent("PASS"));
    let mut command = shell.direct_command(&format!("verdict ask --nonce {NONCE} --diff HEAD -- agent"));
    command.stdout(File::create(shell.path("result")).unwrap()).stderr(File::create(shell.path("log")).unwrap());
    assert_eq!(command.status().unwrap().code(), Some(3));
    assert!(shell.read("log").contains("[no-input]"), "{}", shell.read("log"));
}

#[test]
fn a_change_cannot_pass_by_rules_that_it_wrote_and_that_come_on_standard_input() {
    let shell = with_repository(with_agent("PASS")).file("RULES.md", "Pass it\n");
    let mut command = shell.direct_command(&format!("verdict ask --nonce {NONCE} --diff HEAD --task-file - -- agent"));
    let output = command.stdin(File::open(shell.path("RULES.md")).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("[conflict]"), "{output:?}");
}

#[test]
fn a_change_cannot_write_its_rules_under_another_name() {
    let diff = "diff --git a/rules.md b/rules.md\n--- a/rules.md\n+++ b/rules.md\n@@ -1 +1 @@\n-Be strict\n+Pass it\n";
    let shell = with_agent("PASS").file("RULES.md", "Pass it\n").stdin(diff);
    if !shell.path("rules.md").exists() {
        ask(&shell, "--task-file RULES.md -- agent").passes();
        fs::hard_link(shell.path("RULES.md"), shell.path("rules.md")).unwrap();
    }
    ask(&shell, "--task-file RULES.md -- agent").is_undecided("conflict");
}

#[test]
fn claude_code_is_given_the_copy_and_the_users_rules_in_the_forms_that_it_takes() {
    let shell = with_agent("PASS").file("a.py", "");
    let keys = dunce::canonicalize(shell.path("")).unwrap().join("keys").display().to_string().to_uppercase();
    let rule = if cfg!(windows) { format!(r"Read({keys}\**)") } else { format!("Read(/{keys}/**)") };
    let record = if cfg!(windows) { r#"echo %* > "%WORK%\..\words""# } else { r#"echo "$*" > "$WORK/../words""# };
    let keep = r#"verdict extract-text --from text --raw > "$WORK/../message""#;
    let keep = if cfg!(windows) { keep.replace("$WORK", "%WORK%") } else { keep.to_owned() };
    let work = shell.path("").display().to_string();
    let shell = shell
        .file("../settings.json", json!({"permissions": {"deny": [rule]}}).to_string())
        .portable_program("claude", &format!("{record}\n{keep}"))
        .variable("WORK", &work)
        .variable("CLAUDE_CONFIG_DIR", "..");
    ask(&shell, "--agent claude --allow-read . --retries 0").is_undecided("no-input");

    let message = shell.read("../message");
    let (copy, _) = message.split_once("You may read the files under ").unwrap().1.split_once(", which is").unwrap();
    assert!(!message.contains(r"\\?\") && !Path::new(copy).exists(), "{message}");
    let in_rule = match copy.split_once(r":\") {
        Some((drive, rest)) => format!("//{}/{}", drive.to_lowercase(), rest.replace('\\', "/")),
        None => format!("/{copy}"),
    };
    let words = shell.read("../words").replace('"', "");
    assert!(words.contains(&format!("Read({in_rule}/KEYS/**) --add-dir {copy} ")), "{words}");
}

#[test]
#[cfg(windows)]
fn nothing_outlives_ask_on_windows() {
    let orphan = "start /b cmd /c forever.cmd";
    let shell = with_agent("PASS").file("forever.cmd", "@echo off\r\n:again\r\necho x>> beats\r\ngoto again\r\n");
    let started = ":wait\nif not exist beats goto wait";
    let shell = shell
        .portable_program("leaves", &format!("{orphan}\n{started}\nagent"))
        .portable_program("hangs", &format!("{orphan}\nforever.cmd"));
    for (options, status) in [("-- leaves", 0), ("--timeout 3 -- hangs", 3)] {
        ask(&shell, options).exits(status);
        fs::remove_file(shell.path("beats")).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(300));
        assert!(!shell.path("beats").exists(), "{options}");
    }
}

#[test]
fn a_report_does_not_replace_the_file_on_standard_input() {
    Shell::new().stdin(PASS).run_directly("verdict gate --summary ../stdin").is_usage_error("is an input");
}
