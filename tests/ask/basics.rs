//! `verdict ask`, around shell scripts that stand in for an agent.

use crate::support::agent_scripts::{agent, ask, tries};
use crate::support::answers::{NONCE, answer, claude_run};
use crate::support::{Shell, verdict};

#[test]
fn the_message_is_the_task_the_marked_material_and_the_instruction() {
    let shell = agent(&[&answer("PASS")]);
    ask(&shell, "--require 'verdict != null'").passes();
    let (message, instruction) =
        (shell.read("message-1"), verdict(&format!("prompt --nonce {NONCE}")).reads("").stdout);
    let marked = format!("===== BEGIN MATERIAL {NONCE} =====\na diff\n===== END MATERIAL {NONCE} =====\n");
    assert!(message.starts_with("Review it\n") && message.ends_with(&format!("{marked}\n{instruction}")), "{message}");
}

#[test]
fn each_run_has_a_nonce_of_its_own() {
    let fill_in = r#"tee -a messages | tail -n 1 | sed 's/"summary": "..."/"summary": "Read."/; s/"verdict": "..."/"verdict": "PASS"/'"#;
    let shell = Shell::new().stdin("a diff").program("agent", fill_in);
    shell.run("verdict ask --save first -- agent").passes();
    shell.run("verdict ask -- agent").passes();
    shell.run("grep BEGIN messages | grep -oE ' [0-9a-f]{8} ' | sort -u | grep -c .").answers("2");
    shell.run("verdict ask --retries 0 -- cat first").is_undecided("no-json");
}

