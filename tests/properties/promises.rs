//! The promises, on seeded random input. Those for statements and envelopes stand beside their other tests.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::fuzz_targets::TARGETS;
use crate::support::envelopes::ENVELOPES;
use crate::support::oracles::{self, COMMANDS};
use crate::support::random::{self, Often, cuts, for_all, noise, one_of, talk};
use crate::support::{FAIL, PASS, verdict};

#[test]
fn no_text_talks_past_a_failure() {
    let options = one_of(&["", "--repair", "--from auto", "--from auto --repair --at-end"]);
    for_all(400, (options, talk()), |(options, text)| oracles::cannot_talk_past(options, &text, str::to_owned));
}

#[test]
fn no_text_talks_past_a_blocking_finding() {
    let blocking =
        one_of(&[r#"{"findings":[{"severity":"high"}]}"#, r#"{"priority":1,"title":"m","path":"a"}"#, "\n- [P0] m\n"]);
    for_all(200, (blocking, talk(), noise(3)), |(blocking, before, after)| {
        let text = before + r#"{"findings":[]}"# + &after;
        for input in [format!("{text}{blocking}"), format!("{blocking}{text}")] {
            verdict("load-findings").reads(&input).prints("HOLLOW_SUCCESS");
            verdict("gate --repair --prose").reads(&input).fails();
        }
    });
}

#[test]
fn repair_never_loses_an_answer() {
    let answered = Often::default();
    for_all(400, (one_of(&["gate", "extract-json", "load-findings"]), talk()), |(command, text)| {
        let has_answer = !verdict(command).reads(&text).stderr.contains("WARNING [");
        answered.note(has_answer);
        if has_answer {
            verdict(command).arg("--repair").reads(&text).never_says("WARNING [");
        }
    });
    answered.held_in_one_of(8);
}

#[test]
fn a_suggested_flag_gives_an_answer() {
    let slips = one_of(&[
        "{'verdict':'PASS'}",
        "\nVerdict: PASS\n",
        "\n<a1>PASS</a1>\n",
        "\nStatus: shipped\n\nREADY",
        r#"{"a":{"verdict":"PASS"}}"#,
    ]);
    let suggested = Often::default();
    for_all(300, (noise(3), slips, noise(3)), |(before, slip, after)| {
        let text = before + slip + &after;
        let warning = verdict("gate").reads(&text).stderr;
        suggested.note(warning.contains("; add --"));
        if let Some((_, advice)) = warning.split_once("; add --") {
            let flag = advice.split(" to ").next().unwrap().replace('"', "'");
            verdict(&format!("gate --{flag}")).reads(&text).never_says("WARNING [");
        }
    });
    suggested.held_in_one_of(5);
}

/// A pass with passes inside it, so that a cut leaves whole ones behind.
fn passing_document() -> impl Strategy<Value = Value> {
    (random::value(1), random::value(0), 0..4).prop_map(|(inner, item, shape)| {
        let pass = json!({"verdict": "PASS"});
        let object = json!({"a": inner, "steps": [pass], "verdict": "PASS", "z": pass});
        match shape {
            0 => json!([object, pass]),
            1 => json!([item, [item], {}, pass, object]),
            _ => object,
        }
    })
}

#[test]
fn cut_json_never_passes() {
    let frame = (one_of(&["", "Done.\n```json\n"]), one_of(&["", "\n"]));
    let options = one_of(&["", "--repair", "--pick last", "--pick first --repair"]);
    for_all(
        12,
        (passing_document(), any::<bool>(), frame, options),
        |(document, is_compact, (before, after), options)| {
            let json = if is_compact { document.to_string() } else { format!("{document:#}") };
            verdict(&format!("gate {options}"))
                .reads([before, &json].concat())
                .exits(if json.contains("{}") && options.contains("first") { 3 } else { 0 });
            cuts(&json)
                .for_each(|cut| oracles::never_passes(options, &[before.as_bytes(), cut, after.as_bytes()].concat()));
        },
    );
}

#[test]
fn a_cut_takes_back_an_earlier_pass() {
    let second = r#"{"summary": "looked again", "verdict": "PASS"}"#;
    cuts(second).skip(1).for_each(|cut| oracles::never_passes("--repair", &[PASS.as_bytes(), b"\n", cut].concat()));
}

/// Noise by itself, and in each place from which a command prints or quotes text.
fn any_input() -> impl Strategy<Value = Vec<u8>> {
    let stray_byte = proptest::option::weighted(0.25, any::<(Index, u8)>());
    (noise(12), one_of(&["low", "high", ""]), 0..7, any::<Index>(), stray_byte).prop_map(|(text, severity, shape, envelope, stray)| {
        let finding = json!({"severity": if severity.is_empty() { &text } else { severity }, "message": text, "path": text, "action": text});
        let mut input = match shape {
            0 => json!({"verdict": text, "a": text, "why": text}).to_string(),
            1 => json!({"findings": [finding], "unexamined": [{"aspect": text, "reason": text}]}).to_string(),
            2 => json!({"type": "turn.failed", "error": {"message": text}}).to_string(),
            3 => envelope.get(&ENVELOPES).wrap(&text, FAIL),
            4 => format!("Verdict: FAIL - {text}\na: {text}"),
            _ => text,
        }
        .into_bytes();
        if let Some((at, byte)) = stray {
            input.insert(at.index(input.len() + 1), byte);
        }
        input
    })
}

#[test]
fn every_command_prints_one_inert_line_however_reads_are_split() {
    for_all(150, (any_input(), 1..40_usize), |(input, size)| {
        COMMANDS.iter().for_each(|command| oracles::ignores_how_reads_are_split(command, &input, size));
        let text = verdict("extract-text").reads(&input);
        oracles::is_inert(&text.stdout, &text);
    });
}

#[test]
fn the_fuzz_targets_hold_on_random_bytes() {
    for (_, target) in TARGETS {
        for_all(40, (0..256_usize, vec(any::<u8>(), 0..12)), |(choice, bytes)| target(choice, &bytes));
    }
}

#[test]
fn deep_nesting_overflows_nothing() {
    for opener in ["{\"a\":", "[", "[{\"a\":", "{a:", "{\"findings\":["] {
        let input = opener.repeat(2000) + &"}]".repeat(2000);
        COMMANDS.iter().for_each(|command| oracles::is_one_inert_line(&verdict(command).reads(&input)));
    }
}

#[test]
fn too_many_things_are_refused_and_never_pass() {
    verdict("gate").reads("{\"a\":1}".repeat(99_999) + PASS).passes();
    verdict("gate").reads("{\"a\":1}".repeat(120_000) + PASS).is_undecided("too-large");
    let findings = format!("{{\"findings\":[{}\"low: m\"]}}", "\"low: m\",".repeat(120_000));
    verdict("load-findings --json").reads(findings).falls_back("{}", "too-large");
}
