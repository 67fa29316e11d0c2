//! `--each` and `--allow-insufficient=CAUSE`, over several files.

use serde_json::{Value, json};

use crate::support::{FAIL, PASS, Shell};

fn replies() -> Shell {
    let shell = Shell::new().file("pass", PASS).file("fail", FAIL).file("cut", &PASS[..12]);
    shell.file("chat", "Nothing to report.").file("unsure", r#"{"verdict":"INCONCLUSIVE"}"#)
}

#[test]
fn each_prints_a_row_and_a_warning_for_every_file_and_exits_as_without_it() {
    let shell = replies();
    let ran = shell.run("verdict gate --each cut pass absent unsure");
    let undecided = "INSUFFICIENT_EVIDENCE";
    ran.prints(&format!(
        "{undecided}\ttruncated\tcut\nWORK_VERIFIED\t-\tpass\n{undecided}\tunreadable\tabsent\n{undecided}\t-\tunsure"
    ));
    assert_eq!(ran.says("in cut, ").stderr.lines().count(), 2);
    for options in ["pass", "pass fail", "pass cut", "--quorum 1 pass fail", "--allow-insufficient cut", "< fail"] {
        let status = shell.run(&format!("verdict gate {options}")).status;
        shell.run(&format!("verdict gate --each {options}")).exits(status);
    }
    shell.run("verdict gate --each < pass").answers("WORK_VERIFIED\t-\t-");
    shell.run("verdict gate --each --hook once pass").is_usage_error("--each");
}

#[test]
fn each_keeps_a_name_to_its_column_and_still_writes_the_reports() {
    let shell = replies().file("a\tb\n##[x]", PASS);
    shell.run("verdict gate --each a*").answers("WORK_VERIFIED\t-\ta\\tb\\n\\u0023#[x]");
    let ran = shell.run("verdict gate --each --json --output n --dotenv env a* fail");
    let rows: Vec<Value> = ran.stdout.lines().map(|row| serde_json::from_str(row).unwrap()).collect();
    assert_eq!((&rows[0]["file"], &rows[1]["verdict"]), (&json!("a\tb\n##[x]"), &json!("HOLLOW_SUCCESS")));
    assert_eq!((rows.len(), &rows[1]["outputs"]), (2, &json!({"n": ""})));
    assert!(shell.read("env").starts_with("VERDICT=HOLLOW_SUCCESS"));
}

#[test]
fn only_the_listed_causes_are_allowed_in_every_file() {
    let shell = replies();
    for (options, status) in [
        ("=no-json chat pass", 0),
        ("=no-json,truncated chat cut", 0),
        ("=no-json cut", 3),
        ("=no-json chat cut", 3),
        ("=no-json cut chat", 3),
        ("=no-json chat unsure", 3),
        ("=no-json unsure", 3),
        ("=no-json chat fail", 1),
        ("=no-json --strict chat", 3),
        (" chat cut unsure", 0),
        ("= chat", 2),
        ("=nothing chat", 2),
    ] {
        shell.run(&format!("verdict gate --allow-insufficient{options}")).exits(status);
    }
}

#[test]
fn no_json_is_allowed_only_if_the_reply_flags_nothing() {
    let flagged = [
        "Verdict: NEEDS_CHANGES",
        "Verdict: INCONCLUSIVE",
        "Verdict: PASS if the tests are fixed",
        "Status: FAIL",
        "Lint: ok\nTests: FAIL",
        "# Review\n\n## Tests\n\nResult: FAIL\n\nThat is all.",
        "I read it. Do not merge this.",
        "- ❌ the migration",
        "[P0] Data loss",
        "- [HIGH] Data loss",
        r#"{"status": "FAIL"}"#,
    ];
    let silent = [
        "No issues found.",
        "I read it.\n\nIssues found: none\n\nThat is all.",
        "I read a.rs.\n- Empty input is handled\n- Failed: 0\n\n## Critical\n\nNone",
        "Nothing to flag.\n- Minor: a typo",
        "It only renames this:\n```rust\nlet status = \"FAIL\";\n```",
    ];
    let run = |reply: &str, options: &str| {
        let record = json!({"type": "result", "subtype": "success", "is_error": false, "result": reply});
        let shell = replies().file("text", reply).file("run", record.to_string());
        shell.run(&format!("verdict gate --allow-insufficient=no-json {options}")).status
    };
    for options in
        ["text", "--prose text", "--from claude-code run", "--nonce abcdef text", "chat text", "--each text chat"]
    {
        for reply in flagged {
            assert_ne!(run(reply, options), 0, "{options}: {reply}");
        }
        for reply in silent {
            assert_eq!(run(reply, options), 0, "{options}: {reply}");
        }
    }
    let shell = replies().file("text", "Tests: FAIL");
    shell
        .run("verdict gate --allow-insufficient=no-json chat text")
        .exits(3)
        .says("in text, ")
        .says("does not cover it");
    shell.run("verdict gate --allow-insufficient text").exits(0);
}
