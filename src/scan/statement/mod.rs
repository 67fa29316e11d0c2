//! Statements: a key given a value in text. One reader serves `--line`, `--tag`, `--prose` and the votes that stop a pass.
//!
//! Some rules are left out on purpose, because each passes failed work in real reviews: reading other table cells, a bare word
//! anywhere, "no blocking findings", taking `after` and `once` as caveats only where a clause opens, and letting the
//! front matter, the first statement or the last one win.

// Where a line stands.
mod context;
mod outline;
mod parents;
mod placed;
mod repeats;

// What it states.
mod find;
mod forms;
mod items;
mod keyed;
mod keyless;
mod keys;
mod occurrences;
mod tag;

// What a value says.
mod against;
mod any_value;
mod remark;
mod template;
mod value;

pub use against::{
    is_failure_with_reason, is_plain_pass, opens_with_refusal, opens_with_verdict_against, opens_without_pass,
    speaks_against,
};
pub use any_value::holds_objection;
pub use context::ScanContext;
pub use find::find;
pub use forms::value_below;
pub use items::{count_in, is_priority_label, reports_none};
pub use keys::is_status_key;
pub use remark::reservation;
pub use tag::is_tag_byte;
pub use template::is_template;
