//! What the name of a key says of the findings under it.

use super::model::Severity;
use super::severity::Severities;
use crate::lexicon::{CLOSED, LIST_KEYS};
use crate::text::{is_one_of, strip_suffix_in_any_case};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    /// `findings`, with that name as the table spells it.
    List(&'static str),
    /// `resolved` or `previous_findings`.
    ClosedList,
    /// `blockers` or `critical_issues`.
    BlockingList,
    Unexamined,
    Other,
}

/// Only a whole name counts: `fixed_point.rs` and `action_items` are other keys.
pub fn kind_of(key: &str, severities: &Severities) -> KeyKind {
    let blocks = |word: &str| severities.of(word) == Some(Severity::Error);
    for &name in LIST_KEYS {
        let Some(before) = strip_suffix_in_any_case(key, name) else { continue };
        let word = before.strip_suffix(['_', '-', ' ']).unwrap_or(before);
        if before.is_empty() {
            return KeyKind::List(name);
        } else if is_one_of(word, CLOSED) {
            return KeyKind::ClosedList;
        } else if blocks(word) {
            return KeyKind::BlockingList;
        }
    }
    if is_one_of(key, CLOSED) {
        KeyKind::ClosedList
    } else if key.eq_ignore_ascii_case("blockers") && blocks("blocker") {
        KeyKind::BlockingList
    } else if key.eq_ignore_ascii_case("unexamined") {
        KeyKind::Unexamined
    } else {
        KeyKind::Other
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_name_closes_or_blocks() {
        let kinds = |keys: &[&str], wanted| {
            keys.iter().for_each(|key| assert_eq!(kind_of(key, &Severities::default()), wanted, "{key}"))
        };
        kinds(&["Fixed", "previous_findings", "resolvedIssues", "addressed-diagnostics"], KeyKind::ClosedList);
        kinds(&["blockers", "critical_issues", "highFindings", "P1_issues"], KeyKind::BlockingList);
        kinds(&["fixed_point.rs", "previous_findings_still_open", "unresolved", "non_blocking_issues"], KeyKind::Other);
    }
}
