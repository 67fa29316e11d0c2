//! A reviewer's findings. Severity alone decides.

mod collect;
mod entry;
mod lists;
mod model;
mod severity;
mod tally;

pub use collect::collect;
pub use model::{Diagnostic, Dropped, Review, Severity};
pub use severity::Severities;
pub use tally::{Reader, Tally};
