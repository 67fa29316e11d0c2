//! From sightings to one decision: words, conditions and findings cast ballots, and one count decides.

// What is decided from, and what comes of it.
mod evidence;
mod outcome;
mod settings;

// Casting ballots.
mod ballot;
mod claims;
mod conditions;
mod findings;
mod mention;
mod statements;
mod weight;
mod words;

// Counting them.
mod count;
mod drafts;
mod no_answer;
mod own_lines;
mod phrases;
mod pick;

// Each command's decision.
mod array;
mod choose;
mod combine;
pub mod contract;
pub mod document;
mod extract;
mod gate;
mod load_findings;
mod pipeline;

// What is handed on beside it.
mod agent_summary;
mod approval;
mod cite;
mod earlier_result;
mod objection;
mod outputs;
mod safe_retry;
mod suggest;
mod trace;

pub use combine::Panel;
pub use findings::{Dropped, Finding, KeyKind, MOST_SHOWN, Review, Severities, Severity, kind_of, rank};
pub use objection::{Objection, reply_objects};
pub use outcome::{ChosenBecause, Decision, NotAllowed, Outcome, Output, Reason};
pub use outputs::LONGEST_OUTPUT;
pub use pipeline::{decide, unwrapped_text};
pub use safe_retry::retry_may_pass;
pub use settings::{Gate, Pick, Settings, Task};
pub use trace::{Note, Trace};
