//! No secret reaches a log or a report.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::answers::NONCE;
use crate::support::random::{for_all, one_of};
use crate::support::{Shell, verdict};

const VALUE: &str = "q7/Zr+Lm2__x9\"Kd:4Tw8vB1nYc5Hs0";
const BODY: &str = "Q7zR2mL9xKd4Tw8vB1nYc5Hs0JpGe3Ua6FiWo2Mb";
const KEY_LINE: &str = "b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQ+Aj/AAAABAAAAMwAAAAtzc2gt";
/// Where a text is cut on its way to a report.
const CUTS: [usize; 15] = [0, 30, 48, 120, 160, 200, 250, 256, 300, 650, 2000, 2048, 3000, 4096, 12 << 10];
const REPORTS: &str = "--github --summary summary --gitlab-report quality --dotenv env --output note --explain";

/// A secret as it is planted, and the part of it that must not be shown.
fn secret() -> impl Strategy<Value = (String, String)> {
    let prefix = one_of(&[
        "sk-",
        "sk-ant-api03-",
        "ghp_",
        "github_pat_",
        "glpat-",
        "xoxb-",
        "AKIA",
        "AIza",
        "ASIA",
        "ABSK",
        "npm_",
        "pypi-",
        "hf_",
        "sk_live_",
        "xoxp-",
        "glcbt-",
        "glrt-",
        "gldt-",
        "ghs_1_a.",
        "eyJhbGciOiJIUzI1NiJ9.eyJzdWIi.",
        "hooks.slack.com/services/T0/B0/",
    ]);
    let key = format!("-----BEGIN EC PRIVATE KEY-----\n{KEY_LINE}\n{BODY}\n-----END EC PRIVATE KEY-----");
    prop_oneof![
        Just((VALUE.to_owned(), VALUE.to_owned())),
        prefix.prop_map(|prefix| (
            format!("{prefix}{BODY}"),
            format!("{}{BODY}", prefix.trim_start_matches("hooks.slack.com"))
        )),
        Just((format!(" postgres://app:{BODY}@db/app"), BODY.to_owned())),
        Just((key, format!("{KEY_LINE}\n{BODY}"))),
    ]
}

/// A text with the secret near one of `cuts`, counted from its start or from its end.
fn planted(cuts: &[usize]) -> impl Strategy<Value = (String, String)> + use<> {
    let filler = one_of(&["a", "so ", "é", "so\n"]);
    (secret(), proptest::sample::select(cuts.to_vec()), 0..110_usize, filler, any::<bool>()).prop_map(
        |((secret, hidden), cut, back, filler, is_from_end)| {
            let filler = filler.repeat(cut.saturating_sub(back) / filler.len());
            (if is_from_end { format!("a {secret} {filler}") } else { format!("{filler}{secret} a") }, hidden)
        },
    )
}

fn shell() -> Shell {
    let shell = Shell::new().stdin("a diff").variable("SOME_API_KEY", VALUE);
    shell.variable("GITHUB_OUTPUT", "outputs").variable("GITHUB_STEP_SUMMARY", "step")
}

