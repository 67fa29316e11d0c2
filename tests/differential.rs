//! Validity and compaction, against serde_json.

use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::support::random::{self, for_seeds, pick};
use crate::support::verdict;

#[test]
fn compaction_matches_serde_json() {
    for_seeds(500, |random| {
        let object = random::object(random, 3);
        verdict("extract-json").reads(format!("{object:#}")).answers(&object.to_string());
        if let value @ (Value::Object(_) | Value::Array(_) | Value::Number(_)) = &object["key_0"] {
            verdict("extract-field --field key_0").reads(format!("{object:#}")).answers(&value.to_string());
        }
    });
}

#[test]
fn unescaping_matches_serde_json() {
    for_seeds(500, |random| {
        let text = random::text(random) + &(0..random.usize(..40)).map(|_| random.char(..)).collect::<String>();
        let escaped: String = text.encode_utf16().map(|unit| format!("\\u{unit:04X}")).collect();
        for json in [json!({"a": text}).to_string(), format!("{{\"a\":\"{escaped}\"}}")] {
            let value: Value = serde_json::from_str(&json).unwrap();
            verdict("extract-field --field a --raw").reads(json).answers(value["a"].as_str().unwrap());
        }
    });
}

#[test]
fn validity_matches_serde_json() {
    const SLIPS: [&str; 22] = [
        "", ",", ":", "\"", "\\", "{", "}", "[", "]", "0", "-", "+", ".", "e", "E", " ", "\n", "\t", "\u{1}", "\u{c}",
        "\\u12", "nul",
    ];
    let (mut valid, mut invalid) = (0, 0);
    for_seeds(4000, |random| {
        let mut text: Vec<char> = random::object(random, 2).to_string().chars().collect();
        let at = random.usize(1..text.len());
        text.splice(at..at + random.usize(..2), pick(random, &SLIPS).chars());
        let text: String = text.into_iter().collect();
        let is_valid = serde_json::from_str::<IgnoredAny>(&text).is_ok();
        let ran = verdict("extract-field --field absent").reads(&text);
        assert_eq!(ran.stderr.contains("[no-field]"), is_valid, "{ran:#?}");
        *(if is_valid { &mut valid } else { &mut invalid }) += 1;
    });
    assert!(valid > 1000 && invalid > 1000, "{valid} valid, {invalid} invalid");
}
