//! `--repair`: the right value or none.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::random::{self, for_seeds, pick};
use crate::support::verdict;

/// `value`, written with the slips that `--repair` mends.
fn sloppy(value: &Value, random: &mut Rng) -> String {
    let (open, close, items): (_, _, Vec<String>) = match value {
        Value::Null => return pick(random, &["null", "None"]).to_owned(),
        Value::Bool(truth) => {
            return pick(random, if *truth { &["true", "True"] } else { &["false", "False"] }).to_owned();
        }
        Value::Number(number) => return number.to_string(),
        Value::String(text) => return sloppy_string(text, random),
        Value::Array(items) => ('[', ']', items.iter().map(|item| sloppy(item, random)).collect()),
        Value::Object(members) => {
            let member = |(key, value): (&String, &Value)| {
                let key = if random.bool() { key.clone() } else { sloppy_string(key, random) };
                format!("{key}: {}", sloppy(value, random))
            };
            ('{', '}', members.iter().map(member).collect())
        }
    };
    let mut gap = || pick(random, &["", " ", "\n  ", " // it's a note\n", " /* a, b */ ", " # see ]\n"]);
    let (start, separator) = (gap(), format!(",{}", gap()));
    let trailing = if items.is_empty() { "" } else { pick(random, &["", &separator]) };
    format!("{open}{start}{}{trailing}{close}", items.join(&separator))
}

fn sloppy_string(text: &str, random: &mut Rng) -> String {
    let escaped = text.replace('\\', "\\\\").replace("C:\\\\d", pick(random, &["C:\\d", "C:\\\\d"]));
    let escaped = if random.bool() { escaped } else { escaped.replace('\n', "\\n").replace('\t', "\\t") };
    let quote = pick(random, &['"', '\'']);
    format!("{quote}{}{quote}", escaped.replace(quote, &format!("\\{quote}")))
}

fn repaired(text: &str) -> Value {
    serde_json::from_str(&verdict("extract-json --repair").reads(text).stdout).unwrap()
}

#[test]
fn every_listed_slip_is_mended_to_the_value_that_was_meant() {
    for_seeds(2000, |random| {
        let object = random::object(random, 2);
        let text = format!("Here it is:\n```json\n{}\n```\n", sloppy(&object, random));
        assert_eq!(repaired(&text), object, "{text}");
    });
}

#[test]
fn unescaped_inner_quotes_give_the_value_that_was_meant_or_none() {
    for_seeds(1000, |random| {
        let inner = pick(random, &["ok", "#12", "# 12", "//host/a", "/* b */", "a, b", "a}", "1", "True", ""]);
        let summary = format!("{}\"{inner}\"{}", pick(random, &["", "see ", "a: "]), pick(random, &["", " too", "."]));
        let end = pick(random, &["}", "\n}", ",\n\"n\": 1}"]);
        let text = format!("{{\"verdict\": \"PASS\", \"summary\": \"{summary}\"{end}");
        let mended = repaired(&text);
        assert!(mended == json!({}) || mended["summary"] == summary, "{text}");
    });
}

#[test]
fn a_cut_is_never_completed() {
    for_seeds(30, |random| {
        let text = sloppy(&random::object(random, 2), random);
        for (length, _) in text.char_indices() {
            assert_eq!(repaired(&text[..length]), json!({}), "{}", &text[..length]);
        }
    });
}

#[test]
fn nothing_else_is_mended() {
    for text in [
        r#"{"a": 1 2}"#,
        r#"{"a": [1,,2]}"#,
        r#"{"a": [,]}"#,
        r#"{"a": yes}"#,
        r#"{"a": NaN}"#,
        r#"{"a": 01}"#,
        r#"{"a": [1}"#,
        "{\"a\": #fff\n1}",
    ] {
        verdict("extract-json --repair").reads(text).falls_back("{}", "malformed");
    }
}

#[test]
fn votes_are_counted_on_the_text_as_it_arrived() {
    let text = "{\"verdict\": \"PASS\", // \"verdict\": \"FAILED\"\n}";
    verdict("extract-json --repair").reads(text).falls_back("{}", "conflict");
    verdict("gate --repair").reads(text).fails();
}

#[test]
fn the_flag_is_suggested_only_when_it_would_help() {
    verdict("gate").reads("{'verdict': 'PASS'}").is_undecided("malformed").says("--repair");
    verdict("gate").reads("{verdict: \"PASS\"}").says("--repair");
    verdict("gate").reads(r#"{"verdict": "PASS", "a": x}"#).is_undecided("malformed").never_says("--repair");
    verdict("gate").reads(r#"{'a': 1} {"verdict": "PASS""#).is_undecided("truncated").never_says("--repair");
}
