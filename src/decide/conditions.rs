//! The ballots that conditions cast: `--pass-if` in place of the words, and `--require` beside them.

use super::ballot::{Ballot, Vote, Weight};
use super::evidence::Evidence;
use super::pick::Selection;
use super::statements::{self, Stated};
use super::words::word_of;
use crate::condition::{Condition, Subject};
use crate::json::{Field, Value};
use crate::problem::{Form, Problem, ProblemKind, Test};
use crate::scan::{Role, Scope, Seen, ValueKind, is_template, speaks_against};
use crate::source::Source;
use crate::token::Token;

/// To tell whether an object is only a template, at most this many values of a field are read.
const MOST_VALUES: usize = 16;

/// Judges one condition for any sighting that holds one of its fields.
pub struct Judge<'e, 'a> {
    evidence: &'e Evidence<'a>,
    condition: &'e Condition,
    /// For each field, the condition with the other fields filled in. `a > 1 and b > 1` can then be judged for the one
    /// line `a: 2`.
    by_field: Vec<(Field, Condition)>,
}

impl<'e, 'a> Judge<'e, 'a> {
    pub fn new(evidence: &'e Evidence<'a>, condition: &'e Condition) -> Self {
        let fields = condition.fields();
        let own: Vec<Stated> = fields.iter().filter_map(|field| statements::own(evidence, field)).collect();
        let given_the_others = |field: &Field| {
            let others = own.iter().map(|stated| stated.statement).filter(|statement| !statement.gives(field));
            condition.given(&others.map(|statement| (statement.key, statement.value)).collect::<Vec<_>>())
        };
        Self {
            evidence,
            condition,
            by_field: fields.iter().map(|field| (field.clone(), given_the_others(field))).collect(),
        }
    }

    pub fn truth(&self, index: usize) -> Result<bool, Problem> {
        match &self.evidence[index].seen {
            Seen::Object(candidate) => self.condition.evaluate(self.evidence.settings.subject(&candidate.object)),
            Seen::Pair(pair) => {
                let text = pair.word.as_deref().map(|word| (pair.key, word));
                self.condition.evaluate(Subject::Texts(text.as_slice()))
            }
            Seen::Statement(statement) => {
                let given = self.by_field.iter().find(|(field, _)| statement.gives(field));
                let condition = given.map_or(self.condition, |(_, condition)| condition);
                condition.evaluate(Subject::Texts(&[(statement.key, statement.value)]))
            }
            _ => self.condition.evaluate(Subject::Texts(&[])),
        }
    }

    fn statements(&self) -> impl Iterator<Item = Stated<'a>> {
        self.by_field.iter().flat_map(|(field, _)| statements::of_field(self.evidence, field))
    }
}

/// Each sighting that holds a field of the condition votes true or false. The verdicts in `words` can only stop a pass.
pub fn pass_if<'a>(evidence: &Evidence<'a>, condition: &'a Condition, words: Vec<Ballot<'a>>) -> Vec<Ballot<'a>> {
    let (judge, fields) = (Judge::new(evidence, condition), condition.fields());
    let mut ballots = objections(evidence, &fields, words);
    let mut cast = |sighting: usize, can_answer: bool, must_be_known: bool| {
        let truth = judge.truth(sighting).ok();
        let weight = if can_answer && evidence.can_answer(sighting) { Weight::Answer } else { Weight::MustAgree };
        if truth.is_some() || must_be_known {
            ballots.push(Ballot { sighting, vote: Vote::PassIf(condition, truth), weight });
        }
    };
    let (vocabulary, is_cut) = (&evidence.settings.scan.words, evidence.cut().is_some());
    for (index, sighting) in evidence.sightings.iter().enumerate() {
        match &sighting.seen {
            Seen::Object(candidate) => {
                let mut values = fields.iter().flat_map(|field| field.values(&candidate.object, MOST_VALUES));
                let is_filled = |value: Value| {
                    !value.is_unfilled() && value.string().is_none_or(|string| !is_template(&string.text(), vocabulary))
                };
                if values.any(is_filled) {
                    cast(index, true, true);
                }
            }
            Seen::Pair(pair) if fields.iter().any(|field| field.name() == pair.key) => {
                // A number at a cut may have lost its last digits.
                let may_be_cut = is_cut && sighting.source == Source::Damaged;
                if !may_be_cut && !pair.word.as_deref().is_some_and(|word| is_template(word, vocabulary)) {
                    cast(index, false, pair.form == Form::PairInDamage);
                }
            }
            _ => {}
        }
    }
    for stated in judge.statements() {
        cast(stated.sighting, stated.is_answer, stated.is_answer);
    }
    ballots.sort_by_key(|ballot| ballot.sighting);
    ballots
}

