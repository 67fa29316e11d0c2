//! The libFuzzer entry. Start it with `tests/fuzz/run`.

#![no_main]

#[allow(dead_code, reason = "the test suite uses the rest")]
#[path = "../support"]
mod support {
    pub mod envelopes;
    pub mod fragments;
    pub mod oracles;
    mod run;

    pub use run::{FAIL, PASS, Ran, verdict};
}
mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<targets::Target> = LazyLock::new(|| {
    let wanted = std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET");
    targets::TARGETS.iter().find(|(name, _)| *name == wanted).expect("a known target").1
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((&choice, bytes)) = data.split_first() {
        TARGET(choice.into(), bytes);
    }
});
