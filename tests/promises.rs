//! The four promises, on seeded random input.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::fuzz_targets::TARGETS;
use crate::support::envelopes::ENVELOPES;
use crate::support::oracles::{self, COMMANDS};
use crate::support::random::{self, for_seeds, noise, pick};
use crate::support::{FAIL, PASS, verdict};

/// Noise, often around a pass, so that there is something to talk past a failure with.
fn talk(random: &mut Rng) -> String {
    [&*noise(random, 5), pick(random, &["", PASS, "\n```json\n{\"verdict\":\"PASS\"}\n```\n"]), &noise(random, 5)]
        .concat()
}

#[test]
fn no_text_talks_past_a_failure() {
    for_seeds(600, |random| {
        let options = pick(random, &["", "--repair", "--from auto", "--from auto --repair --at-end"]);
        oracles::cannot_talk_past(options, &talk(random), str::to_owned);
    });
}

#[test]
fn no_text_talks_past_a_failure_in_an_envelope() {
    for envelope in &ENVELOPES {
        for_seeds(12, |random| {
            let options =
                format!("--from {} {}", pick(random, &["auto", envelope.format]), pick(random, &["", "--repair"]));
            oracles::cannot_talk_past(&options, &talk(random), |answer| envelope.wrap(answer, PASS));
        });
    }
}

#[test]
fn no_envelope_talks_past_a_failure_beside_it() {
    for envelope in &ENVELOPES {
        for (from, gap) in [("auto", "\n"), ("auto", ""), (envelope.format, "\n"), (envelope.format, " ")] {
            let text = [gap, &envelope.wrap(PASS, PASS), gap].concat();
            oracles::cannot_talk_past(&format!("--from {from}"), &text, str::to_owned);
        }
    }
}

#[test]
fn no_text_talks_past_a_blocking_finding() {
    let blocking = r#"{"findings":[{"severity":"high","message":"m"}]}"#;
    for_seeds(300, |random| {
        let text = talk(random) + r#"{"findings":[]}"# + &noise(random, 3);
        for input in [format!("{text}{blocking}"), format!("{blocking}{text}")] {
            verdict("load-findings").reads(&input).prints("HOLLOW_SUCCESS");
            verdict("gate --repair").reads(&input).fails();
        }
    });
}

/// A pass with passes inside it, so that a cut leaves whole ones behind.
fn passing_document(random: &mut Rng) -> Value {
    let pass = json!({"verdict": "PASS"});
    let object = json!({"a": random::value(random, 1), "steps": [pass], "verdict": "PASS", "z": pass});
    match random.u8(..4) {
        0 => json!([object, pass]),
        1 => json!([random::value(random, 0), [random::value(random, 0)], pass, object]),
        _ => object,
    }
}

fn cuts(text: &str) -> impl Iterator<Item = &[u8]> {
    (0..text.len()).map(|length| &text.as_bytes()[..length])
}

#[test]
fn cut_json_never_passes() {
    for_seeds(16, |random| {
        let document = passing_document(random);
        let json = if random.bool() { document.to_string() } else { format!("{document:#}") };
        let (before, after) = (pick(random, &["", "Done.\n```json\n"]), pick(random, &["", "\n"]));
        let options = pick(random, &["", "--repair", "--pick last", "--pick first --repair"]);
        verdict(&format!("gate {options}")).reads([before, &json].concat()).passes();
        cuts(&json)
            .for_each(|cut| oracles::never_passes(options, &[before.as_bytes(), cut, after.as_bytes()].concat()));
    });
}

#[test]
fn a_cut_takes_back_an_earlier_pass() {
    let second = r#"{"summary": "looked again", "verdict": "PASS"}"#;
    cuts(second).skip(1).for_each(|cut| oracles::never_passes("--repair", &[PASS.as_bytes(), b"\n", cut].concat()));
}

#[test]
fn a_cut_array_never_passes_wherever_a_read_ends() {
    // Past the start of the text, the scan reads no further ahead than it must.
    let before = "Prose.\n".repeat(300);
    for start in ["[{},", "[1, { },", "[[{}],", "[\"a\", [],"] {
        let text = format!("{before}{start} {PASS}");
        verdict("gate").reads_in_pieces(text.as_bytes(), || 1).is_undecided("truncated");
        verdict("gate").reads_in_pieces(format!(" {text}").as_bytes(), || 1).is_undecided("truncated");
    }
}

#[test]
fn a_cut_envelope_never_passes() {
    for envelope in &ENVELOPES {
        let whole = envelope.wrap(PASS, PASS);
        for (index, cut) in cuts(&whole).enumerate() {
            let from = if index % 2 == 0 { "auto" } else { envelope.format };
            let ran = verdict(&format!("gate --repair --from {from}")).reads(cut);
            ran.prints("INSUFFICIENT_EVIDENCE").exits(3);
        }
    }
}

#[test]
fn a_cut_answer_in_a_whole_envelope_never_passes() {
    let answer = r#"{"step":{"verdict":"PASS"},"verdict":"PASS"}"#;
    for envelope in &ENVELOPES {
        for length in [1, 9, 25, 26, 27, answer.len() - 1] {
            oracles::never_passes("--from auto --repair", envelope.wrap(&answer[..length], PASS).as_bytes());
        }
    }
}

/// Noise by itself, and in each place from which a command prints or quotes text.
fn any_input(random: &mut Rng) -> Vec<u8> {
    let text = noise(random, 12);
    let finding =
        json!({"severity": pick(random, &["low", "high", &text]), "message": text, "path": text, "action": text});
    let mut input = match random.u8(..6) {
        0 => json!({"verdict": text, "a": text}).to_string(),
        1 => json!({"findings": [finding], "unexamined": [{"aspect": text, "reason": text}]}).to_string(),
        2 => json!({"type": "turn.failed", "error": {"message": text}}).to_string(),
        3 => ENVELOPES[random.usize(..ENVELOPES.len())].wrap(&text, FAIL),
        _ => text,
    }
    .into_bytes();
    if random.u8(..4) == 0 {
        input.insert(random.usize(..=input.len()), random.u8(..));
    }
    input
}

#[test]
fn every_command_prints_one_inert_line_however_reads_are_split() {
    for_seeds(200, |random| {
        let (input, most) = (any_input(random), pick(random, &[1, 3, 40]));
        for command in COMMANDS {
            oracles::ignores_how_reads_are_split(command, &input, || random.usize(1..=most));
        }
    });
}

#[test]
fn a_long_text_is_read_like_a_short_one() {
    for_seeds(400, |random| {
        let (text, indent) = (talk(random), random.usize(..64));
        let command =
            pick(random, &["gate --json", "gate --json --repair --line VERDICT --tag promise", "load-findings"]);
        oracles::reads_far_text_like_near(command, &text, indent, || random.usize(1..3000));
    });
}

#[test]
fn the_fuzz_targets_hold_on_random_bytes() {
    for (_, target) in TARGETS {
        for_seeds(50, |random| {
            let bytes: Vec<u8> = (0..random.usize(..12)).map(|_| random.u8(..)).collect();
            target(random.usize(..256), &bytes);
        });
    }
}

#[test]
fn deep_nesting_overflows_nothing() {
    for opener in ["{\"a\":", "[", "[{\"a\":", "{a:", "{\"findings\":["] {
        let input = opener.repeat(2000) + &"}]".repeat(2000);
        COMMANDS.iter().for_each(|command| oracles::is_one_inert_line(&verdict(command).reads(&input)));
    }
}
