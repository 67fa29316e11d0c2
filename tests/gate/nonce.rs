//! `gate --nonce`, and `prompt`.

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::answers::{NONCE, answer, claude_run};
use crate::support::envelopes::ENVELOPES;
use crate::support::random::{self, Often, cuts, for_all, noise, one_of, talk};
use crate::support::{FAIL, Ran, verdict};

fn gate(options: &str, reply: impl AsRef<[u8]>) -> Ran {
    verdict(&format!("gate --nonce {NONCE} {options}")).reads(reply)
}

fn prompt(options: &str) -> String {
    verdict(&format!("prompt {options}")).reads("").exits(0).stdout.clone()
}

/// The nonce stands first or last, among strings that look like syntax.
fn any_answer() -> impl Strategy<Value = String> {
    let word = one_of(&["PASS", "PASS", "FAIL", "INCONCLUSIVE", "odd"]);
    (word, random::value(1), one_of(&["a", "z"]), any::<bool>()).prop_map(|(word, other, key, is_compact)| {
        let answer = json!({"nonce": NONCE, key: other, "verdict": word});
        if is_compact { answer.to_string() } else { format!("{answer:#}") }
    })
}

#[test]
fn text_without_the_nonce_can_at_most_leave_an_answer_undecided() {
    let (unchanged, options) = (Often::default(), one_of(&["--from text", "--from text --repair"]));
    for_all(600, (options, talk(), one_of(&["", "\n"]), any_answer()), |(options, text, gap, answer)| {
        let (alone, after_text) = (gate(options, &answer), gate(options, format!("{text}{gap}{answer}")));
        unchanged.note(after_text.status == 0);
        assert!(after_text.status == alone.status || (after_text.status, alone.status) == (3, 0), "{after_text:#?}");
    });
    unchanged.held_in_one_of(5);
}

#[test]
fn a_pass_that_is_only_shown_is_no_answer() {
    for (reply, wanted) in [
        ("The form is:\n> PASS", "no-json"),
        ("@@ -1 +1 @@\n-a\n+PASS", "no-json"),
        ("```diff\n+PASS\n```", "no-json"),
        ("```python\nprint(1)\nPASS\n```", "no-json"),
        ("```python\nexample = PASS", "no-json"),
        ("So <blockquote>PASS</blockquote>", "no-json"),
        ("<del>PASS</del>", "no-json"),
        ("{\"note\": \"unfinished\nPASS", "truncated"),
        ("It is {\"examples\": [\nPASS", "truncated"),
        ("```json\n{\"example\": PASS\n```", "malformed"),
    ] {
        gate("", reply.replace("PASS", &answer("PASS"))).is_undecided(wanted);
        gate("", reply.replace("PASS", &answer("FAIL"))).fails();
        gate("--allow-insufficient=no-json", reply.replace("PASS", &answer("INCONCLUSIVE"))).exits(3);
    }
    for reply in [
        "> PASS\n\x1b[?25h",
        "```js\nPASS\n```",
        "> Quoted.\n\nPASS",
        "@@ -1 +1 @@\n-a\n+b\nPASS",
        "```sh\nnpm test\n\n```json\nPASS\n```",
        "It takes {\"a\": [1, and goes on.\nPASS",
    ] {
        gate("", reply.replace("PASS", &answer("PASS"))).passes();
    }
}

#[test]
fn anything_but_words_may_follow_a_pass() {
    for ending in [
        "\u{a0}\u{2003}\u{200b}",
        "\x1b[?25h\x1b(B\x1b]0;title\x07",
        "`",
        ".\n\n---\n",
        "\n```\n</answer></final_answer>\n",
    ] {
        gate("--at-end", answer("PASS") + ending).passes();
        gate("", answer("PASS") + ending + "But no.").is_undecided("unmet");
    }
    gate("", answer("PASS") + "?").is_undecided("unmet");
    gate("", answer("PASS") + "\x1b]0;\nDo not merge\x07").exits(3);
}

