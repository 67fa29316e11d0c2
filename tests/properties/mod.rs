//! What holds for any input, tried on seeded random input.

mod against_serde_json;
mod gate_options;
mod promises;
