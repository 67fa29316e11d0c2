//! What each agent format provides.

use super::node::Node;
use super::run::Run;
use super::usage::Usage;
use crate::json::{Field, Object};
use crate::text::is_one_of;

/// Keys of many formats' records, which tell of the run and not of the work.
#[rustfmt::skip]
const COMMON_KEYS: [&str; 12] = [
    "id", "model", "role", "usage", "stats", "subtype", "stop_reason", "terminal_reason", "done_reason", "hook_event_name",
    "last_assistant_message", "permission_mode",
];

pub struct Format {
    /// Its name for `--from`. Two formats of one maker may share it.
    pub name: &'static str,
    /// Whether an object is one of this format's records, by its top-level keys.
    pub recognises: fn(Node) -> bool,
    /// Takes in the next object of a run. It must pass over what it does not know.
    pub read: for<'a> fn(Node<'a, '_>, &mut Run<'a>),
    /// Adds what one record says of the model, the tokens and the cost.
    pub add_usage: Option<fn(Node, &mut Usage)>,
    /// The keys of its records that someone might also use as a decision field.
    pub own_keys: &'static [&'static str],
}

impl Format {
    /// Whether `record` has `field`, and not as one of the format's own keys.
    pub fn gives(&self, field: &Field, record: &Object) -> bool {
        let key = field.first_key();
        field.is_in(record) && !is_one_of(key, self.own_keys) && !is_one_of(key, &COMMON_KEYS)
    }
}
