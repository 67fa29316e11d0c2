//! What `ask` shows the agent, and which replies get a second try.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::support::agent_scripts::{agent, ask, tries};
use crate::support::answers::{NONCE, answer, claude_run};
use crate::support::random::{Often, for_all, joined, noise, one_of, talk};
use crate::support::repository::material_in;
use crate::support::{FAIL, PASS, Ran, verdict};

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
        assert_eq!(material_in(&message), if material.ends_with('\n') { material } else { material + "\n" });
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
    let firsts = [format!("{whole}\nThat is all."), whole[..whole.len() - 1].to_owned(), format!("{whole} OK\n```\n")];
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
        with("error", json!("I could not read it")),
        with("findings", json!([{"severity": "severe", "message": "Data loss"}])),
        with("findings", json!(["Data loss"])),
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
        assert!(ask(&shell, options).status != 0 || tries(&shell) == 2, "{first}");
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

fn after(first: &str, options: &str) -> Ran {
    ask(&agent(&[first, &json!({"nonce": NONCE, "score": 9, "bugs": false, "verdict": "PASS"}).to_string()]), options)
}

#[test]
fn a_retry_puts_a_pass_into_form() {
    for first in [
        "",
        &claude_run(&["TOOL", ""]),
        &format!("```json\n{{\"nonce\": \"{NONCE}\", \"summ"),
        &format!(r#"{{"nonce":"{NONCE}","score":9,"verdict":"PA"#),
        &format!(r#"{{"nonce":"{NONCE}","summary":"It only renames a test.","verdict":"PASS""#),
        "I read it all.\n{\"verdict\": \"PASS\"}\nThanks.",
        "No issues found. Empty input is handled.\nFailed: 0\n\n**Verdict:** Approved",
        "It only renames this:\n```rust\nlet status = \"FAIL\";\n```\nVerdict: OK",
        &answer("PASS - looks good"),
        &answer("PASS"),
        &json!({"nonce": NONCE, "score": 9, "summary": "...", "verdict": "PASS"}).to_string(),
        &json!({"nonce": NONCE, "score": "9/10", "failed": 0, "verdict": "PASS"}).to_string(),
        "**LGTM**, seems fine to me!",
        "Looks good to me! 👍🚀",
        "| Verdict | PASS |\n\n---\nNice work 🎉 Let me know if you have any questions.",
        "Verdict: PASS ✅\n\n```json\n{\"verdict\": \"PASS\"}\n```",
        "{\"verdict\": \"PASS\", \"summary\": \"It only renames a test.\",}",
        &format!("Starting up\n{}", claude_run(&["<think>Is it?</think>Looks good."])),
    ] {
        after(first, "--require 'score >= 7'").passes().says("asking again");
    }
    after(r#"{"score": 9}"#, "--pass-if 'score >= 7'").passes();
}

#[test]
fn a_retry_after_any_other_reply_can_only_fail_the_work() {
    for first in [
        "Looks good, apart from the injection.",
        "Fine?",
        "👎",
        "Looks good 👎",
        "Thanks.",
        &format!("I reply {} as asked", answer("PASS")),
        &format!("{}\nLet me know if you want the injection fixed.", answer("PASS")),
        &format!("{}\nWait, it leaks.\nLGTM", answer("PASS")),
        "The fixture {\"verdict\": \"PASS\"} hides a leak.",
        "It leaks. The fixture is:\n> {\"verdict\": \"PASS\"}",
        "It leaks.\nStatus: done",
        "{\"It leaks",
        &json!({"nonce": NONCE, "summary": "It leaks."}).to_string(),
        &claude_run(&["It leaks.", "TOOL", "Looks good."]),
        &claude_run(&["It leaks, and badly."])[..70],
    ] {
        after(first, "").is_undecided("conflict").says("only when asked again");
        ask(&agent(&[first, &answer("FAIL")]), "").fails();
    }
    after(&json!({"nonce": NONCE, "bugs": "yes"}).to_string(), "--field bugs --pass false").is_undecided("conflict");
}

#[test]
fn a_retry_takes_back_no_low_score_and_no_correction() {
    for first in [
        format!(r#"{{"nonce":"{NONCE}","score":3,"verdict":"PASS""#),
        format!(r#"{{"nonce":"{NONCE}","score":3,"verd"#),
        format!(r#"{{"nonce":"{NONCE}","score":"3/10","verdict":"PASS"}}"#),
        format!("{}\nOn second thought, make that NEEDS CHANGES please", answer("PASS")),
        claude_run(&[&answer("PASS"), "TOOL", "I meant to write REJECT there"]),
    ] {
        after(&first, "--require 'score >= 7'").exits(3).says("no retry follows");
    }
}

/// It ends with a word of no known meaning.
fn words_in_any_language() -> impl Strategy<Value = String> {
    let letters = one_of(&["a-z", "а-я", "α-ω", "一-龥", "ا-ي", "A-Zà-ÿ"]);
    let word = letters.prop_flat_map(|letters| {
        let (first, last) = (letters.chars().next().unwrap(), letters.chars().last().unwrap());
        vec(proptest::char::range(first, last), 5..9).prop_map(String::from_iter)
    });
    let known =
        one_of(&["good", "looks fine", "not", "but", "Critical", "ok", "no issues", "summary"]).prop_map(String::from);
    let gap = one_of(&[" ", " ", ". ", ", ", "\n", ": ", " **", "\n- "]);
    (vec((prop_oneof![word.clone(), known], gap), 0..8), word)
        .prop_map(|(words, last)| words.into_iter().map(|(word, gap)| word + gap).collect::<String>() + &last)
}

#[test]
fn a_first_reply_in_any_words_with_no_pass_never_ends_in_one() {
    let wrappings: [fn(&str) -> String; 4] = [
        str::to_owned,
        |reply| claude_run(&[reply, "TOOL", ""]),
        |reply| json!({"nonce": NONCE, "summary": reply}).to_string(),
        |reply| format!(r#"{{"nonce":"{NONCE}","summary":{}"#, json!(reply)),
    ];
    let (later, retried) = (one_of(&["", "Looks good.", "Verdict: PASS"]), Often::default());
    for_all(150, (words_in_any_language(), 0..wrappings.len(), later), |(reply, wrapping, second)| {
        let shell = agent(&[&wrappings[wrapping](&reply), second, &answer("PASS")]);
        assert_ne!(ask(&shell, "--retries 2").status, 0, "{reply}");
        retried.note(tries(&shell) == 3);
    });
    retried.held_in_one_of(2);
}

#[test]
fn a_pass_that_any_words_follow_never_ends_in_one_after_a_retry() {
    let cut = format!(r#"{{"nonce":"{NONCE}","verdict":"PASS""#);
    let passes = [answer("PASS"), answer("OK"), format!("```json\n{}\n```\n", answer("PASS")), cut];
    let passes =
        passes.into_iter().chain([PASS, "Verdict: PASS", "## Verdict\n**Approved**", "LGTM"].map(String::from));
    let gap =
        one_of(&[" ", "\n", "\n\n", ". ", ", ", " - ", " (", " # ", "\n> ", "\nThanks. ", "\n```\n", " 👍 ", "<!-- "]);
    let wrappings: [fn(&str, &str) -> String; 4] = [
        |pass, words| format!("{pass}{words}"),
        |pass, words| claude_run(&[&format!("{pass}{words}")]),
        |pass, words| claude_run(&[pass, "TOOL", words]),
        |_, words| answer(&format!("PASS{words}")),
    ];
    let first = (select(Vec::from_iter(passes)), gap, words_in_any_language(), 0..wrappings.len());
    let second = select(vec![answer("PASS"), String::new(), "Looks good.".to_owned(), "Verdict: PASS".to_owned()]);
    let retried = Often::default();
    for_all(300, (first, second), |((pass, gap, words, wrapping), second)| {
        let first = wrappings[wrapping](&pass, &format!("{gap}{words}"));
        let shell = agent(&[&first, &second, &answer("PASS")]);
        assert_ne!(ask(&shell, "--retries 2").status, 0, "{first}");
        retried.note(tries(&shell) > 1);
    });
    retried.held_in_one_of(2);
}

#[test]
fn a_retry_turns_no_second_thought_into_a_reply_that_is_allowed() {
    let first = format!("{}\nWait, it leaks.", answer("PASS"));
    ask(&agent(&[&first, "I have no comments"]), "--allow-insufficient=no-json").is_undecided("no-json").exits(3);
}

#[test]
fn a_third_try_shows_both_earlier_replies() {
    let shell = agent(&["It is sound.", "As I said.", &answer("PASS")]);
    ask(&shell, "--retries 2").is_undecided("conflict").says("\"It is sound.\"");
    assert!(shell.read("message-3").contains("> It is sound.\n> \n> As I said.\n"));
}
