//! `extract-field` and `load-verdict`: one JSON object and nothing around it.

use crate::support::verdict;

#[test]
fn a_top_level_key_beats_a_path() {
    verdict("extract-field --field a.b").reads(r#"{"a":{"b":1},"a.b":2}"#).answers("2");
    verdict("extract-field --field a.1.b").reads(r#"{"a":[{"b":1},{"b":[ 2 ]}]}"#).answers("[2]");
    verdict("extract-field --field a.+1").reads(r#"{"a":[1,2]}"#).falls_back("", "no-field");
    verdict("extract-field --field a.0.b").reads(r#"{"A":[{"B":1}]}"#).falls_back("", "no-field").says("\"A.0.B\"");
}

#[test]
fn a_repeated_key_is_a_conflict_only_if_its_values_differ() {
    let field = |text: &str| verdict("extract-field --field a --default none").reads(text);
    field(r#"{"a":"x","\u0061":"\u0078","b":1,"b":2}"#).answers("x");
    field(r#"{"a":[1, 2],"a":[1,2]}"#).answers("[1,2]");
    field(r#"{"a":1,"a":1,"a":"1"}"#).falls_back("none", "conflict");
}

#[test]
fn what_is_not_one_object_is_named() {
    for (text, cause) in [
        ("[1]", "invalid"),
        ("\"PASS\"", "invalid"),
        ("all good", "no-json"),
        ("see {\"a\":1}", "malformed"),
        ("{\"a\":1} {}", "malformed"),
        ("{\"a\":\"cut\n", "truncated"),
        (" \n", "no-input"),
    ] {
        verdict("extract-field --field a").reads(text).falls_back("", cause);
    }
}

#[test]
fn one_of_compares_what_would_be_printed() {
    let one_of = |text: &str| verdict("extract-field --field a --one-of go,1,true --default stop").reads(text);
    one_of(r#"{"a":"go\n"}"#).answers("go");
    one_of(r#"{"a":true}"#).answers("true");
    one_of(r#"{"a":"GO"}"#).falls_back("stop", "invalid");
    one_of(r#"{"a":10}"#).falls_back("stop", "invalid");
}

#[test]
fn keys_that_are_special_to_serde_json_are_plain() {
    let text = r#"{"verdict":{"$serde_json::private::RawValue":"\"PASS\""}}"#;
    verdict("load-verdict").reads(text).is_undecided("invalid");
    verdict("gate").reads(text).is_undecided("unknown-word");
}

#[test]
fn load_verdict_reports_every_violation_at_once() {
    let ran = verdict("load-verdict --required-fields verdict,summary --name review")
        .reads(r#"{"tests_passed":"yes","risks":3}"#);
    ran.is_undecided("invalid").says("review: ").says("\"summary\"").says("\"tests_passed\"").says("\"risks\"");
    assert_eq!((ran.stderr.lines().count(), ran.stderr.matches("\"verdict\"").count()), (1, 1));
    verdict("load-verdict").reads(r#"{"verdict":"PASS","verdict":"FAILED","risks":3}"#).is_undecided("conflict");
}

#[test]
fn load_verdict_wraps_strings_in_place() {
    let text = r#"{ "blockers": "b", "verdict": "pass", "n": 1.50, "risks": "r", "observations": null }"#;
    let wrapped = r#"{"blockers":["b"],"verdict":"pass","n":1.50,"risks":["r"],"observations":null}"#;
    verdict("load-verdict --json --strict").reads(text).prints(wrapped).says("list of one").exits(0);
}

#[test]
fn a_key_is_found_however_it_is_spelled() {
    let object = r#"{ "k" : 1 ,"\u0056erdict":"FAIL", "": {"a": 2}, "é": 3}"#;
    verdict("gate").reads(object).fails();
    verdict("gate --field .a --pass 2").reads(object).passes();
    verdict("extract-field --field é").reads(object).answers("3");
    verdict("extract-field --field k").reads(object).answers("1");
}

#[test]
fn a_slip_that_can_be_mended_names_the_command_that_mends_it() {
    verdict("extract-field --field a").reads(r#"{"a":1,}"#).falls_back("", "malformed").says("extract-json --repair");
}
