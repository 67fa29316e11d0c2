//! A diff in git's form, as plain data. Nothing here knows of agents, processes or options.

mod coverage;
mod kind;
mod leave_out;
mod long_lines;
mod model;
mod names;
mod other_forms;
mod parse;
mod parts;
mod patterns;
mod place;

pub use coverage::{Coverage, Origin};
pub use kind::{Hidden, is_binary_start};
pub use leave_out::NotShown;
pub use model::{Diff, File};
pub use names::{quote, unquote};
pub use other_forms::binary_files;
pub use parse::{FILE_MARK, NOTE_MARK};
pub use parts::MOST_PARTS;
pub use patterns::Patterns;
pub use place::Places;
