//! `--gitlab-report`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::support::{FAIL, PASS, Shell};

/// The report's entries, each checked for the fields that GitLab requires.
fn report(command: &str, input: &str) -> Vec<Value> {
    let shell = Shell::new().stdin(input);
    shell.run(&format!("verdict {command} --gitlab-report report.json"));
    let entries: Vec<Value> = serde_json::from_str(&shell.read("report.json")).unwrap();
    for entry in &entries {
        for field in ["/description", "/check_name", "/fingerprint", "/location/path"] {
            assert!(!entry.pointer(field).unwrap().as_str().unwrap().is_empty(), "{entry}");
        }
        assert!(["minor", "major", "blocker"].contains(&entry["severity"].as_str().unwrap()), "{entry}");
        assert!(entry["location"]["lines"]["begin"].as_u64().unwrap() >= 1, "{entry}");
    }
    entries
}

fn fingerprints(findings: &[Value]) -> BTreeSet<String> {
    let entries = report("load-findings", &json!({"findings": findings}).to_string());
    entries.iter().map(|entry| entry["fingerprint"].to_string()).collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_finding_keeps_its_text_and_place() {
    let finding =
        json!({"severity": "high", "category": "bounds", "path": "./src/a.rs", "line": 3, "message": "a\n\"b\""});
    let entries = report("gate", &json!({"verdict": "PASS", "findings": [finding]}).to_string());
    let wanted = json!({
        "description": "a\n\"b\"",
        "check_name": "bounds",
        "fingerprint": "06f17055f0a0236c805d29c41c021ff3a000d94e",
        "severity": "major",
        "location": {"path": "src/a.rs", "lines": {"begin": 3}},
    });
    assert_eq!(entries, [wanted]);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn fingerprints_are_distinct_and_survive_reordering_and_moved_lines() {
    let finding = |path: &str, message: &str, line: u32| json!({"severity": "low", "path": path, "message": message, "line": line});
    let bare = json!({"severity": "high"});
    let before = fingerprints(&[finding("a", "bc", 1), finding("a", "bc", 1), finding("ab", "c", 0), bare.clone()]);
    let after = fingerprints(&[bare, finding("ab", "c", 5), finding("a", "bc", 7), finding("a", "bc", 6)]);
    assert_eq!((before.len(), before), (4, after));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn only_a_pass_has_an_empty_report() {
    assert_eq!(report("gate", PASS).len(), 0);
    for (command, input) in [
        ("gate", FAIL),
        ("gate", "PARTIAL"),
        ("gate absent", ""),
        ("load-findings", ""),
        ("load-findings", "{\"findings\":["),
    ] {
        assert_eq!(report(command, input)[0]["severity"], "blocker");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_file_is_replaced_whole_and_nothing_is_left_behind() {
    let shell = Shell::new().stdin(PASS).file("report.json", "old");
    shell.run("ln report.json earlier; verdict gate --gitlab-report report.json").passes();
    assert_eq!([shell.read("earlier"), shell.read("report.json")], ["old", "[]\n"]);
    shell.run("verdict gate --gitlab-report absent/report.json").says("cannot write").exits(2);
    assert_eq!(fs::read_dir(shell.path("")).unwrap().count(), 2);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_path_is_given_from_the_root_of_the_repository() {
    for (variable, root, path, wanted, line) in [
        ("CI_PROJECT_DIR", "/builds/p/", "/builds/p/src/a.rs:12", "src/a.rs", 12),
        ("GITHUB_WORKSPACE", "D:\\a\\p", "D:/a/p\\src\\a.rs:12:3", "src/a.rs", 12),
        ("CI_PROJECT_DIR", "/builds/p", "/builds/px/a-1", "/builds/px/a-1", 1),
        ("CI_PROJECT_DIR", "", "./v2:7-9", "v2", 7),
    ] {
        let shell = Shell::new()
            .variable(variable, root)
            .stdin(json!({"findings": [{"severity": "low", "path": path, "message": "m"}]}).to_string());
        shell.run("verdict load-findings --gitlab-report report --github").says(&format!("file={wanted}"));
        let entries: Value = serde_json::from_str(&shell.read("report")).unwrap();
        assert_eq!(entries[0]["location"], json!({"path": wanted, "lines": {"begin": line}}));
    }
}

/// GitLab keeps these from earlier pipelines, so they must never change.
#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn fingerprints_are_those_of_version_0_2() {
    let findings = [
        json!({"severity": "high", "path": "a.rs"}),
        json!({"severity": "high", "path": "a.rs"}),
        json!({"severity": "low", "path": "b.rs", "title": "Three", "line": 9}),
        json!({"severity": "low", "path": "b.rs", "title": "Three", "line": 2}),
    ];
    let entries = report("gate", &json!({"findings": findings}).to_string());
    let wanted = [
        "ee202d0dfa4bc6667cf315bf04aad899e5dc058c",
        "8fe54f0a63496dfe6f6d68a6736a751b25c85ecd",
        "a63afd7a7ab0b4a38f966a1355d01e7fa027d31e",
        "fbeead7bad350cf295b5357a1bf9590281e35e00",
    ];
    assert_eq!(entries.iter().map(|entry| &entry["fingerprint"]).collect::<Vec<_>>(), wanted);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_text_is_in_the_fingerprint_under_any_key() {
    let of = |key: &str, text: &str| fingerprints(&[json!({"severity": "high", "path": "a.rs", key: text})]);
    assert_ne!(of("comment", "One"), of("comment", "Two"));
    assert_eq!(of("summary", "One"), of("message", "One"));
}
