//! `--github`, read back by the runner's rules and by a Markdown parser.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Parser, Tag};
use serde_json::{Value, json};

use crate::support::markdown::{ATTACKS, attack, outside_code};
use crate::support::random::for_all;
use crate::support::runner::{self, Annotation};
use crate::support::{PASS, Ran, Shell};

fn github(command: &str, input: &str) -> (Shell, Ran) {
    let shell =
        Shell::new().stdin(input).variable("GITHUB_OUTPUT", "output").variable("GITHUB_STEP_SUMMARY", "summary");
    let ran = shell.run(&format!("verdict {command} --github"));
    (shell, ran)
}

fn outputs(verdict: &str, cause: &str) -> BTreeMap<String, String> {
    [("verdict".into(), verdict.into()), ("cause".into(), cause.into())].into()
}

fn review_of(text: &str) -> String {
    let finding = json!({"severity": "high", "message": text, "path": text, "line": 3, "category": text});
    json!({"findings": [finding], "unexamined": [{"aspect": text, "reason": text}]}).to_string()
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn input_text_stays_text() {
    let plain = github("load-findings", &review_of("plain")).0.read("summary");
    for_all(100, attack(), |text| {
        let (shell, ran) = github("load-findings --explain", &review_of(&text));
        assert_eq!(runner::outputs(&shell.read("output")), outputs("HOLLOW_SUCCESS", ""));
        assert_eq!(outside_code(&shell.read("summary")), outside_code(&plain), "{text:?}");

        let [Annotation { level, properties, message }] = &runner::commands(&ran.stderr)[..] else {
            panic!("{ran:#?}")
        };
        assert_eq!((&**level, properties.len(), &*properties["line"]), ("error", 3, "3"), "{ran:#?}");
        assert!(runner::commands(message).is_empty(), "the runner logs the message: {ran:#?}");
        if !text.contains(['#', ':', '\u{2028}']) {
            assert_eq!([message, &properties["file"], &properties["title"]], [&text, &text.replace('\\', "/"), &text]);
        }
    });
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn an_agents_error_stays_text() {
    let error = |text: &str| json!({"type": "turn.failed", "error": {"message": text}}).to_string();
    let plain = github("gate", &error("plain")).0.read("summary");
    for attack in ATTACKS {
        let (shell, ran) = github("gate", &error(attack));
        assert_eq!(runner::outputs(&shell.read("output")), outputs("INSUFFICIENT_EVIDENCE", "agent-error"));
        assert_eq!(outside_code(&shell.read("summary")), outside_code(&plain));
        assert_eq!(runner::commands(&ran.stderr).len(), 1, "{ran:#?}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_pass_has_an_empty_cause_and_no_annotation() {
    let (shell, ran) = github("gate", PASS);
    assert_eq!(ran.passes().stderr, "");
    assert_eq!(runner::outputs(&shell.read("output")), outputs("WORK_VERIFIED", ""));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn it_appends_even_after_an_unfinished_line() {
    let (shell, _) = github("gate", PASS);
    let shell = shell.file("output", "note<<END\na\nEND");
    shell.run("verdict gate --github").passes();
    assert_eq!(runner::outputs(&shell.read("output")).into_keys().collect::<Vec<_>>(), ["cause", "note", "verdict"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn many_findings_stay_within_the_limits_with_blocking_ones_first() {
    let long = "😀".repeat(600);
    let finding = |severity| json!({"severity": severity, "message": long, "path": long, "category": long});
    let findings: Vec<Value> = [vec![finding("low"); 600], vec![finding("high"); 12]].concat();
    let (shell, ran) = github("load-findings", &json!({"findings": findings}).to_string());

    let levels: Vec<String> = runner::commands(&ran.stderr).into_iter().map(|command| command.level).collect();
    assert_eq!(levels, [&["error"; 10][..], &["warning"; 10], &["notice"]].concat());
    ran.says("592 more findings");

    let summary = shell.read("summary");
    let shown = Parser::new(&summary).filter(|event| matches!(event, Event::Start(Tag::Item))).count();
    assert!(summary.len() <= 1 << 20 && shown > 12, "{} bytes, {shown} shown", summary.len());
    assert!(summary.contains(&format!("{} more not shown", 612 - shown)) && summary.contains("Blocking (12)\n\n- "));

    shell
        .run("verdict load-findings --github; verdict load-findings --github <<<{}; verdict gate --github <<<PASS")
        .exits(0);
    assert!(shell.read("summary").len() <= 1 << 20);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn an_unset_variable_is_a_warning_and_a_failed_write_is_exit_2() {
    let shell = Shell::new().stdin(PASS);
    shell.run("verdict gate --github").prints("WORK_VERIFIED").says("GITHUB_OUTPUT is not set").exits(0);
    shell.run("GITHUB_OUTPUT=absent/output verdict gate --github").says("cannot write GITHUB_OUTPUT").exits(2);
}
