//! Verdicts written as text.

mod forms;
mod markdown_position;
mod options;
mod principles;
mod shared_rules;
mod values;
