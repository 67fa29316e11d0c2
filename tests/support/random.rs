//! Strategies for property tests, and the one way to run them: with a fixed seed, and no files left behind.

use std::cell::Cell;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use super::PASS;
use super::fragments::FRAGMENTS;

/// `VERDICT_THOROUGH=50` runs fifty times as many cases.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl Fn(S::Value)) {
    let factor = std::env::var("VERDICT_THOROUGH").map_or(1, |factor| factor.parse().unwrap());
    let config = Config {
        cases: cases * factor,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    };
    let checked = TestRunner::new(config).run(&strategy, |value| {
        check(value);
        Ok(())
    });
    checked.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Counts how often a property's condition held, so that the property cannot pass by never applying.
#[derive(Default)]
pub struct Often {
    held: Cell<usize>,
    tried: Cell<usize>,
}

impl Often {
    pub fn note(&self, holds: bool) {
        self.held.update(|held| held + usize::from(holds));
        self.tried.update(|tried| tried + 1);
    }

    #[track_caller]
    pub fn held_in_one_of(&self, cases: usize) {
        let (held, tried) = (self.held.get(), self.tried.get());
        assert!(held > 0 && held * cases >= tried, "the condition held in only {held} of {tried} cases");
    }
}

pub fn one_of(options: &[&'static str]) -> impl Strategy<Value = &'static str> + Clone + use<> {
    select(options.to_vec())
}

/// Up to `most` of `pieces`, one after another.
pub fn joined(pieces: &[&'static str], most: usize) -> impl Strategy<Value = String> + Clone + use<> {
    vec(one_of(pieces), 0..=most).prop_map(|pieces| pieces.concat())
}

/// Up to `most` pieces of the syntax that the scanner knows.
pub fn noise(most: usize) -> impl Strategy<Value = String> + Clone {
    joined(FRAGMENTS, most)
}

/// Text with whatever a string must escape, and whatever a lenient reader could take for syntax.
pub fn text() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const PIECES: [&str; 20] = [
        "tests", " ", "\"", "'", "\\", "\n", "\t", "{", "}", "]", ",", ": ", "//", "/*", "# ", "é", "😀", "None",
        "several words in a row", "C:\\dir",
    ];
    joined(&PIECES, 7)
}

pub fn value(depth: u32) -> BoxedStrategy<Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        any::<i16>().prop_map(|eighths| json!(f64::from(eighths) / 8.0)),
        text().prop_map(Value::from),
        text().prop_map(Value::from),
    ];
    let Some(below) = depth.checked_sub(1) else { return leaf.boxed() };
    prop_oneof![6 => leaf, 1 => vec(value(below), 0..4).prop_map(Value::from), 2 => object(below)].boxed()
}

/// It has at least one key, and every key is a single word.
pub fn object(depth: u32) -> impl Strategy<Value = Value> {
    vec(value(depth), 1..5).prop_map(|values| {
        values.into_iter().enumerate().map(|(index, value)| (format!("key_{index}"), value)).collect()
    })
}

/// Choices that are made while a text is written. They shrink toward the first option.
#[derive(Debug, Clone)]
pub struct Dice(Vec<usize>);

impl Dice {
    pub fn strategy() -> impl Strategy<Value = Self> {
        vec(0..60_usize, 64).prop_map(Self)
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        self.0.rotate_left(1);
        options[self.0[0] % options.len()]
    }
}

/// Noise, often around a pass, so that there is something to talk past a failure with.
pub fn talk() -> impl Strategy<Value = String> {
    let pass = one_of(&["", PASS, "\n```json\n{\"verdict\":\"PASS\"}\n```\n", "\nVerdict: PASS\n"]);
    (noise(5), pass, noise(5)).prop_map(|(before, pass, after)| before + pass + &after)
}

pub fn cuts(text: &str) -> impl Iterator<Item = &[u8]> {
    (0..text.len()).map(|length| &text.as_bytes()[..length])
}
