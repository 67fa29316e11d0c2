//! A pass that contradicts itself does not count.

use serde_json::{Value, json};

use crate::support::answers::{NONCE, answer, claude_run};
use crate::support::verdict;

fn passing(key: &str, value: Value) -> String {
    json!({"nonce": NONCE, "findings": [], key: value, "verdict": "PASS"}).to_string()
}

const COMMANDS: [&str; 4] = ["gate", "gate --nonce 7f3a9c21", "load-findings", "load-verdict --bool-fields ,"];

#[test]
fn every_command_that_decides_stops_at_the_same_fields() {
    for (key, value, cause) in [
        ("success", json!(false), "conflict"),
        ("Approved", json!("False"), "conflict"),
        ("tests_passed", json!(false), "conflict"),
        ("buildPassed", json!("no"), "conflict"),
        ("lint_passed", json!(false), "conflict"),
        ("status", json!("failed"), "conflict"),
        ("decision", json!("needs_changes"), "conflict"),
        ("final_verdict", json!("REJECT"), "conflict"),
        ("overall_verdict", json!("Not approved"), "conflict"),
        ("summary", json!("**Do not merge**: it drops the table"), "conflict"),
        ("summary", json!("I cannot approve this."), "conflict"),
        ("error", json!({"message": "no diff"}), "agent-error"),
        ("status", json!("error"), "agent-error"),
    ] {
        let reply = passing(key, value);
        COMMANDS.iter().for_each(|command| _ = verdict(command).reads(&reply).is_undecided(cause));
        verdict("extract-json").reads(&reply).answers(&reply);
        verdict("load-verdict --bool-fields , --json").reads(&reply).answers(&reply);
        verdict("gate").reads(reply.replace("PASS", "FAIL")).fails();
    }
}

