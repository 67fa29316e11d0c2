//! `--pass-if`, statements as fields, `choose`, `--quorum` and `extract-json --array`.

use proptest::collection::vec;
use serde_json::json;

use crate::support::random::{cuts, for_all, one_of, talk};
use crate::support::{FAIL, PASS, Shell, verdict};

#[test]
fn no_text_talks_past_a_low_score() {
    let low = one_of(&["{\"score\":3}", "{\"score\":9,\"verdict\":\"FAIL\"}", "\nScore: 3/10\n"]);
    for_all(200, (low, talk()), |(low, text)| {
        let text = format!("{text}{{\"score\":9}}\nScore: 9\n");
        for input in [format!("{text}{low}"), format!("{low}{text}")] {
            let ran = verdict("gate --line Score --pass-if 'score >= 7'").reads(input);
            assert!(matches!(ran.status, 1 | 3), "{ran:#?}");
        }
    });
}

#[test]
fn no_text_talks_past_another_option() {
    for_all(200, (one_of(&["{\"verdict\":\"stuck\"}", "\nVerdict: stuck\n"]), talk()), |(other, text)| {
        for input in [format!("{text}{other}"), format!("{other}{text}")] {
            assert_ne!(verdict("choose --one-of PASS,stuck --line verdict").reads(&input).line(), "PASS", "{input}");
        }
    });
}

#[test]
fn a_cut_gives_no_score_no_option_and_no_array() {
    for cut in cuts(r#"[{"score":9,"verdict":"a"},{"score":10,"verdict":"a","steps":[{"n":1}]}]"#) {
        verdict("gate --repair --pass-if 'score >= 7'").reads(cut).exits(3);
        verdict("choose --repair --one-of a,b").reads(cut).prints("");
        verdict("extract-json --repair --array").reads(cut).prints("null");
    }
}

