//! `gate --hook`.

use serde_json::{Value, json};

use crate::support::random::{for_all, one_of, talk};
use crate::support::{FAIL, PASS, Ran, verdict};

fn hook(options: &str, message: &str, is_retry: bool) -> Ran {
    let input = json!({"hook_event_name": "Stop", "stop_hook_active": is_retry, "last_assistant_message": message});
    let ran = verdict(&format!("gate {options}")).reads(input.to_string());
    ran.exits(0);
    ran
}

fn reason(ran: &Ran) -> String {
    let reply: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((&reply["decision"], reply.as_object().unwrap().len()), (&json!("block"), 2));
    reply["reason"].as_str().unwrap().to_owned()
}

#[test]
fn a_hook_blocks_until_it_may_let_the_agent_stop() {
    for (options, message, is_retry, blocks) in [
        ("--hook once", PASS, false, false),
        ("--hook once", FAIL, false, true),
        ("--hook once", "Hm.", true, false),
        ("--hook until-pass", FAIL, true, true),
        ("--hook until-pass", "", false, true),
        ("--hook until-pass --allow-insufficient", "Hm.", false, false),
        ("--hook until-pass --allow-insufficient", FAIL, false, true),
    ] {
        assert_eq!(!hook(options, message, is_retry).stdout.is_empty(), blocks, "{options} {message}");
    }
    assert!(reason(verdict("gate --hook until-pass").reads("").exits(0)).contains("End your reply"));
    hook("--hook until-pass --allow-insufficient", "Hm.", false).says("printing nothing");
}

#[test]
fn a_hooks_reason_says_what_failed_and_how_to_answer() {
    let failing = r#"{"verdict":"FAIL","why":"Two tests are red","issues":[{"severity":"high","file":"a.rs","line":3,"title":"Data loss"}]}"#;
    let said = reason(&hook("--hook once", failing, false));
    assert!(
        ["Two tests are red", "a.rs:3 (Data loss)", "JSON object"].iter().all(|part| said.contains(part)),
        "{said}"
    );
    let said = reason(&hook("--hook once --tag promise --pass COMPLETE", "Still going.", false));
    assert!(said.contains("tag named promise") && said.contains("COMPLETE"), "{said}");
}

#[test]
fn an_echo_of_a_hooks_reason_neither_passes_nor_spoils_a_pass() {
    let options = one_of(&["", "--prose --repair", "--line VERDICT", "--tag promise", "--forbid-text TODO"]);
    for_all(300, (options, talk()), |(options, text)| {
        let message = json!({"verdict": "FAIL", "why": text, "issues": [{"severity": "high", "title": text, "file": text, "body": format!("{text}."), "fix": text}]});
        let said = reason(&hook(&format!("--hook once {options}"), &message.to_string(), false));
        let gate = verdict(&format!("gate {options}"));
        gate.reads(&said).exits(3);
        gate.reads(format!("{said}\n{PASS}")).passes();
    });
}

#[test]
fn a_hooks_reason_asks_for_work_and_says_what_to_do_when_stuck() {
    for message in [FAIL, "Hm.", r#"{"verdict":"PASS","score":3}"#] {
        let said = reason(&hook("--hook once --require score>7", message, false));
        assert!(said.contains("only after you have changed the work") && said.contains("truly stuck"), "{said}");
    }
}

#[test]
fn an_event_with_no_readable_message_neither_blocks_nor_passes_in_silence() {
    for event in [
        json!({"hook_event_name": "AfterAgent", "prompt_response": PASS, "stop_hook_active": true, "status": "PASS"}),
        json!({"transcriptPath": "t", "stopReason": "end_turn", "status": "PASS"}),
        json!({"hook_event_name": "Stop", "stop_reason": "end_turn"}),
        json!({"hook_event_name": "stop", "status": "PASS", "loop_count": 0}),
    ] {
        for options in ["once", "until-pass --allow-insufficient", "until-pass --from text --field status"] {
            let ran = verdict(&format!("gate --hook {options}")).reads(event.to_string());
            assert_eq!(ran.exits(1).says("was not checked").stdout, "");
        }
    }
}

#[test]
fn a_stop_events_own_keys_are_never_the_answer() {
    let event = json!({"hook_event_name": "Stop", "status": "PASS", "verdict": "PASS"}).to_string();
    for options in ["", "--field status", "--from text"] {
        reason(verdict(&format!("gate --hook until-pass {options}")).reads(&event).exits(0));
    }
}

#[test]
fn the_agent_may_stop_while_its_sub_agent_works() {
    for (name, kind, status, blocks) in [
        ("Stop", "subagent", "running", false),
        ("Stop", "subagent", "completed", true),
        ("Stop", "shell", "running", true),
        ("SubagentStop", "subagent", "running", true),
    ] {
        let event = |message| {
            let tasks = [json!({"type": kind, "status": status})];
            json!({"hook_event_name": name, "last_assistant_message": message, "background_tasks": tasks}).to_string()
        };
        assert_eq!(!verdict("gate --hook until-pass").reads(event("Waiting.")).exits(0).stdout.is_empty(), blocks);
        verdict("gate").reads(event(PASS)).exits(if blocks { 0 } else { 3 });
        verdict("gate").reads(event(FAIL)).fails();
    }
}
