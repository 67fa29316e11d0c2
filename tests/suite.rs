//! One module for each feature. `cases/` holds model-labelled examples as data.

#[path = "fuzz/targets.rs"]
mod fuzz_targets;
mod support;

#[cfg(unix)]
mod action;
#[cfg(unix)]
mod ask;
mod cases;
#[cfg(unix)]
mod changes;
mod conditions;
mod contradictions;
mod deciding;
mod decoding;
mod differential;
mod docs;
mod envelopes;
mod explain;
mod extraction;
mod fields;
mod findings;
mod forms;
mod gate;
mod github;
mod gitlab;
mod handover;
mod hook;
#[cfg(unix)]
mod known_agents;
mod layout;
mod nonce;
mod options;
#[cfg(unix)]
mod parts;
mod principles;
#[cfg(unix)]
mod process;
mod promises;
#[cfg(unix)]
mod recipes;
mod repair;
#[cfg(unix)]
mod retries;
mod runs;
mod secrets;
#[cfg(unix)]
mod several;
mod shared_rules;
mod source;
mod statements;
mod streams;
mod summary;
#[cfg(unix)]
mod task_files;
#[cfg(unix)]
mod terminal;
mod turns;
#[cfg(unix)]
mod unexamined;
#[cfg(unix)]
mod usage;
mod values;
mod warnings;