/// The verdicts that stop the pass of a condition on `fields`. A word such as "excellent" does not.
fn objections<'a>(evidence: &Evidence<'a>, fields: &[Field], mut words: Vec<Ballot<'a>>) -> Vec<Ballot<'a>> {
    let options = &evidence.settings.scan;
    words.retain(|ballot| {
        let does_not_pass = ballot.leaning(&options.words).is_some_and(|token| token != Token::Pass);
        match &evidence[ballot.sighting].seen {
            Seen::Statement(statement) if statement.role == Role::Refusal => true,
            Seen::Statement(_) => ballot.weight == Weight::StopsPass || (ballot.must_agree() && does_not_pass),
            _ => ballot.must_agree() && ballot.text().is_some_and(|text| speaks_against(text, &options.words)),
        }
    });
    let mut in_text = Vec::new();
    for (index, sighting) in evidence.sightings.iter().enumerate() {
        let Seen::Statement(statement) = &sighting.seen else { continue };
        // `Blocked: no` is a value for the condition, and no refusal.
        let is_value = statement.key != options.field.last_key() && fields.iter().any(|field| statement.gives(field));
        // In broken JSON, what follows a pass word is the next member, and no caveat.
        let is_piece = sighting.source == Source::Damaged && statement.kind == ValueKind::Qualified;
        let has_key = matches!(statement.role, Role::Field | Role::Named | Role::Prose);
        let is_verdict = has_key && !is_value && !is_piece && sighting.source != Source::Quoted;
        let is_now = matches!(statement.scope, Scope::Whole | Scope::Mention);
        // Under a heading, `Empty input is handled` is only a sentence.
        let is_sentence =
            statement.kind == ValueKind::Text && statement.form == Form::Heading && statement.word_length == 0;
        let is_everyday = is_sentence && options.words.opening(statement.value).is_some();
        if is_verdict && is_now && !is_everyday && speaks_against(statement.value, &options.words) {
            in_text.push(Ballot { sighting: index, vote: Vote::Word(word_of(statement)), weight: Weight::StopsPass });
        }
    }
    let as_objection =
        |ballot: Ballot<'a>| if ballot.must_agree() { Ballot { weight: Weight::StopsPass, ..ballot } } else { ballot };
    words.into_iter().map(as_objection).chain(in_text).collect()
}

/// Everything that votes must meet a requirement. At most two cast a ballot: the first that fails it, and the first for
/// which it is unknown.
pub fn require<'a>(selection: &Selection<'_, 'a>, condition: &'a Condition) -> Vec<Ballot<'a>> {
    let (evidence, judge) = (selection.evidence, Judge::new(selection.evidence, condition));
    let voters = || selection.ballots().filter(|ballot| ballot.must_agree()).map(|ballot| ballot.sighting);
    // Each sighting to judge, and whether the condition must be known for it.
    let mut subjects: Vec<(usize, bool)> = Vec::new();
    let mut has_own_subject = false;
    for index in voters().filter(|&index| evidence[index].object().is_some()) {
        has_own_subject |= evidence[index].source == Source::Own;
        subjects.push((index, evidence[index].source != Source::Damaged));
    }
    if !has_own_subject {
        let stated: Vec<Stated> = match evidence.settings.pick {
            Some(_) => condition.fields().iter().filter_map(|field| statements::own(evidence, field)).collect(),
            None => judge.statements().collect(),
        };
        has_own_subject = stated.iter().any(|stated| stated.is_answer);
        subjects.extend(stated.iter().map(|stated| (stated.sighting, stated.is_answer)));
    }

    let mut ballots: Vec<Ballot> = Vec::new();
    for (sighting, must_be_known) in subjects {
        let truth = judge.truth(sighting).ok();
        let is_unmet = truth == Some(false) || (truth.is_none() && must_be_known);
        if is_unmet && ballots.iter().all(|earlier| earlier.is_doubt() != truth.is_none()) {
            ballots.push(Ballot { sighting, vote: Vote::Require(condition, truth), weight: Weight::StopsPass });
        }
    }
    let test = || Test::Require(condition.source.clone());
    if let Some(damaged) = voters().find(|&index| evidence[index].form() == Form::PairInDamage) {
        ballots.push(Ballot::doubt(ProblemKind::DamagedVoter(test()), damaged, evidence));
    } else if !has_own_subject && let Some(sighting) = voters().next() {
        let kind = if evidence.settings.scan.reads_statements() {
            ProblemKind::NothingStated
        } else {
            ProblemKind::NothingToJudge
        };
        ballots.push(Ballot { sighting, vote: Vote::Doubt(kind(test()).into()), weight: Weight::StopsPass });
    }
    ballots
}
