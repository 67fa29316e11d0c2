//! A reviewer's findings. Severity alone decides.

mod collect;
mod entry;
mod evidence;
mod lists;
mod model;
mod severity;

pub use collect::collect;
pub use evidence::{Evidence, Reader};
pub use model::{Diagnostic, Dropped, Review, Severity};
pub use severity::Severities;