#[test]
fn these_fields_say_nothing_against_a_pass() {
    for (key, value) in [
        ("success", json!(null)),
        ("error", json!("None")),
        ("error", json!(false)),
        ("status", json!("completed")),
        ("summary", json!("Users cannot approve their own requests now.")),
        ("last_run", json!({"tests_passed": false})),
    ] {
        COMMANDS.iter().for_each(|command| _ = verdict(command).reads(passing(key, value.clone())).passes());
    }
    verdict("gate").reads(r#"The log has {"success": false}. {"verdict": "PASS"}"#).passes();
}

#[test]
fn a_field_that_the_caller_reads_is_left_to_the_caller() {
    for (options, reply, wanted) in [
        ("--field status --pass blocked", r#"{"status": "blocked"}"#, "pass"),
        ("--field error --pass true", r#"{"error": true}"#, "pass"),
        ("--pass-if 'success == false'", r#"{"success": false}"#, "pass"),
        ("--pass-if 'n > 1'", r#"{"n": 2, "success": false}"#, "conflict"),
        ("--field a.verdict", r#"{"a": {"verdict": "PASS", "success": false}}"#, "conflict"),
        ("--field a.verdict", r#"{"a": {"verdict": "PASS"}, "success": false}"#, "conflict"),
        ("--field a.verdict --require 'a.success != null'", r#"{"a": {"verdict": "PASS", "success": false}}"#, "pass"),
    ] {
        verdict(&format!("gate {options}")).decides(&[(reply, wanted)]);
    }
}

#[test]
fn under_a_nonce_a_line_of_the_agents_own_stops_a_pass() {
    let (gate, pass) = (verdict(&format!("gate --nonce {NONCE}")), answer("PASS"));
    let replies = |text: &str| {
        [format!("{text}\n{pass}"), format!("{text}\n\n```json\n{pass}\n```"), claude_run(&[text, "TOOL", &pass])]
    };
    for text in [
        "Verdict: FAIL",
        "## Verdict\nChanges required",
        "My verdict is FAIL",
        "It takes {\"a\": [1,\nVerdict: FAIL",
        "Recommendation: Request changes",
        "Ready to merge? No",
        "All told, my verdict is REJECT.",
        "One.\nTwo.\nThree.\nFour.\n\nREJECTED",
        "1. [P0] It drops the table",
        "So.\n- **Do not merge** this.",
        "This should not be merged.",
    ] {
        replies(text).iter().for_each(|reply| _ = gate.reads(reply).is_undecided("conflict"));
    }
    gate.reads(format!("**Verdict:** Inconclusive, as the tests did not run\n{pass}")).is_undecided("conflict");
    for text in [
        r#"{"verdict": "FAIL"}"#,
        "Its verdict: FAIL",
        "Previous verdict: FAIL",
        "+Verdict: FAIL",
        "The test feeds it `Verdict: FAIL`.",
        "It exits 1 when the verdict is FAIL.",
        "{\"a\": x,\n\"verdict\": \"FAIL\"}",
        "It adds:\n> Recommendation: Request changes",
        "It adds:\n```sh\nDo not merge\necho\n```",
        "`do not merge` is the new label.",
        "The bot says when you should not merge.",
        "- [ ] Do not merge",
    ] {
        replies(text).iter().for_each(|reply| _ = gate.reads(reply).passes());
    }
    gate.reads(claude_run(&["Do not merge this.", "USER", &pass])).passes();
}

#[test]
fn under_a_nonce_each_finding_needs_a_severity() {
    let gate = verdict(&format!("gate --nonce {NONCE}"));
    for finding in [json!({"message": "Injection"}), json!({"severity": null, "text": "Injection"}), json!("Injection")]
    {
        let reply = json!({"nonce": NONCE, "findings": [finding], "verdict": "PASS"}).to_string();
        gate.reads(&reply).is_undecided("invalid");
        verdict("gate").reads(&reply).passes();
    }
    for filler in [json!("None"), json!("No issues found."), json!("..."), json!({}), json!({"message": "N/A"})] {
        gate.reads(json!({"nonce": NONCE, "findings": [filler], "verdict": "PASS"}).to_string()).passes();
    }
}

#[test]
fn under_a_nonce_every_failing_word_fails_and_no_more_words_pass() {
    let gate = verdict(&format!("gate --nonce {NONCE}"));
    ["needs changes", "NOT_APPROVED", "REVISE: it leaks"].iter().for_each(|word| _ = gate.reads(answer(word)).fails());
    gate.reads(answer("SHIP")).is_undecided("unknown-word");
}

#[test]
fn the_bar_blocks_each_severity_of_its_rank_or_worse() {
    let severities = ["critical", "major", "moderate", "P2", "minor", "low", "nit", "none"];
    for (options, wanted) in [
        ("--fail-on high", 2),
        ("--fail-on Medium", 4),
        ("--fail-on low", 6),
        ("--fail-on style", 7),
        ("--fail-on low --advisory moderate", 5),
        ("--fail-on bug,none", 3),
    ] {
        let blocks = |severity| {
            let reply = passing("issues", json!([{"severity": severity, "message": "A flaw"}]));
            verdict(&format!("gate {options}")).reads(reply).status == 1
        };
        assert_eq!(severities.into_iter().filter(|severity| blocks(*severity)).count(), wanted, "{options}");
    }
    verdict("gate --prose --fail-on low").reads("- [MEDIUM] No test\n\nVerdict: PASS").fails();
}

#[test]
fn a_cause_after_a_space_is_a_usage_error() {
    for command in ["gate --allow-insufficient no_input,timeout", "ask --allow-insufficient timeout -- cat"] {
        verdict(command).reads("a").is_usage_error("--allow-insufficient=");
    }
    verdict("gate --allow-insufficient ./timeout").reads("").is_undecided("unreadable").exits(0);
}

#[test]
fn a_key_that_holds_findings_is_asked_for_as_a_list() {
    let template = |options: &str| verdict(&format!("prompt {options}")).reads("").line().to_owned();
    assert!(template("--output blockers").contains(r#""blockers": ["..."]"#));
    assert!(template("--output a.critical_issues").contains(r#""critical_issues": ["..."]"#));
    assert!(template("--output issues").contains(r#""issues": [{"severity": "...""#));
    assert!(template("--require 'count(issues, new == true) < 2'").contains(r#""suggestion": "...", "new": "..."}]"#));
    assert!(template("--require 'blockers == 0'").contains(r#""blockers": "...""#));
}

#[test]
fn a_summary_that_opens_with_another_verdict_stops_its_pass() {
    let with = |summary: &str| verdict("gate").reads(format!(r#"{{"verdict": "PASS", "summary": "{summary}"}}"#));
    for summary in [
        "FAIL: the tests are broken",
        "FAIL the tests are broken",
        "Rejected.",
        "**Changes requested** - it leaks",
        "❌ Not approved",
        "Needs changes (see below)",
        "Verdict: block",
        "Inconclusive: it did not build",
    ] {
        with(summary).is_undecided("conflict");
    }
    for summary in [
        "Failed uploads are now retried.",
        "Rejected/cancelled orders are shown.",
        "Failed: 0, passed: 12",
        "Issues found: two nits",
        "Empty, as the change is a rename",
        "`FAIL` is now printed in red.",
        "FAIL is now printed in red.",
        "reject() takes a reason now.",
    ] {
        with(summary).passes();
    }
}

#[test]
fn load_verdict_gives_a_pass_the_token_that_gate_gives() {
    for member in [
        r#""findings": [{"severity": "critical", "message": "Data loss"}]"#,
        r#""findings": [{"severity": "low", "message": "A typo"}]"#,
        r#""findings": [{"severity": "severe", "message": "Data loss"}]"#,
        r#""blockers": "Data loss", "tests_passed": false"#,
    ] {
        let file = format!(r#"{{"verdict": "PASS", {member}}}"#);
        verdict("load-verdict").reads(&file).prints(verdict("gate").reads(&file).line()).exits(0);
        verdict("load-verdict --allowed-verdicts PASS").reads(&file).prints("PASS");
        assert!(verdict("load-verdict --json").reads(&file).stdout.starts_with(r#"{"verdict":"PASS""#));
    }
}
