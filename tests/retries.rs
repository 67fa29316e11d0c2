//! What `ask` shows the agent, and which replies get a second try.

use proptest::prelude::*;
use serde_json::json;

use crate::ask::{agent, ask, tries};
use crate::nonce::{NONCE, answer, claude_run};
use crate::promises::talk;
use crate::support::random::{Often, for_all, joined, noise, one_of};
use crate::support::{FAIL, verdict};

/// Material on either side of 4 KiB.
fn material() -> impl Strategy<Value = String> {
    let controls = joined(&["\r", "\r\n", "\x1b[31m", "\0", "\u{202e}", "\t", "é"], 4);
    (noise(4), controls, one_of(&["", "\n"]), 0..2_usize)
        .prop_map(|(text, controls, end, long)| format!("+a{}{text}{controls}{end}", "\n+b".repeat(long * 1400)))
}

#[test]
fn the_material_between_the_markers_is_the_decoded_input() {
    for_all(40, (material(), any::<bool>()), |(material, is_utf16)| {
        let utf16 = [0xfeff].into_iter().chain(material.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        let shell = agent(&[&answer("PASS")]).stdin(if is_utf16 { utf16 } else { material.clone().into_bytes() });
        ask(&shell, "").passes();
        let message = shell.read("message-1");
        let (_, marked) = message.split_once("===== BEGIN MATERIAL ").unwrap();
        let (boundary, marked) = marked.split_once(" =====\n").unwrap();
        let (shown, _) = marked.split_once(&format!("===== END MATERIAL {boundary} =====\n")).unwrap();
        assert_eq!(shown, if material.ends_with('\n') { material } else { material + "\n" });
    });
}

#[test]
fn material_with_nothing_to_see_is_no_input() {
    for material in ["\u{feff}\r\n", "\u{a0}\u{200b}\0", "\x1b[0m\x1b[?25h\n"] {
        ask(&agent(&[&answer("PASS")]).stdin(material), "").is_undecided("no-input");
    }
}

#[test]
fn a_long_message_holds_the_nonce_only_in_its_first_line() {
    let first_replies = prop_oneof![Just(answer("OK")), Just(format!("{}{}", "So. ".repeat(20_000), answer("OK")))];
    let checked = Often::default();
    for_all(20, (material(), first_replies), |(material, first)| {
        let shell = agent(&[&first, &answer("PASS")]).stdin(&material);
        ask(&shell, "").passes();
        for (name, is_long) in
            [("message-1", material.len() > 4096), ("message-2", material.len() + first.len() > 4096)]
        {
            let message = shell.read(name);
            let (first_line, rest) = message.split_once('\n').unwrap();
            checked.note(is_long);
            assert_eq!(first_line == format!("Your answer will need this nonce: {NONCE}"), is_long);
            assert_eq!(rest.contains(NONCE), !is_long);
        }
    });
    checked.held_in_one_of(3);
}

#[test]
fn the_warning_tells_of_a_dropped_start_only_for_a_long_message() {
    for (length, tells) in [(4096, false), (4097, true)] {
        let ran = ask(&agent(&["Looks fine to me."]).stdin("a".repeat(length)), "--retries 0");
        assert_eq!(ran.is_undecided("no-json").stderr.contains("may have dropped the start of the prompt"), tells);
    }
}

#[test]
fn an_echo_of_any_message_never_passes_and_spoils_no_answer() {
    let options =
        one_of(&["", "--pass-if 'count(findings) == 0'", "--require 'risk != \"high\"'", "--field ok --pass true"]);
    let whole = json!({"nonce": NONCE, "findings": [], "risk": "low", "ok": true, "verdict": "PASS"}).to_string();
    let firsts =
        [format!("{whole}\nThat is all."), whole[..whole.len() - 5].to_owned(), format!("```py\n<think>\n{whole} x")];
    for_all(30, (options, material(), 0..firsts.len(), any::<bool>()), |(options, material, first, is_plain)| {
        let material = if is_plain { "+b\n".repeat(material.len()) } else { material };
        let shell = agent(&[&firsts[first], &whole]).stdin(material);
        ask(&shell, options).passes();
        for message in ["message-1", "message-2"].map(|name| shell.read(name)) {
            let gate = verdict(&format!("gate --nonce {NONCE} --repair {options}"));
            assert_ne!(gate.reads(&message).status, 0, "{message}");
            if is_plain {
                gate.reads(message + &whole).passes();
            }
        }
    });
}

#[test]
fn a_first_reply_that_objects_never_ends_in_a_pass() {
    let with = |key: &str, value| json!({"nonce": NONCE, "risk": "low", "verdict": "OK", key: value}).to_string();
    let objections = [
        FAIL.to_owned(),
        "Verdict: FAIL".to_owned(),
        "Decision: needs changes".to_owned(),
        "- [P0] Data loss".to_owned(),
        "- [HIGH] Data loss".to_owned(),
        "Do not merge this.".to_owned(),
        "Tests: FAIL".to_owned(),
        "Verdict: approve once the leak is fixed".to_owned(),
        with("verdict", json!("INCONCLUSIVE - no tests")),
        with("verdict", json!("No")),
        with("verdict", json!("UNSAFE")),
        with("verdict", json!(false)),
        with("verdict", json!(null)),
        with("risk", json!(null)),
        with("risk", json!("High: injection")),
        with("approved", json!(false)),
        with("status", json!("rejected")),
        with("summary", json!("Do not merge this")),
    ];
    let wrappings: [fn(&str) -> String; 6] = [
        str::to_owned,
        |reply| claude_run(&[reply, "TOOL", "That is all."]),
        |reply| format!("Starting up\n{}", claude_run(&[reply])),
        |reply| claude_run(&[reply]).rsplit_once("{\"is_error").unwrap().0.to_owned(),
        |reply| json!({"output": format!("So.\n{reply}")}).to_string(),
        |reply| format!(r#"{{"log":{}"#, json!(json!({"output": format!("So.\n{reply}")}).to_string())),
    ];
    let (options, second) = ("--require 'risk != \"high\"'", with("verdict", json!("PASS")));
    let gets_retry = |first: &str| {
        let shell = agent(&[first, &second]);
        assert_eq!(ask(&shell, options).status == 0, tries(&shell) == 2, "{first}");
        tries(&shell) == 2
    };
    for wrap in wrappings {
        assert!(gets_retry(&wrap(&with("verdict", json!("OK")))));
        objections.iter().for_each(|objection| assert!(!gets_retry(&wrap(objection)), "{}", wrap(objection)));
    }
    let retried = Often::default();
    for_all(30, (talk(), 0..objections.len()), |(text, objection)| {
        retried.note(gets_retry(&format!("So {text}")));
        // All that stands before a stray closing tag is reasoning, and not the agent's word.
        let text = text.replace("</", "").replace("[/", "").replace("<|", "");
        assert!(!gets_retry(&format!("So.\n{}\n{text}", objections[objection])), "{text}");
    });
    retried.held_in_one_of(3);
}

#[test]
fn a_harmless_slip_of_form_gets_its_retry() {
    let second = json!({"nonce": NONCE, "score": 9, "verdict": "PASS"}).to_string();
    for first in [
        "No issues found. Empty input is handled.\nFailed: 0",
        "It only renames this:\n```rust\nlet status = \"FAIL\";\n```",
        &answer("PASS - looks good"),
        &json!({"nonce": NONCE, "score": "9/10", "failed": 0, "verdict": "PASS"}).to_string(),
        &json!({"nonce": NONCE, "score": "...", "summary": "It is sound."}).to_string(),
        &second[..second.len() - 4],
    ] {
        ask(&agent(&[first, &second]), "--require 'score >= 7'").passes().says("asking again");
    }
}

#[test]
fn a_third_try_shows_both_earlier_replies() {
    let shell = agent(&["It is sound.", "As I said.", &answer("PASS")]);
    ask(&shell, "--retries 2").passes();
    assert!(shell.read("message-3").contains("> It is sound.\n> \n> As I said.\n"));
}
