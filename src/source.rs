//! Whose words a piece of text is.

/// Only the agent's own words can be the pass or meet a condition. All of them vote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Own,
    /// A quotation, a diff, a code sample or struck-out text.
    Quoted,
    Reasoning,
    /// Inside broken JSON.
    Damaged,
    /// Beside the answer in an agent's output: between its records, or before a tool call.
    Outside,
}