#[test]
fn a_retry_shows_the_earlier_reply_and_its_flaw_but_no_threshold() {
    let first = claude_run(&["Seems fine.", "TOOL", &answer("PASS")]);
    let second = format!(r#"{{"nonce":"{NONCE}","score":9,"verdict":"PASS"}}"#);
    let shell = agent(&[&first, &second]);
    let ran = ask(&shell, "--require 'score > 7.25' --save saved");
    assert_eq!(ran.passes().says("asking again (1 of 1)").stderr.lines().count(), 1);
    let message = shell.read("message-2");
    assert!(
        ["a diff", "\n> Seems fine.\n", "is missing", "same conclusion"].iter().all(|text| message.contains(text)),
        "{message}"
    );
    assert!(!message.contains("7.25") && !message.contains("a tool's output"), "{message}");
    assert_eq!(shell.read("saved"), second);
}

#[test]
fn it_asks_again_no_more_often_than_it_is_told() {
    for (options, wanted) in [("--retries 0", 1), ("", 2), ("--retries 3", 4)] {
        let shell = agent(&["Hm.", " \n", "Hm.", "Hm."]);
        ask(&shell, options).exits(3);
        assert_eq!(tries(&shell), wanted);
    }
}

#[test]
fn an_honest_doubt_an_error_or_a_missing_phrase_gets_no_second_try() {
    let error = r#"{"type":"result","subtype":"error_max_turns","is_error":true,"session_id":"s"}"#;
    for reply in [&answer("INCONCLUSIVE"), "Verdict: INCONCLUSIVE", error, &answer("PASS"), &answer("No")] {
        let shell = agent(&[reply, &format!("green {}", answer("PASS"))]);
        ask(&shell, "--require-text green").exits(3);
        assert_eq!(tries(&shell), 1, "{reply}");
    }
}

#[test]
fn a_bad_run_has_a_cause_writes_the_reports_and_leaves_nothing_behind() {
    for (script, cause, detail) in [
        ("cat pass; exit 7", "agent-error", "exit status 7"),
        ("cat pass; kill -KILL $$", "agent-error", "signal 9"),
        ("exec yes", "too-large", "output is longer"),
        ("cat pass; trap '' PIPE; while :; do printf '%9999s'; done 2>&-", "too-large", "output is longer"),
        ("exec >&-; cat > /dev/null", "no-input", "answer is empty"),
        ("printf ' \\n'", "no-input", "answer is empty"),
        ("head -c 20 pass", "truncated", "never closes"),
    ] {
        let shell = Shell::new().stdin("a long diff\n".repeat(30_000)).file("pass", answer("PASS"));
        let shell = shell.program("agent", &format!("echo $$ > pid; {script}"));
        let options = "--max-bytes 1M --summary summary --dotenv env --save saved";
        let ran = shell.run(&format!("TMPDIR=$PWD verdict ask --nonce {NONCE} {options} -- agent"));
        ran.is_undecided(cause).says(detail).exits(3);
        assert!(shell.read("env").contains(cause) && shell.read("summary").contains(cause));
        shell.run("kill -0 $(cat pid) 2>&- || echo $(ls -A)").answers("env pass pid saved summary");
    }
}

#[test]
fn a_failure_stands_when_the_command_exits_badly() {
    let shell = Shell::new().stdin("a diff").file("fail", answer("FAIL"));
    shell.run(&format!("verdict ask --nonce {NONCE} -- sh -c 'cat fail; exit 1'")).fails();
}

#[test]
fn no_size_of_input_or_output_deadlocks() {
    let shell = Shell::new().stdin("a long diff\n".repeat(100_000)).file("pass", answer("PASS"));
    for script in ["cat; cat pass", "cat pass", "yes | head -n 500000; cat > /dev/null; cat pass"] {
        shell.run(&format!("verdict ask --nonce {NONCE} -- sh -c '{script}'")).passes();
    }
}

#[test]
fn a_child_that_holds_the_output_does_not_hang_it() {
    let shell = Shell::new().stdin("a long diff\n".repeat(30_000)).file("pass", answer("PASS"));
    let shell = shell.program("agent", "sleep 600 <&0 2>&- & echo $! > pid; cat pass");
    shell.run(&format!("verdict ask --nonce {NONCE} -- agent; kill $(cat pid)")).passes();
}

#[test]
fn with_no_material_the_command_does_not_run_and_nothing_is_left_stale() {
    for (input, options, cause) in [(" \n", "", "no-input"), ("too long", "--max-bytes 4", "too-large")] {
        let shell = agent(&[&answer("PASS")]).stdin(input).file("saved", answer("PASS"));
        ask(&shell, &format!("--save saved {options}")).is_undecided(cause).says("was not asked");
        assert_eq!((tries(&shell), &*shell.read("saved")), (0, ""));
    }
    agent(&[]).run("verdict ask --save ../stdin -- agent").is_usage_error("is an input");
}

#[test]
fn its_reports_are_those_of_gate() {
    let findings = r#"[{"severity":"low","message":"Typo"},{"severity":"high","message":"Data loss"}]"#;
    let shell = agent(&[&format!(r#"{{"nonce":"{NONCE}","findings":{findings},"verdict":"FAIL"}}"#)]);
    ask(&shell, "--gitlab-report asked").fails();
    shell.run(&format!("verdict gate --nonce {NONCE} --gitlab-report gated reply-1")).fails();
    assert_eq!(shell.read("asked"), shell.read("gated"));
}

#[test]
fn each_usage_error_names_the_way_out() {
    for (args, way_out) in [
        ("ask Review", "--agent"),
        ("ask '- No bare except' --agent claude", "--task-file"),
        ("ask '--- rules ---' --agent claude", "--task-file"),
        ("ask --agnet claude", "a similar argument exists: '--agent'"),
        ("ask Review --summary - -- cat", "/dev/stdout"),
        ("gate --summary -", "/dev/stdout"),
    ] {
        verdict(args).reads("a diff").is_usage_error(way_out);
    }
    verdict("ask Review -- cat").reads("").is_undecided("no-input").says("--diff");
}

#[test]
fn gate_keeps_the_cause_of_a_result_and_allows_no_more_than_ask_did() {
    let binary = "diff --git a/a.so b/a.so\nindex 1..2\nBinary files a/a.so and b/a.so differ\n";
    let pass = format!("echo '{}'", answer("PASS"));
    for (material, agent, cause, status) in [
        ("a diff", "false", "agent-error", 0),
        ("", "true", "no-input", 0),
        ("a diff", "true", "no-input", 3),
        ("a diff", "echo I have no comments", "no-json", 0),
        ("a diff", "echo Do not merge this", "no-json", 3),
        (binary, &pass, "unseen", 0),
        (binary, "false", "agent-error", 3),
    ] {
        let allow = format!("--allow-insufficient={cause}");
        let ask = |options: &str| verdict(&format!("ask Review --nonce {NONCE} {options} -- {agent}")).reads(material);
        assert_eq!(ask(&allow).status, status, "{agent}");
        let result = ask("--json").stdout;
        verdict(&format!("gate {allow}")).reads(&result).is_undecided(cause).exits(status);
        verdict("gate --allow-insufficient --strict").reads(result.repeat(2)).is_undecided(cause).exits(3);
        assert_eq!(
            verdict("gate --json").reads(&result).stdout.contains(r#""not_shown":[{"path":"a.so""#),
            material == binary
        );
    }
    let doubt = verdict("gate --json").reads("INCONCLUSIVE").stdout;
    verdict("gate --allow-insufficient --strict").reads(doubt).exits(0);
    let objection = verdict("gate --json").reads("Do not merge this").stdout;
    verdict("gate --allow-insufficient=no-json").reads(objection).is_undecided("no-json").exits(3);
}