#[test]
fn whatever_holds_a_field_of_the_expression_votes() {
    let gate = |text: &str| verdict("gate --pass-if 'score >= 7'").reads(text);
    gate(r#"{"score":"<1 to 10>"} {"n":1} {"score":7,"verdict":"good"}"#).passes();
    gate(r#"{"score":9} {"score":3,}"#).fails();
    gate(r#"{"score":9,"issues":[{"severity":"high"}]}"#).fails();
    gate(r#"{"score":9} {"score":"high"}"#).is_undecided("unmet");
    gate(r#"{"score":9,"verdict":"UNCLEAR"}"#).is_undecided("conflict");
    gate(PASS).is_undecided("no-field").says("\"score\"");
    gate("So:\n> {\"score\":9}").is_undecided("no-json");
    verdict("gate --pick last --pass-if 'score >= 7'").reads(r#"{"score":3} {"score":9}"#).passes();
    verdict("gate --pick first --pass-if 'score >= 7'").reads(r#"{"score":9,"verdict":"FAIL"}"#).fails();
}

#[test]
fn statements_are_fields_of_the_literals_type() {
    let gate = |text: &str| {
        verdict("gate --prose --pass-if").arg("Score >= 7 and Suite != 'RED' and Done == true").reads(text)
    };
    gate("## Score\n**[[8]]**\n\nSuite: green\n| Done | True |").passes();
    gate("Score: 8\nScore: 6\nSuite: green\nDone: true").fails();
    gate("Score: 8\nSuite: RED (two tests)\nDone: true").is_undecided("unmet");
    gate("Score: 1-10\nSuite: green\nDone: true").is_undecided("unmet");
    gate("Score: 8\nDone: true").is_undecided("unmet").says("Suite");
    verdict("gate --pass-if 'Score >= 7'").reads("Fine.\nScore: 8").is_undecided("no-json");
}

#[test]
fn count_and_number_are_unknown_where_they_cannot_be_sure() {
    let test = |expression: &str| {
        verdict("test-condition").arg(expression).reads(r#"{"a":[{"b":[1,2]},{"b":[]},{}],"c":null,"number":"8/10"}"#)
    };
    test("count(a) == 3 and count(a.0.b) == 2 and number(number) == 8 and number == '8/10'").answers("true");
    test("count(a, count(b) > 0) == 1").falls_back("false", "no-field");
    test("count(c) == 0").falls_back("false", "invalid");
    test("number(a) > 0").falls_back("false", "invalid");
    test("count(a) == 'x'").is_usage_error("compared with a number");
    test("number(a, b) > 1").is_usage_error("expected `)`");
}

#[test]
fn choose_prints_the_callers_spelling_of_the_option_that_all_votes_give() {
    let choose = |text: &str| {
        verdict("choose --field action --prose --tag next --one-of approve,Try-Again,reject --default none").reads(text)
    };
    choose(r#"{"action":"try_again"} {"action":"TRY AGAIN"}"#).answers("Try-Again");
    choose("## Action\nReject, as tests must pass").answers("reject");
    choose("<next>approve</next>").answers("approve");
    choose("Form: {\"action\":\"approve or reject\"}\nDecision: reject").answers("reject");
    choose("{\"action\":\"approve\"} {\"action\":\"reject\"}").falls_back("none", "conflict");
    choose("Action: approve\n> Action: try again").falls_back("none", "conflict");
    choose("Action: approve once it builds").falls_back("none", "no-json");
    choose("{\"action\":\"wait\"}").falls_back("none", "invalid").exits(0);
    verdict("choose --one-of a --strict").reads("").prints("").exits(3);
    verdict("choose --one-of a-b,A_B").reads("").is_usage_error("alike");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_quorum_counts_the_files_in_any_order() {
    let shell = Shell::new().file("P", PASS).file("F", FAIL).file("U", "");
    for_all(30, (vec(one_of(&["P", "F", "U"]), 1..5), 1..5_usize), |(kinds, quorum)| {
        let copies: String = kinds.iter().enumerate().map(|(index, kind)| format!("cp {kind} {index}; ")).collect();
        let names: String = (0..kinds.len()).map(|index| format!(" {index}")).collect();
        let count = |wanted: &[&str]| kinds.iter().filter(|kind| wanted.contains(kind)).count();
        let status = match quorum {
            _ if quorum > kinds.len() => 2,
            _ if count(&["P"]) >= quorum => 0,
            _ if count(&["P", "U"]) >= quorum => 3,
            _ => 1,
        };
        shell.run(&format!("{copies} verdict gate --quorum {quorum}{names}")).exits(status);
    });
    shell.run("ln -s P link; verdict gate --quorum 2 ./P link").is_usage_error("twice");
}

#[test]
fn an_array_is_printed_only_if_it_is_whole_and_the_agents_own() {
    let array = |text: &str| verdict("extract-json --array").reads(text);
    array("[1] [{\"a\":1}]\n```json\n[{\"a\":2}, {}]\n```").answers("[{\"a\":2},{}]");
    array("None:\n```json\n[]\n```").answers("[]");
    array("It returns [] now.").falls_back("null", "no-json");
    array("[]\n[{\"a\": oops}]").falls_back("null", "malformed");
    array("See:\n> [{\"a\":1}]").falls_back("null", "no-json");
    verdict("extract-json --array --repair").reads("[{'a':1},]").answers("[{\"a\":1}]");
    verdict("extract-json --strict").reads("[{\"a\":1},{\"a\":2}]").prints("{\"a\":1}").says("--array").exits(0);
}

#[test]
fn a_combination_that_makes_no_sense_says_why() {
    for (arguments, why) in [
        ("gate --pass-if a==1 --pass yes", "no verdict word"),
        ("gate --hook once --json", "standard output"),
        ("gate --hook once a b", "one input"),
        ("gate --output a", "somewhere to go"),
        ("gate --json --output Cause", "always written"),
        ("gate --json --output a.b --output A_b", "same variable"),
        ("gate --json --output a=b", "variable"),
        ("gate --quorum 0", "from 1"),
        ("gate --summary a --dotenv a", "two reports"),
        ("extract-json --array --field a", "--array"),
    ] {
        verdict(arguments).reads(PASS).is_usage_error(why);
    }
}

#[test]
fn a_verdict_that_does_not_pass_stops_a_high_score() {
    let gate = verdict("gate --pass-if 'score >= 7'");
    for value in [json!("Needs revision"), json!(false), json!("❌"), json!("do not merge"), json!("PASS if it builds")]
    {
        assert_ne!(gate.reads(json!({"score": 8, "verdict": value}).to_string()).status, 0, "{value}");
    }
    gate.reads(r#"{"score":8,"verdict":"excellent"}"#).passes();
}

#[test]
fn scaled_reads_a_score_on_any_scale() {
    let at_least_8 = |score: &str| verdict("gate --line S --pass-if 'scaled(S, 10) >= 8'").reads(format!("S: {score}"));
    ["8", "8/10", "4 out of 5", "80%", "0.8/1"].iter().for_each(|score| _ = at_least_8(score).passes());
    ["7.9", "8/100", "3 out of 5", "8%"].iter().for_each(|score| _ = at_least_8(score).fails());
    ["80", "11/10", "-9", "8/0"].iter().for_each(|score| _ = at_least_8(score).is_undecided("unmet"));
}

#[test]
fn in_choose_another_option_objects_even_in_a_sentence_or_a_remark() {
    let choose = verdict("choose --line Action --one-of approve,improve,ask,no");
    for text in ["Action: approve it today", "  Action: improve the tests first"] {
        choose.reads(format!("Action: approve\n{text}")).answers("approve");
    }
    choose.reads("Action: approve — no blockers").answers("approve");
    choose.reads("Action: approve\nAction: improve the tests first").falls_back("", "conflict");
    choose.reads("Action: improve\nAction: improve, if you can").falls_back("", "conflict");
    choose.reads("Action: approve — or rather improve").falls_back("", "no-json");
    choose.reads("Action: approve — or rather ask").falls_back("", "no-json");
}

#[test]
fn in_choose_a_failing_line_stops_only_an_option_that_approves() {
    let choose = verdict("choose --line Status --one-of approve,improve");
    choose.reads("Status: improve\nTests: FAIL").answers("improve");
    choose.reads("Status: approve\nTests: FAIL").falls_back("", "conflict");
}
