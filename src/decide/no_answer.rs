//! Why there is no answer: the most telling thing that was seen instead.

use super::ballot::{Ballot, Weight};
use super::evidence::Evidence;
use super::mention::is_mention;
use super::pick::Selection;
use super::settings::{Gate, Task};
use crate::problem::{Cause, Form, Problem, ProblemKind, Shortfall};
use crate::scan::{Role, Scope, Seen, ValueKind, is_status_key};
use crate::source::Source;

pub fn why(selection: &Selection) -> Problem {
    let evidence = selection.evidence;
    let options = &selection.evidence.settings.scan;
    let weighing = |weight: Weight| selection.all.iter().filter(move |ballot| ballot.weight == weight);
    if let Some(damage) = telling_damage(selection) {
        return damage;
    }
    if let Task::Findings(_) = evidence.settings.task {
        return no_findings(evidence);
    }
    if let Some(ballot) = weighing(Weight::STOPS_TEXT_PASS).next() {
        return ProblemKind::Qualified(ballot.cite(evidence)).into();
    }
    if let Some(ballot) = selection.all.iter().find(|ballot| ballot.must_agree()) {
        return not_an_answer(ballot, evidence);
    }
    if !options.prose
        && let Some(broken) = evidence.broken()
    {
        return broken;
    }
    // The warning names one statement: under the caller's key if there is one, and under a status key only as a last
    // resort.
    let key_order = |ballot: &&Ballot| match evidence[ballot.sighting].seen {
        Seen::Statement(statement) => (statement.role != Role::Named, is_status_key(statement.key)),
        _ => (true, true),
    };
    let unheard = selection.all.iter().filter(|ballot| match evidence[ballot.sighting].seen {
        Seen::Statement(statement) if matches!(statement.role, Role::Refusal | Role::Objection(_)) => false,
        _ => !ballot.is_template() && ballot.weight != Weight::StopsPass,
    });
    if let Some(ballot) = unheard.chain(weighing(Weight::StopsPass).filter(|_| options.prose)).min_by_key(key_order) {
        return not_an_answer(ballot, evidence);
    }
    if let Some(template) = selection.all.iter().find(|ballot| ballot.is_template()) {
        return ProblemKind::Template.at(evidence.place(template.sighting));
    }
    if !options.prose
        && let Some(problem) = evidence.objects().find_map(|(index, _)| not_own(index, evidence))
    {
        return problem;
    }
    if options.nonce.is_some() {
        return ProblemKind::NoNonce { was_in_first_line: false }.into();
    }
    if options.prose {
        return ProblemKind::NoProseVerdict.into();
    }
    if options.reads_statements() || options.tag.is_some() { ProblemKind::NoStatement } else { ProblemKind::NoObject }
        .into()
}

/// Why the object at `sighting`, which casts no ballot, decides nothing.
pub fn lacks_field(selection: &Selection, sighting: usize) -> Problem {
    let settings = selection.evidence.settings;
    let place = selection.evidence.place(sighting);
    let has_text_answer = selection.all.iter().any(|ballot| ballot.weight == Weight::STOPS_TEXT_PASS);
    let problem = if settings.scan.prose || has_text_answer || matches!(settings.task, Task::Findings(_)) {
        why(selection)
    } else {
        telling_damage(selection).unwrap_or_else(|| ProblemKind::NoVerdict(settings.scan.field.clone()).at(place))
    };
    match &settings.task {
        Task::Gate(Gate { pass_if: Some(condition), .. }) if problem.cause() == Cause::NoField => {
            ProblemKind::NoSubject(condition.fields()).at(place)
        }
        _ => problem,
    }
}

/// A cut, or else broken JSON that holds a vote.
pub fn telling_damage(selection: &Selection) -> Option<Problem> {
    let evidence = selection.evidence;
    if let Some(cut) = evidence.cut() {
        return Some(cut);
    }
    let mut voters = selection.all.iter().filter(|ballot| ballot.must_agree());
    let damaged = voters.find(|ballot| evidence[ballot.sighting].form() == Form::PairInDamage)?;
    let span = evidence.damage_around(damaged.sighting)?;
    evidence[span].is_broken().then(|| evidence.damage(span))
}

fn no_findings(evidence: &Evidence) -> Problem {
    if let Some(broken) = evidence.broken() {
        return broken;
    }
    match evidence.objects().find(|(index, _)| evidence[*index].source == Source::Own) {
        Some((index, _)) => ProblemKind::NoList.at(evidence.place(index)),
        None => ProblemKind::NoFindings.into(),
    }
}

fn not_an_answer(ballot: &Ballot, evidence: &Evidence) -> Problem {
    let sighting = &evidence[ballot.sighting];
    let cited = ballot.cite(evidence);
    if matches!(evidence.settings.task, Task::Gate(_))
        && sighting.source == Source::Own
        && is_mention(ballot.sighting, evidence)
    {
        return ProblemKind::OnlyMentioned.at(evidence.place(ballot.sighting));
    }
    let Some(statement) = sighting.statement() else {
        let not_own = sighting.object().and_then(|_| not_own(ballot.sighting, evidence));
        let damage = || evidence.damage_around(ballot.sighting).filter(|&span| evidence[span].is_broken());
        return not_own
            .or_else(|| damage().map(|span| evidence.damage(span)))
            .unwrap_or_else(|| ProblemKind::NotAnAnswer(cited, Shortfall::NotAlone).into());
    };
    if statement.kind == ValueKind::Text {
        return ProblemKind::Unreadable(cited).into();
    }
    if statement.kind == ValueKind::Unknown && ballot.weight != Weight::Ignored && statement.role == Role::Prose {
        return ProblemKind::UnknownWord(cited).into();
    }
    let shortfall = match statement.scope {
        _ if sighting.source != Source::Own => Shortfall::OnlyShown,
        Scope::Item => Shortfall::OfOnePart,
        Scope::Example => Shortfall::OnlyShown,
        Scope::Whole if statement.kind == ValueKind::RunsOn => Shortfall::RunsOn,
        Scope::Whole if statement.role == Role::Field => Shortfall::NotAskedFor,
        Scope::Whole | Scope::Mention => Shortfall::NotAlone,
    };
    ProblemKind::NotAnAnswer(cited, shortfall).into()
}

fn not_own(sighting: usize, evidence: &Evidence) -> Option<Problem> {
    match evidence[sighting].source {
        Source::Reasoning => Some(ProblemKind::OnlyInReasoning.at(evidence.place(sighting))),
        Source::Quoted => Some(ProblemKind::OnlyQuoted.at(evidence.place(sighting))),
        _ => None,
    }
}
