//! Finds the answer in agent text.
//!
//! `scan` goes through the text once and tells an `Observer` what it sees. `Tally` is the observer that counts votes and
//! chooses; it keeps a handful of candidates however many there are.

mod angle;
mod event;
mod fence;
mod marks;
mod opener;
mod pair;
mod probe;
mod reasoning;
mod scan;
mod span;
mod tag;
mod tally;
mod trace;
mod vote;

pub use event::{Clue, Damage, DamageKind, Event, Found, Hint, Observer, Standing};
pub use scan::scan;
pub use tag::is_tag_byte;
pub use tally::{Answer, Pick, Role, Tally};
pub use trace::Trace;
pub use vote::{Source, Vote, is_template};

use crate::json::{Field, Str};
use crate::words::Words;

/// The names of a list of findings.
pub const LIST_KEYS: [&str; 3] = ["diagnostics", "findings", "issues"];

/// Which of those names `key` is, in any letter case.
#[inline]
pub fn list_name(key: Str) -> Option<&'static str> {
    LIST_KEYS.into_iter().find(|name| key.is_in_any_case(name))
}

/// What the scan looks for.
pub struct Rules {
    /// The decision field. Without one, nothing votes.
    pub field: Option<Field>,
    pub words: Words,
    pub repair: bool,
    pub at_end: bool,
    /// Whether a lone word, or `VERDICT: FAILED` in a sentence, counts.
    pub reads_prose: bool,
    pub reads_findings: bool,
    /// Whether the observer is told the text itself.
    pub reads_text: bool,
    pub line_key: Option<String>,
    pub tag: Option<String>,
}

impl Rules {
    /// Objects and `"field": value` only.
    pub fn new(field: Option<Field>, words: Words) -> Self {
        Self {
            field,
            words,
            repair: false,
            at_end: false,
            reads_prose: false,
            reads_findings: false,
            reads_text: false,
            line_key: None,
            tag: None,
        }
    }
}
