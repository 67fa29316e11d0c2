//! Statements: `--line`, `--tag`, `--prose`, and the votes that stop a pass.

use proptest::sample::select;

use crate::support::oracles::{self, FAILING_STATEMENTS};
use crate::support::random::{for_all, one_of, talk};
use crate::support::{PASS, Ran, all_exit, verdict};

fn prose(text: &str) -> Ran {
    verdict("gate --prose").reads(text)
}

#[test]
fn no_lines_soften_a_failing_statement() {
    let options = one_of(&["", "--prose", "--line VERDICT --tag promise --repair"]);
    for_all(400, (options, one_of(&FAILING_STATEMENTS), talk()), |(options, failure, text)| {
        oracles::cannot_soften(options, failure, &text)
    });
}

#[test]
fn decoration_never_changes_a_result() {
    let pair = |pairs: &[(&'static str, &'static str)]| select(pairs.to_vec());
    let marks = [
        ("", ""),
        ("**", "**"),
        ("_", "_"),
        ("`", "`"),
        ("“", "”"),
        ("<b>", "</b>"),
        ("\u{200b}", "\u{a0}"),
        ("🎯 ", " ✨"),
    ];
    let value_marks =
        [&marks[..], &[("[", "]"), ("(", ")"), (":tada: ", ""), ("\"", "\""), ("", "."), ("", " # a note")]].concat();
    let margin = one_of(&["", "## ", "- ", "* ", "3. ", "### 4.1 ", "<!-- "]);
    let key = one_of(&["Verdict", "VERDICT", "final verdict", "Overall Verdict"]);
    let values = select(vec![
        ("PASS", 0),
        ("approved", 0),
        ("Fail", 1),
        ("changes-requested", 1),
        ("UNCLEAR", 3),
        ("CONVERGE", 3),
    ]);
    let separator = one_of(&[": ", " - ", "：", " — ", "\n", ":\n\n"]);
    let strategy =
        (margin, pair(&marks), key, separator, pair(&value_marks), values, one_of(&["--prose", "--line VERDICT"]));
    for_all(1000, strategy, |(margin, (k1, k2), key, separator, (v1, v2), (value, status), options)| {
        let text = format!("I read it.\n\n{margin}{k1}{key}{k2}{separator}{v1}{value}{v2}\n\nBye.");
        verdict(&format!("gate {options}")).reads(&text).exits(status);
        let beside = verdict("gate").reads(format!("{PASS}\n{text}"));
        beside.exits(status);
    });
}

#[test]
fn a_failure_stops_a_mentioned_pass_however_it_is_spelled() {
    for failure in [
        "My verdict is FAIL.",
        "After the tests my verdict is **REJECT**.",
        "Verdict → FAIL",
        "Code review verdict - FAIL",
        "**Verdict** FAIL",
        "Verdict\n=======\nFAIL",
        "Verdict:\n```\nFAIL\n```",
        "## Review verdict\nRejected because two tests are red.",
        "Verdict (second round): FAIL",
        "| Verdict | FAIL | two tests |",
        "<td>Verdict</td><td>FAIL</td>",
        "<verdict>FAIL</verdict>",
        "final_verdict: needs work",
        "## Verdict\n- [ ] PASS\n- [x] FAIL",
        "Verdict: ~~FAIL~~ PASS",
        "verdict:\n  by: me\n  status: failed",
        "Verdict: NEEDS_CHANGES",
        "Verdict: do not merge",
        "Verdict: Not good",
        "Verdict: No",
        "Verdict: :x:",
        "Verdict: FAIL_SAFE",
    ] {
        oracles::never_passes("", format!("The last run said {PASS}.\n\n{failure}\n").as_bytes());
    }
}

#[test]
fn a_sentence_or_code_stops_no_pass() {
    let beside = |text| format!("{text}\n\n{PASS}");
    let texts = [
        "## Verdict\nEmpty input is handled.",
        "## Verdict\nNeeds nothing more.",
        "## Verdict\nAPI changes look fine.",
        "If the verdict is FAIL, it exits 1.",
        "verdict = FAIL",
        "Verdict: PASS or FAIL",
        "Verdict: [APPROVE / REQUEST CHANGES]",
        "| Verdict | NOTES |\n|---|---|",
        "> Verdict: CONVERGE",
        "Decision: REJECT",
    ];
    all_exit(0, "gate", &texts.map(beside).each_ref().map(String::as_str));
}

