//! Statements: a key given a value in text. One reader serves `--line`, `--tag`, `--prose` and the votes that stop a pass.

mod against;
mod find;
mod forms;
mod keyless;
mod margin;
mod occurrences;
mod page;
mod prose;
mod remark;
mod tag;
mod value;

pub use against::{is_failure_with_reason, opens_against, opens_without_pass, speaks_against};
pub use find::find;
pub use page::Page;
pub use prose::{heed_wary_summaries, is_status_key};
pub use tag::is_tag_byte;
pub use value::is_template;
