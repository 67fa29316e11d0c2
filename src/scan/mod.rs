//! Finds all that could matter in an answer: JSON spans first, then the regions between them, then what the text states.
//!
//! Spans come first because a fence or a tag inside a whole object is only text.

mod buffer;
mod code_span;
mod fence;
mod hunk;
mod indented_code;
mod json_spans;
mod line;
pub mod nonce;
mod opener;
mod options;
mod pairs;
mod part;
mod reasoning;
mod regions;
mod sighting;
mod spans;
mod statement;

pub use fence::{starts_fence, strip_fence};
pub use line::Line;
pub use options::{FindingSearch, NONCE_KEY, ScanOptions};
pub use part::{OwnText, Scan, scan};
pub use sighting::{
    BrokenSpan, Candidate, Clue, FenceKind, Role, Scope, Seen, Sighting, Statement, Strength, ValueKind,
};
pub use spans::leading_damage;
pub use statement::{
    count_in, holds_objection, is_failure_with_reason, is_plain_pass, is_priority_label, is_status_key, is_tag_byte,
    is_template, opens_with_refusal, opens_with_verdict_against, opens_without_pass, reports_none, reservation,
    speaks_against, value_below,
};
