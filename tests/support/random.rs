//! Seeded text and JSON for property tests.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::fragments::FRAGMENTS;

/// Runs `check` with each of `count` seeds.
pub fn for_seeds(count: u64, mut check: impl FnMut(&mut Rng)) {
    (0..count).for_each(|seed| check(&mut Rng::with_seed(seed)));
}

pub fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

/// Up to `most` pieces of the syntax that the scanner knows.
pub fn noise(random: &mut Rng, most: usize) -> String {
    (0..random.usize(..=most)).map(|_| pick(random, FRAGMENTS)).collect()
}

/// Text with whatever a string must escape, and whatever a lenient reader could take for syntax.
pub fn text(random: &mut Rng) -> String {
    const PIECES: [&str; 20] = [
        "tests",
        " ",
        "\"",
        "'",
        "\\",
        "\n",
        "\t",
        "{",
        "}",
        "]",
        ",",
        ": ",
        "//",
        "/*",
        "# ",
        "é",
        "😀",
        "None",
        "a line that is long enough to fill a whole block of sixty-four bytes",
        "C:\\dir",
    ];
    (0..random.usize(..8)).map(|_| pick(random, &PIECES)).collect()
}

pub fn value(random: &mut Rng, depth: usize) -> Value {
    match random.u8(..if depth == 0 { 6 } else { 9 }) {
        0 => Value::Null,
        1 => json!(random.bool()),
        2 => json!(random.i32(..)),
        3 => json!(f64::from(random.i16(..)) / 8.0),
        4 | 5 => json!(text(random)),
        6 => (0..random.usize(..4)).map(|_| value(random, depth - 1)).collect(),
        _ => object(random, depth - 1),
    }
}

/// It has at least one key, and every key is a single word.
pub fn object(random: &mut Rng, depth: usize) -> Value {
    let members = (0..random.usize(1..5)).map(|index| (format!("key_{index}"), value(random, depth)));
    Value::Object(members.collect::<Map<_, _>>())
}