#[track_caller]
fn shows_no_piece_of(hidden: &str, shell: &Shell, script: &str) {
    let ran = shell.run(&format!("{script}; cat summary quality env outputs step"));
    assert!(ran.stdout.contains("VERDICT="), "{ran:#?}");
    for start in 0..=hidden.len() - 12 {
        let piece = &hidden[start..start + 12];
        assert!(!ran.stdout.contains(piece) && !ran.stderr.contains(piece), "{piece:?} is in {ran:#?}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn no_report_shows_a_secret_from_any_field() {
    for_all(150, (planted(&CUTS), one_of(&["FAIL", ""])), |((text, hidden), word)| {
        let finding = |severity: &str| {
            let keys = ["path", "category", "title", "message", "details", "suggestion", "action"];
            keys.map(|key| (key, text.as_str())).into_iter().chain([("severity", severity)]).collect::<Value>()
        };
        let findings = match word {
            "" => json!([finding(&text), text]),
            _ => json!([finding("high"), finding(&format!("high {text}")), format!("high: {text}")]),
        };
        let reply = json!({
            "nonce": NONCE, "summary": text, "note": text, "findings": findings,
            "unexamined": [{"aspect": text, "reason": text}], "verdict": if word.is_empty() { &text } else { word },
        });
        let script = format!(
            "verdict ask --nonce {NONCE} {REPORTS} -- cat reply; verdict gate --hook once --explain reply
            verdict load-findings --explain reply; verdict load-verdict reply"
        );
        shows_no_piece_of(&hidden, &shell().file("reply", reply.to_string()), &script);
    });
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn no_report_shows_a_secret_that_a_crashing_agent_prints() {
    let cuts = [0, 200, 1024, 32 << 10, (64 << 10) - 512, 64 << 10, (96 << 10) - 512, 96 << 10];
    let agent = one_of(&["cat text >&2", "cat text", "jq -Rs \"{error: .}\" text"]);
    for_all(150, (planted(&cuts), agent), |((text, hidden), agent)| {
        let script = format!("verdict ask {REPORTS} -- sh -c '{agent}; exit 1'");
        shows_no_piece_of(&hidden, &shell().file("text", text), &script);
    });
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_private_key_that_comes_line_by_line_is_masked() {
    let agent = format!("for line in '-----BEGIN PRIVATE KEY-----' {KEY_LINE}; do echo $line >&2; sleep 0.1; done");
    shows_no_piece_of(KEY_LINE, &shell().program("agent", &agent), &format!("verdict ask {REPORTS} -- agent"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn only_a_long_value_under_a_secrets_name_is_masked() {
    let is_masked = |name: &str, value: &str| {
        let shell = Shell::new().variable(name, value).stdin(json!({"verdict": "FAIL", "why": value}).to_string());
        shell.run("verdict gate --explain").fails().stderr.contains("Agent says  ***\n")
    };
    for name in [
        "KEY",
        "my_api_key",
        "apiKey",
        "GH_TOKEN_2",
        "PGPASSWORD",
        "AWS_SECRETS",
        "APP_CREDENTIALS",
        "DB_PASS",
        "SSHPASS",
        "PASSWD",
        "GPG_PASSPHRASE",
        "MYSQL_PWD",
        "GH_PAT",
        "npm_config__auth",
        "SENTRY_DSN",
        "SLACK_WEBHOOK_URL",
        "OTLP_HEADERS",
        "SECRETKEY",
        "PRIVATEKEY",
    ] {
        assert!(is_masked(name, "twelve-chars") && !is_masked(name, "elevenchars"), "{name}");
    }
    assert!(
        ["MONKEY", "KEYBOARD", "TOKENIZER", "AUTHOR", "COMPAT", "BYPASS"]
            .iter()
            .all(|name| !is_masked(name, "twelve-chars"))
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_path_of_a_key_file_hides_no_other_path() {
    let script =
        r#"echo '{"verdict": "FAIL", "why": "'$PWD'/a.rs"}' | APP_CREDENTIALS=$PWD/key verdict gate --explain"#;
    Shell::new().file("key", "").run(script).fails().says("/a.rs").never_says("***");
}

#[test]
fn words_that_resemble_a_secret_are_shown() {
    for text in [
        "Rename task-with-a-long-descriptive-name-v2",
        "Use sk-learn, and check for ghp_ or github_pat_from_environment",
        "See docs/task-12345-implement-login.md",
        "See disk-550e8400-e29b-41d4-a716-446655440000",
        "Set npm_config_registry_for_the_whole_build",
        "Call hf_hub_download_with_a_number_of_retries",
        "ASIA_PACIFIC_REGION_CODES is unused",
        "Open http://host:8080/@scope/a or ssh://git@host:22",
        "Use postgres://app:${DB_PASSWORD}@db",
        "It holds -----BEGIN RSA PRIVATE KEY----- unconditionally",
    ] {
        verdict("gate --explain").reads(json!({"verdict": "FAIL", "why": text}).to_string()).says(text);
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn masking_changes_no_result_no_data_and_no_fingerprint() {
    let reply = json!({"nonce": NONCE, "note": VALUE, "findings": [format!("low: {VALUE}")], "verdict": "PASS"});
    let shell = shell().variable("A_TOKEN", "WORK_VERIFIED").file("reply", reply.to_string());
    let ask = format!("verdict ask --nonce {NONCE} {REPORTS} --json --save saved -- cat reply");
    let printed: Value = serde_json::from_str(&shell.run(&ask).exits(0).stdout).unwrap();
    assert_eq!((&printed["answer"], shell.read("saved")), (&reply, reply.to_string()));
    assert_eq!(shell.read("env"), "VERDICT=WORK_VERIFIED\nVERDICT_CAUSE=\nVERDICT_NOTE=***\n");

    let entry = || serde_json::from_str::<Value>(&shell.read("quality")).unwrap()[0].take();
    let masked = entry();
    shell.run(&format!("unset SOME_API_KEY; {ask}")).exits(0);
    assert_eq!((&masked["description"], &entry()["description"]), (&json!("***"), &json!(VALUE)));
    assert_eq!(masked["fingerprint"], entry()["fingerprint"]);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_value_is_masked_in_json_and_a_password_without_its_url() {
    for (name, value, printed) in [
        ("DB_PASS", r#"a"b\c"d\e"f\gh"#, r#"a\"b\\c\"d\\e\"f\\gh"#),
        ("DB_PASS", "sécrèt-mötäüö", r"s\u00e9cr\u00e8t-m\u00f6t\u00e4\u00fc\u00f6"),
        ("DATABASE_URL", "mysql://app:ab/cd+efghijkl@db", "ab/cd+efghijkl"),
        ("OTLP_HEADERS", "Authorization=Bearer abcdefghijkl", "Bearer abcdefghijkl"),
    ] {
        let shell =
            Shell::new().variable(name, value).stdin("a diff").file("text", format!("Authorization is {printed}\n"));
        shell.run("verdict ask -- sh -c 'cat text >&2'").says("Authorization is ***\n");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_path_of_a_real_file_is_not_masked() {
    let path = "payments-service/a b.py";
    let finding = json!({"severity": "high", "path": path, "line": 1, "message": "It logs acme_payments-service"});
    let reply = json!({"nonce": NONCE, "findings": [finding], "verdict": "FAIL"});
    let shell = shell().variable("SONAR_PROJECT_KEY", "acme_payments-service").file("reply", reply.to_string());
    let shell = shell.stdin(format!("diff --git a/{path} b/{path}\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n"));
    let shown = |command: &str| {
        let ran = shell.run(&format!("verdict {command}; cat quality summary >&2"));
        ran.says("It logs ***").stderr.matches(path).count()
    };
    let reports = "--github --summary summary --gitlab-report quality";
    assert_eq!(shown(&format!("ask --nonce {NONCE} {reports} -- cat reply")), 4);
    assert_eq!(shown(&format!("gate {reports} reply")), 0);
    shell.run(&format!("mkdir payments-service; : > '{path}'")).exits(0);
    assert_eq!(shown(&format!("gate {reports} reply")), 3);
}
