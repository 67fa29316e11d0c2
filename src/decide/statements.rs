//! Statements as the fields of a condition.

use super::evidence::Evidence;
use super::settings::Pick;
use crate::condition::{Condition, Subject, leading_number};
use crate::json::Field;
use crate::problem::Problem;
use crate::scan::{Role, Said, Scope, Seen, Sighting, Statement};
use crate::standing::Standing;
use crate::words::strip_word;

pub struct Stated<'a> {
    pub sighting: &'a Sighting<'a>,
    pub statement: &'a Statement<'a>,
    /// It is the agent's own, and speaks of the whole work.
    pub is_answer: bool,
}

/// The statements of `field`. Sentences that only happen to hold its name are left out.
pub fn of_field<'a>(evidence: &Evidence<'a>, field: &Field) -> impl DoubleEndedIterator<Item = Stated<'a>> {
    let reads_statements = evidence.settings.rules.reads_statements();
    evidence.sightings.iter().filter_map(move |sighting| {
        let Seen::Statement(statement) = &sighting.seen else { return None };
        let is_answer = sighting.standing == Standing::Own && statement.scope == Scope::Whole;
        let has_value = || is_answer || statement.said != Said::Text || leading_number(statement.value).is_some();
        let is_wanted =
            reads_statements && statement.role != Role::Prose && strip_word(statement.key, field.name()) == Some("");
        (is_wanted && has_value()).then_some(Stated { sighting, statement, is_answer })
    })
}

/// The agent's own statement of `field`, as `--pick` would take it.
pub fn own<'a>(evidence: &Evidence<'a>, field: &Field) -> Option<Stated<'a>> {
    let mut answers = of_field(evidence, field).filter(|stated| stated.is_answer);
    if evidence.settings.pick == Some(Pick::Last) { answers.next_back() } else { answers.next() }
}

/// Judges each statement of one of `fields`, which `condition` reads, beside the agent's own statements of the others.
pub fn judge<'a>(
    evidence: &Evidence<'a>,
    condition: &Condition,
    fields: &[Field],
) -> impl Iterator<Item = (Stated<'a>, Result<bool, Problem>)> {
    let pair = |stated: &Stated<'a>| (stated.statement.key, stated.statement.value);
    let base: Vec<_> = fields.iter().filter_map(|field| own(evidence, field)).map(|stated| pair(&stated)).collect();
    fields.iter().flat_map(|field| of_field(evidence, field)).map(move |stated| {
        let truth = condition.evaluate(Subject::Texts(&[&[pair(&stated)], &base[..]].concat()));
        (stated, truth)
    })
}
