//! `--output`, `--dotenv` and `--summary`.

use serde_json::{Value, json};

use crate::support::markdown::{attack, outside_code};
use crate::support::random::for_all;
use crate::support::{FAIL, PASS, Shell, runner, verdict};

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn no_value_adds_a_variable_a_command_or_markup() {
    let run = |text: &str| {
        let shell = Shell::new().stdin(json!({"verdict": "FAIL", "why": text}).to_string());
        let shell = shell.variable("GITHUB_OUTPUT", "output").variable("GITHUB_STEP_SUMMARY", "step");
        let ran = shell.run("verdict gate --github --explain --output why --dotenv env --summary comment");
        (shell, ran)
    };
    let plain = run("plain").0.read("comment");
    for_all(60, attack(), |text| {
        let (shell, ran) = run(&text);
        let outputs = runner::outputs(&shell.read("output"));
        assert_eq!((outputs.len(), &*outputs["verdict"]), (3, "HOLLOW_SUCCESS"));
        assert_eq!(runner::commands(&ran.stderr).len(), 1, "{ran:#?}");
        assert_eq!(outside_code(&shell.read("comment")), outside_code(&plain));

        let sourced = shell.run("before=$(compgen -v); . ./env; diff <(echo \"$before\") <(compgen -v) | grep -o 'VERD.*'; ls; echo \"$VERDICT_WHY\"");
        let names = "VERDICT\nVERDICT_CAUSE\nVERDICT_WHY\ncomment\nenv\noutput\nstep\n";
        let value = sourced.stdout.strip_prefix(names).unwrap_or_else(|| panic!("{sourced:#?}"));
        assert!(
            sourced.stderr.is_empty() && (value.trim_end() == text.trim_end() || ran.stderr.contains("left empty")),
            "{sourced:#?}"
        );
    });
}

