//! What the author of a change reads: the summary, the annotations and a hook's reason.

use serde_json::{Value, json};

use crate::github::{attack, outside_code};
use crate::support::random::for_all;
use crate::support::{PASS, Shell, runner, verdict};

fn summary(options: &str, reply: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("summary");
    verdict(&format!("gate {options} --summary")).arg(path.to_str().unwrap()).reads(reply);
    std::fs::read_to_string(path).unwrap()
}

fn review() -> Value {
    json!({"verdict": "FAIL", "summary": "Two problems.\nThe query is unsafe.", "findings": [
        {"severity": "low", "message": "A typo", "suggestion": "..."},
        {"severity": "high", "file": "db.rs", "start_line": 7, "title": "Injection", "message": "Input is pasted in", "fix": "Bind it"},
        {"severity": "important", "title": "No rollback"},
        {"severity": "urgent", "title": "An old one", "status": "fixed"},
        "No tests",
        "None",
    ]})
}

#[test]
fn it_gives_the_result_the_reason_and_each_finding_and_folds_the_rest_away() {
    let page = summary("", &review().to_string());
    let (for_author, for_owner) = page.split_once("<details>").unwrap();
    let wanted = [
        "### ❌ The work did not pass its review",
        "> `Two problems.`  \n> `The query is unsafe.`",
        "#### Blocking (1)",
        "- **`Injection`** at `db.rs:7`  \n  `Input is pasted in`  \n  Suggestion: `Bind it`",
        "#### Of unknown severity (2)",
        "- **`No rollback`** rated `important`",
        "- **`No tests`**",
        "#### Not blocking (1)",
        "- **`A typo`**",
    ];
    assert_eq!(for_author.trim_end(), wanted.join("\n\n"));
    assert!(["HOLLOW_SUCCESS", "column 1", "</details>"].iter().all(|part| for_owner.contains(part)), "{page}");
}

#[test]
fn a_finding_of_unknown_severity_has_its_details_and_the_path_of_its_group() {
    let finding = json!({"severity": "important", "title": "No rollback", "suggestion": "Add one"});
    let page =
        summary("", &json!({"verdict": "FAIL", "files": [{"path": "db.rs", "findings": [finding]}]}).to_string());
    assert!(page.contains("**`No rollback`** at `db.rs`, rated `important`  \n  Suggestion: `Add one`"), "{page}");
}

#[test]
fn it_says_in_plain_words_what_kept_the_work_from_passing() {
    for (options, reply, words) in [
        ("", PASS, "passed its review"),
        ("", &PASS[..12], "was cut off"),
        ("", r#"{"verdict":"INCONCLUSIVE"}"#, "could not decide"),
        ("--require n>7", r#"{"verdict":"PASS","n":3}"#, "the condition `n>7`"),
        ("--forbid-text PASS", PASS, "flagged it with `PASS`"),
    ] {
        let page = summary(options, reply);
        assert!(page.split("<details>").next().unwrap().contains(words), "{page}");
    }
}

#[test]
fn every_text_of_a_finding_stays_text() {
    let page = |text: &str| {
        let finding =
            |severity: &str| json!({"severity": severity, "title": text, "body": format!("{text}."), "fix": text});
        summary(
            "",
            &json!({"verdict": "FAIL", "findings": [finding("high"), finding(&format!("x{text}")), text]}).to_string(),
        )
    };
    let plain = page("plain");
    for_all(400, attack(), |text| assert_eq!(outside_code(&page(&text)), outside_code(&plain), "{text:?}"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn annotations_and_a_hooks_reason_have_the_description_and_the_suggestion() {
    let shell = Shell::new().stdin(review().to_string());
    let annotation = runner::commands(&shell.run("verdict gate --github").stderr).remove(0);
    assert_eq!(
        (&*annotation.message, &*annotation.properties["line"]),
        ("Injection\nInput is pasted in\nSuggestion: Bind it", "7")
    );
    let reply = shell.run("verdict gate --hook once").stdout;
    assert!(
        ["db.rs:7 (Injection)", "Input is pasted in", "Bind it"].iter().all(|part| reply.contains(part)),
        "{reply}"
    );
}

#[test]
fn the_canonical_form_gains_no_keys() {
    let finding = &review()["findings"][1];
    verdict("load-findings --json")
        .reads(finding.to_string())
        .answers(r#"{"diagnostics":[{"severity":"error","path":"db.rs","message":"Input is pasted in"}]}"#);
}
