//! One folder for each feature. `cases/` holds model-labelled examples as data.

#[path = "fuzz/targets.rs"]
mod fuzz_targets;
mod support;

#[cfg(unix)]
mod ask;
mod cases;
mod docs;
mod every_system;
mod filters;
mod findings;
mod formats;
mod gate;
mod imports;
mod lists;
mod properties;
mod reports;
mod statements;