#[test]
fn outputs_come_from_the_answer_and_are_empty_without_one() {
    let outputs = |options: &str, text: &str| {
        let ran = verdict(&format!("gate --json --output n --output a.b {options}")).reads(text);
        serde_json::from_str::<Value>(&ran.stdout).unwrap()["outputs"].take()
    };
    assert_eq!(outputs("", r#"{"n":0} {"verdict":"FAIL","n":0.5,"a":{"b":["x"]}}"#), json!({"n": 0.5, "a.b": ["x"]}));
    assert_eq!(outputs("--prose", "Verdict: PASS\n**N:** 8 (of 10)\n> a.b: 1"), json!({"n": "8 (of 10)", "a.b": ""}));
    assert_eq!(outputs("--prose", "Verdict: PASS\nN: 8\nN: 3"), json!({"n": "", "a.b": ""}));
    assert_eq!(outputs("", r#"{"verdict":"PASS","n":1} {"a":"#), json!({"n": "", "a.b": ""}));
    assert_eq!(
        outputs("", &json!({"verdict": "PASS", "n": "x".repeat(70_000)}).to_string()),
        json!({"n": "", "a.b": ""})
    );
    assert_eq!(outputs("", ""), json!({"n": "", "a.b": ""}));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_summary_and_the_dotenv_file_stay_within_their_limits() {
    let long = "x".repeat(3000);
    let findings = vec![json!({"severity": "high", "message": long}); 400];
    let shell = Shell::new().stdin(json!({"verdict": "FAIL", "a": long, "b": long, "findings": findings}).to_string());
    shell
        .run("verdict gate --summary comment --dotenv env --output a --output b")
        .fails()
        .says("VERDICT_B is left empty");
    assert!(shell.read("comment").len() < 65_536 && shell.read("comment").contains("more not shown"));
    assert_eq!(shell.read("env"), format!("VERDICT=HOLLOW_SUCCESS\nVERDICT_CAUSE=\nVERDICT_A={long}\nVERDICT_B=\n"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn more_variables_than_gitlab_takes_bring_a_warning() {
    let shell = Shell::new().stdin(PASS);
    shell.run("verdict gate --dotenv env --output=f{1..18}").answers("WORK_VERIFIED");
    shell.run("verdict gate --dotenv env --output=f{1..19}").exits(0).says("21 variables");
}

#[test]
fn the_agents_own_reason_is_shown() {
    verdict("gate --explain")
        .reads(r#"{"verdict":"FAIL","Feedback":"It drops a column"}"#)
        .says("Agent says  It drops a column");
    verdict("gate --explain").reads("**Verdict: FAIL** — it drops a column").says("Agent says  it drops a column");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_report_harms_no_input_no_link_and_no_stream() {
    let shell = Shell::new().file("in", PASS).stdin(PASS);
    for flag in ["--gitlab-report", "--summary", "--dotenv"] {
        shell.run(&format!("ln -sf in alias; verdict gate in {flag} alias")).is_usage_error("is an input");
        shell.run(&format!("verdict gate {flag} in < in")).is_usage_error("is an input");
        let through_link = format!("verdict gate in {flag} ../link; test -L ../link");
        shell.run(&format!("rm -f to; ln -sf work/to ../link; {through_link} && test -s to")).exits(0);
        shell.run(&format!("echo old > to; {through_link} && ! grep old to")).exits(0);
        shell.run(&format!("verdict gate {flag} /dev/stdout > log; head -1 log")).answers("WORK_VERIFIED");
        shell
            .run(&format!("echo old > log; verdict gate {flag} /dev/fd/3 3>> log > /dev/null; head -1 log"))
            .answers("old");
        shell
            .run(&format!("umask 022; rm -f new; verdict gate {flag} new > /dev/null; ls -l new | cut -c1-10"))
            .answers("-rw-r--r--");
    }
    shell.run("GITHUB_OUTPUT=in verdict gate --github in").is_usage_error("is an input");
    assert_eq!(shell.read("in"), PASS);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_checkout_cannot_aim_a_report_with_a_link() {
    let shell = Shell::new().stdin(PASS).file("../precious", "kept");
    shell.run("mkdir real; ln -s real inside; ln -s .. up; ln -s ../precious file; ln -s ../absent new").exits(0);
    for command in ["gate --summary", "gate --dotenv", "load-findings --gitlab-report", "ask --agent llm --save"] {
        for path in ["file", "./real/../file", "$PWD/file", "new", "up/precious"] {
            shell.run(&format!("verdict {command} {path}")).is_usage_error("symbolic link");
        }
    }
    assert!(shell.read("../precious") == "kept" && !shell.path("../absent").exists());
    shell.run("verdict gate --summary inside/page && test -s real/page").passes();
    shell.run("cd /; verdict gate --dotenv /dev/stdout | tail -n 1").answers("VERDICT_CAUSE=");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn an_old_report_that_cannot_be_replaced_is_removed() {
    let shell = Shell::new().stdin(FAIL).file("env", "VERDICT=WORK_VERIFIED\n");
    shell.run("trap '' XFSZ; ulimit -f 0; verdict gate --dotenv env").exits(2).says("cannot write env");
    assert_eq!(shell.run("ls -A").stdout, "");
}

#[test]
fn the_answers_fields_are_handed_on_whatever_the_token_is() {
    for (options, reply, wanted) in [
        ("--pass-if 'n > 7'", r#"{"n":8,"verdict":"FAIL"}"#, json!(8)),
        ("--pass-if 'n > 7'", r#"{"n":8,"verdict":"INCONCLUSIVE"}"#, json!(8)),
        ("--require 'm > 7'", r#"{"n":8,"verdict":"PASS"}"#, json!(8)),
        ("", r#"{"n":8,"verdict":"odd"}"#, json!(8)),
        ("", r#"{"n":8,"verdict":"PASS"} {"n":2,"verdict":"odd"}"#, json!("")),
    ] {
        let ran = verdict(&format!("gate --json --output n {options}")).reads(reply);
        assert_eq!(serde_json::from_str::<Value>(ran.line()).unwrap()["outputs"]["n"], wanted, "{reply}");
    }
}