#[test]
fn a_pass_word_passes_unless_a_condition_follows() {
    let lines = |values: &[&str]| values.iter().map(|value| format!("Verdict: {value}")).collect::<Vec<_>>();
    let check = |status, values: &[&str]| {
        all_exit(status, "gate --line VERDICT", &lines(values).iter().map(String::as_str).collect::<Vec<_>>())
    };
    check(
        0,
        &[
            "PASS (two nits)",
            "PASS_WITH_NOTES",
            "Approve, with minor nits",
            "PASS. It is sound. Nothing blocks it if you ask me.",
            "LGTM!",
        ],
    );
    check(
        3,
        &[
            "PASS?",
            "PASS: false",
            "PASS: 12",
            "PASS,",
            "❌ PASS",
            "PASS (unit tests only)",
            "PASS - 2 FAILED",
            "PASS (not verified)",
        ],
    );
    check(
        3,
        &[
            "PASS with conditions",
            "Approved for staging",
            "APPROVE —\nprovided that it builds",
            "PASS. Fine. But fix it.",
        ],
    );
    verdict("gate --line VERDICT")
        .reads("Verdict: PASS, once CI is green")
        .is_undecided("no-json")
        .says("once CI is green");
}

#[test]
fn prose_reads_the_keys_and_places_that_speak_of_the_whole_work() {
    all_exit(
        0,
        "gate --prose",
        &[
            "# Review\n\nStatus: passed\n\n## Lint\nResult: fixed",
            "# Review\n## Lint\nFine.\n## Conclusion\n\nReady to merge.",
            "## Lint\nFine.\n\nOverall status: PASS",
            "decision:\n  status: accept",
            "LGTM\n\nTwo nits.\nOne.\nTwo.",
            "## A\n**Ready to merge?** Yes",
            "Verdict: APPROVE\n\n### Issues Found\nNone.",
            "Verdict: Approved for merge",
            "Verdict: PASS\n\nRecommendation: Add a test before the next release.",
        ],
    );
    all_exit(
        1,
        "gate --prose",
        &[
            "status: gaps_found",
            "# Parser review — changes requested\n\nStatus: passed",
            "## A\n**Ready to merge?** No",
            "Verdict: ❌",
            "Verdict: PASS\nRecommendation: cannot approve",
            "Verdict: PASS\n1. **[P1]** It deletes files",
        ],
    );
    all_exit(
        3,
        "gate --prose",
        &[
            "## Lint\nResult: PASS",
            "# Lint\nResult: PASS\n# Tests\nNone ran.",
            "**Review**\n\n**Lint**\nResult: PASS",
            "## A\n### Result\nPASS\n## B\n### Result\nI could not run it.",
            "Checks:\n- PASS: lint\n- PASS: unit",
            "result:\n  passed: 10",
            "Overall: Clean, but for two bugs",
            "Overall: Clean, well-named code",
            "Verdict: PASS\n## Tests\nResult: FAILED",
            "Verdict: PASS\nTest status: BLOCKED",
            "One.\nTwo.\nThree.\nREJECTED\nLGTM",
            "Status: passed\n## Verdict\nThis cannot merge as it is.",
            "## Assessment\nApproved\n**Code quality:** Needs fixes",
            "Ready to merge? With fixes",
        ],
    );
}

#[test]
fn the_warning_says_what_it_saw_and_speaks_of_no_json() {
    prose("# Review\n\nIt is long.").is_undecided("no-json").says("states no verdict").never_says("JSON");
    prose("## Verdict\nSolid work.\n{\"a\":1}").is_undecided("no-json").says("Solid work").never_says("JSON");
    prose("Verdict: converge").is_undecided("unknown-word").says("--pass and --fail");
    verdict("gate").reads("# Review\n## Notes\nFine.\n\nSHIP IT").says("add --prose");
}

#[test]
fn a_tag_may_be_dressed_but_not_only_mentioned() {
    verdict("gate --tag promise").reads("WORK_VERIFIED").passes();
    verdict("gate --tag promise").reads("PASS").is_undecided("no-json");
    let command = "gate --tag promise --pass COMPLETE";
    all_exit(
        0,
        command,
        &[
            "**<promise>COMPLETE</promise>**",
            "<promise id=\"a>b\"> ✅ **complete** </promise>",
            "<r><s>Ok.</s><promise>COMPLETE</promise></r>",
        ],
    );
    all_exit(
        3,
        command,
        &[
            "Done. <promise>COMPLETE</promise> Not.",
            "I print: <promise>COMPLETE</promise>",
            "<promise>COMPLETE if it builds</promise>",
        ],
    );
}

#[test]
fn forbidden_and_required_text_is_found_inside_escaped_strings() {
    let reply = r#"{"verdict":"PASS","note":"r\u00e9sum\u00e9 \"a\""}"#;
    verdict("gate --require-text résumé").reads(reply).passes();
    verdict("gate --forbid-text").arg("é \"a\"").reads(reply).fails();
}

#[test]
fn a_cross_mark_before_a_placeholder_stops_a_pass() {
    for rest in ["<think>", "<reason>", "...", "…"] {
        verdict("gate").reads(format!("Verdict: ❌ {rest}\n{PASS}")).is_undecided("conflict");
    }
    verdict("gate").reads(format!("Verdict: ❌ FAIL | ✅ PASS\n{PASS}")).passes();
}
