//! What each agent format provides.

use super::node::Node;
use super::run::Run;

pub struct Format {
    /// Its name for `--from`. Two formats of one maker may share it.
    pub name: &'static str,
    /// Whether an object is one of this format's records, by its top-level keys.
    pub recognises: fn(Node) -> bool,
    /// Takes in the next object of a run. It must pass over what it does not know.
    pub read: for<'a> fn(Node<'a, '_>, &mut Run<'a>),
    /// The keys of its records that someone might also use as a decision field.
    pub own_keys: &'static [&'static str],
}
