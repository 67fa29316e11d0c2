//! One module for each feature. `cases/` holds model-labelled examples as data.

#[path = "fuzz/targets.rs"]
mod fuzz_targets;
mod support;

mod cases;
mod ci_page;
mod conditions;
mod decoding;
mod differential;
mod docs;
mod envelopes;
mod explain;
mod extraction;
mod fields;
mod findings;
mod gate;
mod github;
mod gitlab;
mod promises;
mod repair;
mod streams;
mod terminal;
