//! Statements as fields, for conditions and outputs.

use super::evidence::Evidence;
use super::settings::Pick;
use crate::condition::opens_with_number;
use crate::json::Field;
use crate::problem::Form;
use crate::scan::{Role, Scope, Seen, Statement, ValueKind};
use crate::source::Source;

pub struct Stated<'a> {
    pub sighting: usize,
    pub statement: &'a Statement<'a>,
    /// It is the agent's own, and speaks of the whole work.
    pub is_answer: bool,
}

/// The statements of `field`. Sentences that only happen to hold its name are left out.
pub fn of_field<'a>(evidence: &Evidence<'a>, field: &Field) -> impl DoubleEndedIterator<Item = Stated<'a>> {
    let reads_statements = evidence.settings.scan.reads_statements();
    evidence.sightings.iter().enumerate().filter_map(move |(index, sighting)| {
        let Seen::Statement(statement) = &sighting.seen else { return None };
        // A reply that is only a number needs no flag to be read.
        let is_read = reads_statements || statement.form == Form::Word;
        if !is_read || !matches!(statement.role, Role::Field | Role::Named | Role::Value) || !statement.gives(field) {
            return None;
        }
        let is_answer = sighting.source == Source::Own && statement.scope == Scope::Whole;
        let has_value = is_answer || statement.kind != ValueKind::Text || opens_with_number(statement.value);
        has_value.then_some(Stated { sighting: index, statement, is_answer })
    })
}

/// The agent's own statement of `field`, as `--pick` would take it.
pub fn own<'a>(evidence: &Evidence<'a>, field: &Field) -> Option<Stated<'a>> {
    let mut answers = of_field(evidence, field).filter(|stated| stated.is_answer);
    if evidence.settings.pick == Some(Pick::Last) { answers.next_back() } else { answers.next() }
}
