//! Candidates, votes and choosing, in `extract-json`.

use crate::support::{FAIL, PASS, Ran, verdict};

fn extract(text: impl AsRef<[u8]>) -> Ran {
    verdict("extract-json").reads(text)
}

#[test]
fn prose_brackets_and_quotes_hide_nothing() {
    for prose in
        ["a { b", "[see 1", "it's \"odd", "if (a) { run(); }", "{{ var }}", "items[0]", "a lone '{' is fine", "{a::b}"]
    {
        extract(format!("{prose}\n{PASS}\n{prose}")).answers(PASS);
    }
}

#[test]
fn the_first_in_reference_order_wins_among_votes_that_agree() {
    let object = |n: u8| format!(r#"{{"verdict":"PASS","n":{n}}}"#);
    let [a, b, c] = [1, 2, 3].map(object);
    extract(format!("{a} {b}")).answers(&a);
    extract(format!("{a}\n~~~\n{b}\n~~~\n```\n{c}\n```")).answers(&b);
    extract(format!("```\n{a}\n```\n{b}\nSo: ```JSON\n{c}\n```")).answers(&c);
    extract(format!("```json\n{{\"n\":0}}\n```\n{a}")).answers(&a);
}

#[test]
fn the_first_failure_in_reference_order_wins() {
    let second = r#"{"verdict":"fail","n":2}"#;
    extract(format!("{PASS} {FAIL} {second}")).answers(FAIL);
    extract(format!("{FAIL}\n```json\n{second}\n```")).answers(second);
}

#[test]
fn pass_words_agree_and_other_values_must_be_equal() {
    extract(format!(r#"{PASS} {{"verdict":"approved"}}"#)).answers(PASS);
    extract(r#"{"verdict":"odd"} {"verdict":"ODD"}"#).answers(r#"{"verdict":"odd"}"#);
    extract(r#"{"verdict":[1, 2]} {"verdict":[1,2]}"#).answers(r#"{"verdict":[1,2]}"#);
    extract(r#"{"verdict":"partial"} {"verdict":"unclear"}"#).falls_back("{}", "conflict");
}

#[test]
fn long_values_are_compared_to_their_ends() {
    let long = |end: &str| format!(r#"{{"verdict":"{}{end}"}}"#, "x".repeat(5000));
    extract(long("a") + &long("A")).answers(&long("a"));
    extract(long("a") + &long("b")).falls_back("{}", "conflict");
    verdict("gate").reads(format!(r#"{{"verdict":"PASS{}not"}}"#, " ".repeat(5000))).is_undecided("unknown-word");
}

#[test]
fn an_object_that_disagrees_with_itself_is_a_conflict() {
    for other in
        [r#""verdict":"FAILED""#, r#""Verdict":"FAILED""#, r#""\u0076erdict":"PARTIAL""#, r#""verdict":"APPROVED""#]
    {
        for options in ["", "--pick first", "--pick last"] {
            verdict(&format!("extract-json {options}"))
                .reads(format!(r#"{{"verdict":"PASS",{other}}}"#))
                .falls_back("{}", "conflict");
        }
    }
    for agreeing in [r#"{"verdict":"FAIL","Verdict":"FAILED"}"#, r#"{"verdict":"PASS","Verdict":"passed"}"#] {
        extract(agreeing).answers(agreeing);
    }
    verdict("extract-json --field a.v").reads(r#"{"a":{"v":"PASS"},"a":{}}"#).falls_back("{}", "conflict");
}

#[test]
fn loose_pairs_vote() {
    for pair in [
        r#""verdict": "odd""#,
        "'VERDICT' : 'odd'",
        "verdict: \"odd\"",
        r#""verdict": 3"#,
        r#""verdict": None"#,
        r#""verdict": ["#,
        r#""verdict": partial"#,
    ] {
        extract(format!("{PASS} and {pair} too")).falls_back("{}", "conflict");
    }
    for prose in [
        r#""verdict": whatever"#,
        "verdict: odd",
        "my_verdict: 'odd'",
        r#""verdict": "A" | "B""#,
        "'verdict': 'tis fine",
    ] {
        extract(format!("{PASS} and {prose}")).answers(PASS);
    }
}

#[test]
fn templates_neither_vote_nor_answer() {
    for value in ["PASS|FAIL", "PASS | FAIL", "<your verdict>", "...", "___", "…"] {
        let template = format!(r#"{{"verdict":"{value}"}}"#);
        extract(format!("{template} {PASS}")).answers(PASS);
        extract(template).falls_back("{}", "no-field").says("template");
    }
    for value in ["FAIL|two tests", "FAIL|", "..", "<3"] {
        extract(format!(r#"{{"verdict":"{value}"}} {PASS}"#)).falls_back("{}", "conflict");
    }
}

#[test]
fn an_object_in_damage_can_only_fail() {
    extract(format!("{{\"a\": oops, \"b\": {FAIL}}}")).answers(FAIL);
    extract(format!("{{\"a\": oops, \"b\": {PASS}}}")).falls_back("{}", "malformed");
    extract(format!("{{\"a\": oops}}\n{PASS}")).answers(PASS);
    extract(format!("```\n{{\"a\": [\n```\n{PASS}")).answers(PASS);
}

#[test]
fn the_warning_names_the_damage_that_holds_the_verdict() {
    let (bare, voting) = (r#"{"a": oops}"#, r#"{"verdict":"PASS" oops}"#);
    extract(format!("{bare}\n{voting}\n{voting}")).falls_back("{}", "malformed").says("object at line 2");
    extract(format!("{bare}\n{{'a': 1}}")).falls_back("{}", "malformed").says("--repair");
    extract(format!("{bare}\n\"verdict\": \"PASS\"")).falls_back("{}", "no-json").says("is not a whole answer");
    extract(r#"{"verdict":"PASS","a":{"verdict":"odd"} oops}"#).falls_back("{}", "malformed");
    extract(format!(r#"{PASS} {{"verdict":"odd" oops}}"#)).falls_back("{}", "conflict");
    verdict("gate").reads(format!("{{\"n\":1}} {voting}")).is_undecided("malformed");
    verdict("gate").reads(format!("{{\"n\":1}} {bare}")).is_undecided("no-field");
}

#[test]
fn nesting_stops_at_128() {
    let nested = |depth: usize| format!("{}1{}", "{\"a\":".repeat(depth), "}".repeat(depth));
    extract(nested(128)).answers(&nested(128));
    extract(nested(129)).falls_back("{}", "malformed").says("128");
}

#[test]
fn reasoning_that_opens_the_text_is_skipped_and_later_reasoning_only_votes() {
    extract(format!("\n<THINKING>{FAIL}</THINKING>{PASS}")).answers(PASS);
    extract(format!("<think>{PASS}")).falls_back("{}", "truncated");
    extract(format!("Hm. {PASS}</think>")).falls_back("{}", "no-json").says("reasoning");
    extract(format!("Hm.\n<think>{PASS}</think>")).falls_back("{}", "no-json");
    extract(format!("Hm.\n<think>{FAIL}</think>{PASS}")).answers(FAIL);
    extract(format!("{PASS}\n<think>done</think>")).answers(PASS);
    extract(format!("{PASS}\n<think>wait")).falls_back("{}", "truncated");
    extract(format!("{PASS}\n<think>a</think><think>wait")).falls_back("{}", "truncated");
    extract(format!("{PASS}\nIt strips <think> tags.")).answers(PASS);
    extract(format!("{PASS}\n```\n<think>\n```")).answers(PASS);
}

#[test]
fn a_closing_tag_inside_a_failure_does_not_hide_it() {
    let failure = r#"{"verdict":"FAILED","why":"it prints </think>"}"#;
    extract(format!("<think>{failure}")).answers(failure);
}

#[test]
fn pick_last_takes_the_last_that_holds_the_field() {
    let last = |text: String| verdict("extract-json --pick last").reads(text);
    last(format!("{FAIL} {PASS} {{\"n\":1}}")).answers(PASS);
    last("{\"n\":1} {\"n\":2}".into()).answers("{\"n\":2}");
    last(format!("{{\"verdict\":\"FAILED\" oops}} {PASS}")).answers(PASS);
    last(format!("{PASS} {{\"verdict\":\"PASS\" oops}} {{\"n\":1}}")).falls_back("{}", "malformed");
    last(format!("{PASS} {{\"n\":")).falls_back("{}", "truncated");
    verdict("extract-json --pick last --repair").reads(format!("{FAIL} {{'verdict':'PASS'}}")).answers(PASS);
    verdict("extract-json --pick first").reads(format!("{PASS} {FAIL} {{\"n\":")).answers(PASS);
}

#[test]
fn at_end_needs_an_agreeing_answer_that_ends_the_text() {
    let at_end = |options: &str, text: String| verdict(&format!("extract-json --at-end {options}")).reads(text);
    at_end("", format!("{PASS} so:\n```json\n{PASS}\n```\n\n")).answers(PASS);
    at_end("", format!("{FAIL} bye")).answers(FAIL);
    at_end("", format!("{PASS} {{\"n\":1}}")).falls_back("{}", "unmet");
    at_end("", format!("{PASS}\n```\nbye")).falls_back("{}", "unmet");
    at_end("--pick first", format!("{PASS} {PASS}")).falls_back("{}", "unmet");
    at_end("--pick last", format!("{FAIL} {PASS}")).answers(PASS);
}

#[test]
fn a_vote_is_found_among_any_number_of_keys() {
    let keys: String = (0..600).map(|n| format!("\"k{n}\":[{n},{{\"a\":\"}}\"}}],")).collect();
    verdict("gate").reads(format!("{{{keys}\"verdict\":\"PASS\"}}")).passes();
    verdict("gate").reads(format!("{{\"verdict\":\"PASS\",{keys}\"verdict\":\"FAILED\"}}")).fails();
    verdict("gate").reads(format!("{{\"verdict\":\"PASS\",{keys}\"issues\":[{{\"severity\":\"high\"}}]}}")).fails();
}

#[test]
fn the_agents_own_failure_is_printed_before_a_quoted_or_damaged_one() {
    let own = r#"{"verdict":"FAIL","round":2}"#;
    for other in ["Before:\n> {\"verdict\":\"FAIL\"}", r#"{"last": {"verdict":"FAIL"} oops}"#] {
        verdict("extract-json").reads(format!("{other}\n\n{own}")).answers(own);
    }
}
