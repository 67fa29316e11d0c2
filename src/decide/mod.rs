//! From sightings to one decision. There is a file for each kind of decision, and for each thing that they share.

mod array;
mod choose;
mod combine;
pub mod contract;
mod count;
pub mod document;
mod evidence;
mod expression;
mod extract;
mod findings;
mod gate;
mod load_findings;
mod outcome;
mod outputs;
mod phrases;
mod pipeline;
mod requirements;
mod settings;
mod statements;
mod suggest;
mod trace;
mod vote;

pub use combine::Panel;
pub use findings::{Diagnostic, Dropped, Review, Severities, Severity};
pub use outcome::{Decision, Outcome, Output, Reason, Rule};
pub use pipeline::{decide, unwrapped_text};
pub use settings::{Gate, Keep, Pick, Settings, Task};
pub use trace::{Note, Trace};
