//! The commands that print a value, and what all commands do with their input.

mod conditions;
mod decoding;
mod extract_json;
mod fields;
mod repair;
mod streams;
