//! What the name of a key says of the findings under it.

use super::model::Severity;
use super::severity::{Severities, rank};
use crate::lexicon::{BLOCKING_LIST_KEYS, CLOSED, LIST_KEYS, PROBLEM_NOUNS};
use crate::text::{is_one_of, strip_suffix_in_any_case};
use crate::words::is_same_word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    /// `findings`, with that name as the table spells it.
    List(&'static str),
    /// `resolved` or `previous_findings`.
    ClosedList,
    /// `blockers`, `must_fix` or `critical_issues`.
    BlockingList,
    Unexamined,
    Other,
}

/// Only a whole name counts: `fixed_point.rs` and `action_items` are other keys.
pub fn kind_of(key: &str, severities: &Severities) -> KeyKind {
    let blocks = |word: &str| severities.of(word) == Some(Severity::Error);
    let names_blockers = |name: &str| {
        BLOCKING_LIST_KEYS.iter().any(|known| name.len() == known.len() && is_same_word(name, known))
            && severities.of(name).or(severities.of("blocker")) == Some(Severity::Error)
    };
    for &name in LIST_KEYS {
        match word_before(name, key) {
            Some("") if key.len() == name.len() => return KeyKind::List(name),
            Some(word) if is_one_of(word, CLOSED) => return KeyKind::ClosedList,
            Some(word) if blocks(word) || names_blockers(word) => return KeyKind::BlockingList,
            _ => {}
        }
    }
    // `error_items` and `major_items` may be any program's data.
    let is_grave = |word: &str| names_blockers(word) || (blocks(word) && rank(word) == 0);
    if is_one_of(key, CLOSED) {
        KeyKind::ClosedList
    } else if names_blockers(key) || PROBLEM_NOUNS.iter().filter_map(|noun| word_before(noun, key)).any(is_grave) {
        KeyKind::BlockingList
    } else if key.eq_ignore_ascii_case("unexamined") {
        KeyKind::Unexamined
    } else {
        KeyKind::Other
    }
}

// Every key of a large object passes here once for each noun.
#[inline]
fn word_before<'a>(noun: &str, key: &'a str) -> Option<&'a str> {
    strip_suffix_in_any_case(key, noun).map(|before| before.strip_suffix(['_', '-', ' ']).unwrap_or(before))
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
