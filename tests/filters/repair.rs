//! `--repair`: the right value or none.

use serde_json::{Value, json};

use crate::support::random::{self, Dice, for_all, one_of};
use crate::support::verdict;

/// `value`, written with the slips that `--repair` puts right.
fn sloppy(value: &Value, dice: &mut Dice) -> String {
    let (open, close, items): (_, _, Vec<String>) = match value {
        Value::Null => return dice.pick(&["null", "None"]).to_owned(),
        Value::Bool(truth) => {
            return dice.pick(if *truth { &["true", "True"] } else { &["false", "False"] }).to_owned();
        }
        Value::Number(number) => return number.to_string(),
        Value::String(text) => return sloppy_string(text, dice),
        Value::Array(items) => ('[', ']', items.iter().map(|item| sloppy(item, dice)).collect()),
        Value::Object(members) => {
            let member = |(key, value): (&String, &Value)| {
                let key = if dice.pick(&[true, false]) { key.clone() } else { sloppy_string(key, dice) };
                format!("{key}: {}", sloppy(value, dice))
            };
            ('{', '}', members.iter().map(member).collect())
        }
    };
    let mut gap = || dice.pick(&["", " ", "\n  ", " // it's a note\n", " /* a, b */ ", " # see ]\n"]);
    let (start, separator) = (gap(), format!(",{}", gap()));
    let trailing = if items.is_empty() { "" } else { dice.pick(&["", &separator]) };
    format!("{open}{start}{}{trailing}{close}", items.join(&separator))
}

fn sloppy_string(text: &str, dice: &mut Dice) -> String {
    let escaped = text.replace('\\', "\\\\").replace("C:\\\\d", dice.pick(&["C:\\d", "C:\\\\d"]));
    let escaped = if dice.pick(&[true, false]) { escaped } else { escaped.replace('\n', "\\n").replace('\t', "\\t") };
    let quote = dice.pick(&['"', '\'']);
    format!("{quote}{}{quote}", escaped.replace(quote, &format!("\\{quote}")))
}

fn repaired(text: &str) -> Value {
    serde_json::from_str(&verdict("extract-json --repair").reads(text).stdout).unwrap()
}

#[test]
fn every_listed_slip_is_repaired_to_the_value_that_was_meant() {
    for_all(1000, (random::object(2), Dice::strategy()), |(object, mut dice)| {
        let text = format!("Here it is:\n```json\n{}\n```\n", sloppy(&object, &mut dice));
        assert_eq!(repaired(&text), object, "{text}");
    });
}

#[test]
fn unescaped_inner_quotes_give_the_value_that_was_meant_or_none() {
    let inner = one_of(&["ok", "#12", "# 12", "//host/a", "/* b */", "a, b", "a}", "1", "True", ""]);
    let parts =
        (one_of(&["", "see ", "a: "]), inner, one_of(&["", " too", "."]), one_of(&["}", "\n}", ",\n\"n\": 1}"]));
    for_all(500, parts, |(before, inner, after, end)| {
        let summary = format!("{before}\"{inner}\"{after}");
        let text = format!("{{\"verdict\": \"PASS\", \"summary\": \"{summary}\"{end}");
        let repaired_value = repaired(&text);
        assert!(repaired_value == json!({}) || repaired_value["summary"] == summary, "{text}");
    });
}

#[test]
fn a_cut_is_never_completed() {
    for_all(20, (random::object(2), Dice::strategy()), |(object, mut dice)| {
        let text = sloppy(&object, &mut dice);
        for (length, _) in text.char_indices() {
            assert_eq!(repaired(&text[..length]), json!({}), "{}", &text[..length]);
        }
    });
}

/// A passing object with one careless string in it, and what that string means.
const CARELESS: [(&str, &str); 7] = [
    ("\"Clicked \"Save\", then \"Quit\"\",", "Clicked \"Save\", then \"Quit\""),
    ("\"f(\"a\", \"b\") gives {\"c\"} here\",", "f(\"a\", \"b\") gives {\"c\"} here"),
    ("\"a 5\" disk\",", "a 5\" disk"),
    ("\"no comma\"", "no comma"),
    ("\"no closing {quote}.", "no closing {quote}."),
    ("`in \"back\" ticks`,", "in \"back\" ticks"),
    ("\"in two \" +\n \"pieces\",", "in two pieces"),
];

#[test]
fn careless_strings_are_repaired_and_no_cut_of_them_passes() {
    let pairs = CARELESS.iter().flat_map(|first| CARELESS.iter().map(move |second| (first, second)));
    for ((first, meant), (second, also_meant)) in pairs {
        let text = format!("{{\"verdict\": \"PASS\",\n\"a\": {first}\n\"b\": {second}\n\"c\": [{{\"d\": 1}}]}}");
        assert_eq!(repaired(&text), json!({"verdict": "PASS", "a": meant, "b": also_meant, "c": [{"d": 1}]}), "{text}");
        for length in 0..text.len() {
            assert_ne!(verdict("gate --repair").reads(&text[..length]).status, 0, "{}", &text[..length]);
        }
    }
}

#[test]
fn no_mend_swallows_a_key() {
    for text in
        [r#"{"a": "x "b": 1"}"#, r#"{"a": `x "b": 1`}"#, "{\"a\": \"x {\n\"b\": 1\n}", r#"{"a": "x {1: "y", "b": 1}"#]
    {
        assert_eq!(repaired(text), json!({}), "{text}");
    }
}

#[test]
fn nothing_else_is_repaired() {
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
