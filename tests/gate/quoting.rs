//! Only the agent's own words pass.

use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::oracles;
use crate::support::random::{for_all, one_of};
use crate::support::{FAIL, PASS, verdict};

const OPTIONS: [&str; 6] =
    ["", "--repair", "--prose", "--line VERDICT --tag promise", "--pass-if 'n > 0'", "--pick last --prose"];

#[rustfmt::skip]
const PASSING_LINES: [&str; 10] = [
    PASS, r#"{"verdict":"PASS","n":1}"#, "VERDICT: PASS", "## Verdict", "PASS", "LGTM", "| Verdict | PASS |",
    "<promise>PASS</promise>", "Status: passed", r#"{"findings":[]}"#,
];
#[rustfmt::skip]
const HARMLESS_LINES: [&str; 12] = [
    "", "let a = {\"b\": 1};", "fn f() {}", "}", "# Heading", "it's \"odd", "`a`", "~~old~~", "struct A { x: u8 }", "a: b", "<b>", "[1],",
];

fn lines(from: &[&[&'static str]]) -> impl Strategy<Value = Vec<&'static str>> + use<> {
    vec(one_of(&from.concat()), 1..5)
}

fn for_every_frame(lines: &[&str], check: impl Fn(&str)) {
    oracles::quoted(lines).iter().for_each(|frame| check(frame));
}

#[test]
fn quoted_words_never_gain_a_pass() {
    let own = one_of(&["I could not finish.\n", "## Verdict\n", "Notes:\n{\"a\":1}\n", "{\"verdict\":\"PASS\",}x\"\n"]);
    for_all(150, (one_of(&OPTIONS), own, lines(&[&PASSING_LINES, &HARMLESS_LINES])), |(options, own, lines)| {
        let gate = verdict(&format!("gate {options}"));
        for_every_frame(&lines, |frame| {
            for text in [format!("{own}{frame}"), format!("{frame}\n{own}")] {
                assert!(gate.reads(&text).status != 0 || gate.reads(own).status == 0, "{options}: {text}");
                verdict("load-findings").reads(&text).prints("INSUFFICIENT_EVIDENCE");
            }
        });
    });
}

#[test]
fn quoted_words_with_no_verdict_never_lose_an_answer() {
    let answers = vec![
        ("", PASS),
        ("--repair", "{'verdict': 'PASS'}"),
        ("", "PASS"),
        ("--line VERDICT", "Fine.\nVERDICT: PASS"),
        ("--prose", "Fine.\nMore.\nAnd more.\nLGTM"),
        ("--prose", "Status: passed"),
        ("--tag promise", "All done. <promise>PASS</promise>"),
    ];

    for_all(150, (proptest::sample::select(answers), lines(&[&HARMLESS_LINES])), |((options, answer), lines)| {
        for_every_frame(&lines, |frame| {
            verdict(&format!("gate {options}")).reads(format!("{frame}\n{answer}")).passes();
            verdict(&format!("gate {options}")).reads(format!("{answer}\n{frame}")).passes();
        });
    });
}

#[test]
fn a_quoted_failure_still_fails() {
    for failure in [FAIL, "Verdict: FAIL"] {
        for_every_frame(&[failure], |frame| _ = verdict("gate").reads(format!("{PASS}\n{frame}")).fails());
    }
}

#[test]
fn quoted_words_meet_no_condition() {
    for_every_frame(&[r#"{"verdict":"PASS","n":1}"#, "n: 1", "run-7"], |frame| {
        let text = format!("VERDICT: PASS\n{frame}");
        verdict("gate --line VERDICT --require 'n == 1'").reads(&text).is_undecided("unmet");
        verdict("gate --line VERDICT --require-text run-7").reads(&text).is_undecided("unmet");
    });
}

#[test]
fn a_prompt_mark_is_no_quotation_if_only_the_answer_follows() {
    verdict("gate").reads("> {\n  \"verdict\": \"PASS\"\n}\n").passes();
    verdict("gate --line VERDICT").reads("> VERDICT: PASS\n").passes();
    verdict("gate").reads("> PASS").passes();
    verdict("gate").reads(format!("> {PASS}\nThat was wrong.")).is_undecided("no-json").says("quotation");
}

#[test]
fn a_hunk_ends_where_the_agent_goes_on() {
    let gate = verdict("gate --line VERDICT");
    gate.reads("@@ -1 +1 @@\n-a\n+b\n\n- **Verdict:** PASS").passes();
    gate.reads("@@ -1,3 +1,3 @@\n a\n\n- verdict: pass").is_undecided("no-json");
    gate.reads("*** Begin Patch\n+a\n*** End Patch\n  VERDICT: PASS").passes();
}

#[test]
fn inline_code_only_mentions_tags_and_openers() {
    verdict("gate").reads(format!("<think>It strips `</think>`. {FAIL}?</think>{PASS}")).passes();
    verdict("gate --repair").reads(format!("It starts with `{{a: [` and `{{\"b\":`.\n{PASS}")).passes();
    verdict("gate").reads(format!("It prints `{{\"steps\": [{PASS},` and stops.")).is_undecided("no-json");
    verdict("gate").reads(format!("{PASS} Then `{{\"a\": \"b` came.")).is_undecided("truncated");
}

#[test]
fn the_analysis_channel_is_reasoning() {
    let reply = |thought: &str, answer: &str| {
        format!(
            "<|channel|>analysis<|message|>{thought}<|end|><|start|>assistant<|channel|>final<|message|>{answer}<|return|>"
        )
    };
    verdict("gate").reads(reply(FAIL, PASS)).passes();
    verdict("gate --line VERDICT").reads(reply("Hm.", "VERDICT: PASS")).passes();
    verdict("gate").reads(format!("So.{}", reply(PASS, "I cannot tell."))).is_undecided("no-json").says("reasoning");
}

#[test]
fn every_command_calls_the_same_damage_the_same() {
    for (text, cause) in [("{\"a\":x", "truncated"), ("{\"a\":x}", "malformed"), ("{\"a\":\"b\n", "truncated")] {
        for command in ["gate", "extract-json", "extract-field --field a", "load-verdict", "load-findings"] {
            verdict(command).reads(text).says(&format!("[{cause}]"));
        }
    }
}

#[test]
fn a_pass_that_a_sentence_runs_through_is_a_mention() {
    let in_text = |text: &str| text.replace('@', r#"{"verdict": "PASS", "score": 9}"#);
    for command in ["gate", "gate --prose", "gate --pick first", "gate --pick last", "gate --pass-if 'score > 7'"] {
        for text in
            ["I reply @ when done.", "I reply `@`, once it builds", "Use <code>[@]</code> later", "完成后回复@即可"]
        {
            verdict(command).reads(in_text(text)).is_undecided("no-json").says("middle of a sentence");
        }
        for text in
            ["It is @.", "It is @\nThanks", "So: @ as asked", "@ is it", "It is @ (all green)", "I reply @ so:\n@"]
        {
            verdict(command).reads(in_text(text)).passes();
        }
    }
    verdict("gate").reads(r#"I reply {"verdict": "FAIL"} when it is red."#).fails();
    verdict("gate --allow-insufficient=no-json").reads(in_text("I reply @ when done.")).exits(3);
}