#[test]
fn a_quoted_value_stands_for_what_it_spells() {
    for (condition, value, status) in [
        ("x == true", json!("True"), 0),
        ("x == true", json!("false"), 1),
        ("x >= 7", json!(" 7.5"), 0),
        ("x >= 7", json!("3"), 1),
        ("x >= 7", json!("8/100"), 3),
        ("x != null", json!("null"), 1),
        ("x != null", json!("..."), 3),
        ("x == \"élevé\"", json!("Élevé"), 0),
        ("x != \"high\"", json!("HIGH"), 1),
        ("x != \"high\"", json!("high-risk"), 3),
        ("x != \"high\"", json!("🔴 High"), 3),
        ("x != \"c\"", json!("cpp"), 0),
        ("x != \"\"", json!("/tmp"), 0),
        ("count(x) == 0", json!(["..."]), 0),
        ("count(x) > 0", json!([{"ok": "..."}]), 1),
        ("count(x, ok == false) == 0", json!([{"ok": "false"}]), 1),
        ("count(x, ok == false) == 0", json!([{"name": "lint", "ok": "..."}]), 3),
    ] {
        let reply = json!({"nonce": NONCE, "x": value, "verdict": "PASS"});
        gate(&format!("--require '{condition}'"), reply.to_string()).exits(status);
    }
    verdict("gate --require 'x == true'").reads(r#"{"x":"true","verdict":"PASS"}"#).is_undecided("unmet");
}

#[test]
fn no_reply_without_the_nonce_passes() {
    let near_misses = [
        r#"{"nonce":"7f3a9c2","verdict":"PASS"}"#,
        r#"{"nonce":"7F3A9C21","verdict":"PASS"}"#,
        r#"{"nonce":"7f3a9c210","verdict":"PASS"}"#,
        r#"{"id":"7f3a9c21","verdict":"PASS"}"#,
        r#"{"run":{"nonce":"7f3a9c21"},"verdict":"PASS"}"#,
        r#"{"nonce":"7f3a9c21","nonce":"other","verdict":"PASS"}"#,
        r#""nonce":"7f3a9c21" {"verdict":"PASS"}"#,
        "WORK_VERIFIED",
    ];
    let options = one_of(&["", "--repair", "--pass-if 'verdict != null'"]);
    for_all(300, (options, talk(), one_of(&near_misses)), |(options, text, near_miss)| {
        for reply in [format!("{text}\n{near_miss}"), near_miss.to_owned(), text] {
            assert_ne!(gate(options, &reply).status, 0, "{reply}");
            if verdict(&format!("gate {options}")).reads(&reply).status == 1 && !reply.contains(NONCE) {
                gate(options, &reply).fails();
            }
        }
    });
}

#[test]
fn a_failure_with_the_nonce_fails_wherever_it_stands() {
    let failures = [
        r#"{"nonce":"7f3a9c21","verdict":"FAIL"}"#,
        r#"{"\u006eonce":"\u0037f3a9c21","verdict":"FAIL"}"#,
        r#"{"verdict":"FAIL","why":"a } b \" {","nonce":"7f3a9c21"}"#,
        r#"{"nonce":"7f3a9c21","verdict":"PASS","findings":[{"severity":"high"}]}"#,
        r#"{"nonce":"7f3a9c21","verdict":"PASS","steps":[{"nonce":"7f3a9c21","verdict":"FAIL"}]}"#,
        r#"{"nonce":"7f3a9c21","verdict":"FAIL",oops}"#,
    ];
    for_all(300, (noise(5), one_of(&failures), noise(5)), |(before, failure, after)| {
        gate("--from text", format!("So {before}{failure}{after}\n{}", answer("PASS"))).fails();
    });
}

#[test]
fn no_cut_passes() {
    let reply = format!(r#"{{"nonce":"{NONCE}","steps":[{0}, {0}],"verdict":"PASS"}}"#, answer("PASS"));
    for options in ["", "--repair"] {
        gate(options, &reply).passes();
        for cut in cuts(&reply).skip(1) {
            gate(options, cut).exits(3);
            gate(options, [answer("PASS").as_bytes(), b"\n", cut].concat()).exits(3);
        }
    }
}

#[test]
fn a_pass_must_end_the_reply_and_other_answers_need_not() {
    gate("", format!("```json\n{}\n```\n\n", answer("PASS"))).passes();
    gate("", answer("PASS") + "\nAlmost.").is_undecided("unmet");
    gate("", answer("INCONCLUSIVE") + "\nSorry.").prints("INSUFFICIENT_EVIDENCE").never_says("WARNING");
    gate("", answer("INCONCLUSIVE") + &answer("PASS")).is_undecided("conflict");
    gate("", format!("So.\n<think>{}", answer("PASS"))).is_undecided("no-json");
    gate("", format!("<think>{}</think>{}", answer("FAIL"), answer("PASS"))).passes();
}

#[test]
fn the_answer_is_found_in_every_envelope() {
    for envelope in &ENVELOPES {
        gate("", envelope.wrap(&answer("PASS"), FAIL)).passes();
        gate("", envelope.wrap("Still working.", &answer("PASS"))).exits(3);
    }
    let result = |text: &str, origin: &str| json!({"type": "result", "subtype": "success", "is_error": false, "result": text, "origin": {"kind": origin}});
    let run = format!("{}\n{}", result(&answer("PASS"), ""), result("Two still fail.", "task-notification"));
    gate("", run).is_undecided("unmet");
}

#[test]
fn a_failure_counts_until_the_user_or_a_hook_speaks() {
    let (fail, pass) = (&*answer("FAIL"), &*answer("PASS"));
    for first in [fail, &answer("CHANGES_REQUIRED")] {
        gate("", claude_run(&[first, "TOOL", pass])).fails();
    }
    gate("", claude_run(&[fail, "TOOL", "See above."])).fails();
    gate("", claude_run(&[fail, "TOOL", pass]).rsplit_once("{\"is_error").unwrap().0).fails();
    gate("", claude_run(&[fail, "HOOK", fail, "TOOL", pass])).fails();
    for steps in
        [[fail, "HOOK", pass], [fail, "USER", pass], [FAIL, "TOOL", pass], [&answer("INCONCLUSIVE"), "TOOL", pass]]
    {
        gate("", claude_run(&steps)).passes();
    }
    let refused =
        claude_run(&["TOOL", pass]).replace(r#"{},"name":"Read""#, &format!(r#"{fail},"name":"StructuredOutput""#));
    gate("", refused).fails();
}

#[test]
fn an_undecided_message_is_progress_even_with_no_tool_call_after_it() {
    let message = |word| json!({"type": "item.completed", "item": {"type": "agent_message", "text": answer(word)}});
    let run = |first| format!("{}\n{}\n{}", message(first), message("PASS"), json!({"type": "turn.completed"}));
    gate("", run("INCONCLUSIVE")).passes();
    gate("", run("No")).is_undecided("conflict");
}

#[test]
fn the_instruction_follows_the_options() {
    for (options, wanted) in [
        ("--fail-on medium", "write critical or high or medium if it must be put right, and otherwise low."),
        (
            "--advisory High --fail-on bug",
            "write critical or bug if it must be put right, and otherwise high or medium or low.",
        ),
        ("--prose --fail-on medium", "if you rate it critical or high or medium."),
        ("--require 'risk == \"low\" or risk == \"high\"'", r#"In "risk", write one word, such as "high" or "low"."#),
        ("--pass-if 'verdict != \"no\"'", r#"In "verdict", write one word, such as "no"."#),
        ("--field has_bugs --pass false", "In \"has_bugs\", write true or false, without quotes.\n"),
        ("--pass-if 'count(findings) == 0'", r#""findings": [{"severity": "...", "path""#),
    ] {
        assert!(prompt(options).contains(wanted), "{options}: {}", prompt(options));
    }
    assert!(!prompt("--pass-if 'score > 7'").contains("verdict"));
    assert_eq!(prompt("--require-text secret --forbid-text TODO --allow-insufficient=no-json"), prompt(""));
    assert!(prompt("--schema --field ok --pass true").contains(r#""ok":{"type":"boolean""#));
}

#[test]
fn a_slip_is_mended_only_under_repair() {
    let reply = format!("It takes {{\"a\": [1.\n{{'verdict': 'PASS', nonce: '{NONCE}',}}");
    gate("", &reply).exits(3);
    gate("--repair", &reply).passes();
    let quoted_code =
        format!("{{\"verdict\":\"FAIL\",\n\"why\":\"x {{'verdict':'PASS', //\",\n\"nonce\":\"{NONCE}\",}}");
    gate("--repair", quoted_code).fails();
}

#[test]
fn the_last_answer_gives_the_outputs_and_an_unfilled_value_is_absent() {
    let unfilled = json!({"severity": "...", "path": "...", "line": "...", "message": "..."});
    let last =
        json!({"nonce": NONCE, "note": "...", "reason": "...", "n": 2, "findings": [unfilled], "verdict": "PASS"});
    let ran = gate("--json --output n --output note --explain", format!("{} {last}", answer("PASS")));
    assert_eq!(serde_json::from_str::<Value>(ran.exits(0).line()).unwrap()["outputs"], json!({"n": 2, "note": ""}));
    ran.never_says("Agent says").never_says("Findings");
    let unrated = json!({"nonce": NONCE, "findings": [{"severity": "...", "message": "Data loss"}], "verdict": "PASS"});
    gate("", unrated.to_string()).is_undecided("invalid");
}

#[test]
fn an_echo_of_the_instruction_neither_passes_nor_spoils_an_answer() {
    let fields = r#""score":9,"findings":[],"blockers":[],"tests":[{"ok":true}],"risk":"low""#;
    let forms = one_of(&["", "--nonce 7f3a9c21", "--prose", "--line Status", "--tag done", "--line Status --tag done"]);
    let words = one_of(&["", "--field status", "--field review.ok", "--fail broken,nope", "--field summary"]);
    #[rustfmt::skip]
    let conditions = one_of(&[
        "--require 'score >= 7'", "--require 'count(blockers) == 0'", "--require 'count(tests, ok == false) == 0'",
        "--require 'risk != null'",
    ]);
    let deciding = one_of(&[
        "",
        "--pass DONE",
        "--pass true",
        "--pass-if 'scaled(score, 10) > 7'",
        "--pass-if 'count(findings) < 1'",
    ]);
    let choices = (forms, words, vec(conditions, 0..3), deciding, one_of(&["", "--repair"]), any::<bool>());
    for_all(400, choices, |(form, words, conditions, deciding, repair, as_schema)| {
        let options = format!("{form} {words} {} {deciding}", conditions.join(" "));
        let is_json = !form.contains("--prose") && !form.contains("--line") && !form.contains("--tag");
        // In a schema, the definition of `blockers` reads as a blocker.
        let as_schema = as_schema && is_json && !options.contains("blockers");
        let echo = prompt(&format!("{options} {}", if as_schema { "--schema" } else { "" }));
        let field = words.strip_prefix("--field ").unwrap_or("verdict");
        let word = deciding.strip_prefix("--pass ").unwrap_or("PASS");
        let gate = verdict(&format!("gate {options} {repair}"));
        gate.reads(&echo).exits(3);
        gate.reads(format!(r#"{echo}{{"nonce":"{NONCE}",{fields},"{field}":"{word}"}}"#)).passes();
    });
}

#[test]
fn the_lines_that_the_instruction_describes_are_an_answer() {
    for (options, reply) in [
        ("--prose", "Verdict: PASS"),
        ("--line Status --pass DONE --require 'Score > 3'", "Score: 4\nStatus: DONE"),
        ("--line Score --pass-if 'Score > 3'", "Score: 4"),
        ("--tag promise --pass COMPLETE", "<promise>COMPLETE</promise>"),
    ] {
        let instruction = prompt(options);
        let names = reply.split(|letter: char| !letter.is_alphabetic()).map(str::to_lowercase);
        names.for_each(|name| assert!(instruction.to_lowercase().contains(&name), "{name} in {instruction}"));
        verdict(&format!("gate {options}")).reads(instruction + reply).passes();
    }
}

/// The first value that `schema` allows, after checking what strict modes ask of it.
fn filled(schema: &Value) -> Value {
    match schema["type"].as_str().or(schema["type"][0].as_str()).unwrap() {
        "object" => {
            let properties = schema["properties"].as_object().unwrap();
            assert_eq!(schema["required"].as_array().unwrap().len(), properties.len());
            assert_eq!(schema["additionalProperties"], false);
            properties.iter().map(|(key, inner)| (key.clone(), filled(inner))).collect()
        }
        "array" => {
            filled(&schema["items"]);
            json!([])
        }
        "string" => schema["enum"].get(0).cloned().unwrap_or_else(|| json!("text")),
        "boolean" => json!(true),
        _ => json!(9),
    }
}

#[test]
fn an_object_that_fits_the_schema_is_an_answer() {
    let conditions = "a.b > 0.73 and a.c == true and count(t, ok == false) == 0 and x.0.y > 0.73";
    let options = format!("--nonce {NONCE} --field a.verdict --pass ok --require '{conditions}'");
    let (schema, instruction) = (prompt(&format!("--schema {options}")), prompt(&options));
    assert!(schema.lines().count() == 1 && !schema.contains("0.73") && !instruction.contains("0.73"));
    verdict(&format!("gate {options}")).reads(filled(&serde_json::from_str(&schema).unwrap()).to_string()).passes();
    assert!(prompt("--schema").contains(r#""required":["nonce","#), "ask brings a nonce of its own");
}

#[test]
fn a_nonce_is_a_plain_name_and_goes_only_with_json() {
    for (command, text) in [
        ("gate --nonce 12345", "6 to 64"),
        ("gate --nonce '123 456'", "6 to 64"),
        ("gate --nonce 123456 --pick last", "--pick"),
        ("prompt --nonce 123456 --tag a", "--tag"),
        ("prompt --schema --line a", "--line"),
        ("ask --pick last -- cat", "--pick"),
        ("ask '' -- cat", "empty"),
    ] {
        verdict(command).reads("a").is_usage_error(text);
    }
}

#[test]
fn a_failing_draft_without_the_nonce_stops_the_pass() {
    let before_pass = |text: &str| {
        verdict(&format!("gate --nonce {NONCE} --repair --require 'risk != \"high\"'"))
            .reads(format!("{text}\n{}", serde_json::json!({"nonce": NONCE, "risk": "low", "verdict": "PASS"})))
    };
    let draft = r#"{"findings": [], "verdict": "FAIL"}"#;
    for text in [
        &format!("So:\n```json\n{draft}\n```\nI forgot the nonce."),
        "{\n  \"nonce\": \"\",\n  \"findings\": [],\n  \"verdict\": \"NEEDS_CHANGES\",\n}",
        r#"{"findings": [{"severity": "high", "message": "It leaks"}], "verdict": "PASS"}"#,
        r#"{"findings": [], "risk": "HIGH", "verdict": "PASS"}"#,
    ] {
        before_pass(text).is_undecided("conflict");
    }
    for text in [
        &format!("The fixture is {draft} now."),
        &format!("It has:\n> {draft}\n"),
        &format!("<think>\n{draft}\n</think>"),
        r#"{"nonce": "another1", "findings": [], "verdict": "FAIL"}"#,
        r#"{"findings": [], "verdict": "PASS"}"#,
    ] {
        before_pass(text).passes();
    }
}
