//! Validity and compaction, against serde_json.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::support::random::{self, for_all, one_of};
use crate::support::verdict;

#[test]
fn compaction_matches_serde_json() {
    for_all(300, random::object(3), |object| {
        verdict("extract-json").reads(format!("{object:#}")).answers(&object.to_string());
        if let value @ (Value::Object(_) | Value::Array(_) | Value::Number(_)) = &object["key_0"] {
            verdict("extract-field --field key_0").reads(format!("{object:#}")).answers(&value.to_string());
        }
    });
}

#[test]
fn unescaping_matches_serde_json() {
    for_all(300, (random::text(), vec(any::<char>(), 0..40)), |(text, letters)| {
        let text = text + &String::from_iter(letters);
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
    let (valid, invalid) = (Cell::new(0), Cell::new(0));
    for_all(2000, (random::object(2), any::<Index>(), 0..2_usize, one_of(&SLIPS)), |(object, at, replaced, slip)| {
        let mut text: Vec<char> = object.to_string().chars().collect();
        let at = 1 + at.index(text.len() - 1);
        text.splice(at..at + replaced, slip.chars());
        let text: String = text.into_iter().collect();
        let is_valid = serde_json::from_str::<IgnoredAny>(&text).is_ok();
        let ran = verdict("extract-field --field absent").reads(&text);
        assert_eq!(ran.stderr.contains("[no-field]"), is_valid, "{ran:#?}");
        (if is_valid { &valid } else { &invalid }).update(|count| count + 1);
    });
    assert!(valid.get() > 400 && invalid.get() > 400, "{valid:?} valid, {invalid:?} invalid");
}
