//! A reviewer's findings. `walk` says what an object holds, `policy` what that means, and `collect` keeps it.

mod collect;
mod entry;
mod keys;
mod location;
mod model;
mod pieces;
mod policy;
mod severity;
mod walk;

pub use collect::collect;
pub use entry::Entry;
pub use keys::{KeyKind, kind_of};
pub use model::{Dropped, Finding, MOST_SHOWN, Review, Severity};
pub use policy::Policy;
pub use severity::{Severities, WORD_REACH, rank};
