//! `--pass-if`: whatever holds a field of the expression votes, with the expression's truth.

use super::evidence::Evidence;
use super::statements;
use super::vote::{Poll, Source, Vote, Weight};
use crate::condition::{Condition, Subject};
use crate::problem::{Form, Kind, Problem, Test};
use crate::scan::{Seen, Sighting, is_template};
use crate::standing::Standing;
use crate::words::Token;

/// More values of one field than this are not looked at to tell a template.
const MOST_VALUES: usize = 16;

/// The votes, and why the expression is unknown for something that holds one of its fields.
pub fn poll<'a>(evidence: &Evidence<'a>, condition: &'a Condition) -> Result<(Poll<'a>, Option<Problem>), Problem> {
    let (fields, words) = (condition.fields(), &evidence.settings.rules.words);
    let mut poll = Poll::take(evidence)?;
    // A verdict decides nothing here, but one that does not pass still stops a pass.
    poll.votes.retain(|vote| {
        vote.weight == Weight::Objection
            || (vote.must_agree() && vote.leaning(words).is_some_and(|token| token != Token::Pass))
    });
    poll.votes.iter_mut().for_each(|vote| vote.weight = Weight::Objection);

    let (mut unknown, is_cut) = (None, evidence.cut().is_some());
    let mut cast =
        |sighting: &'a Sighting<'a>, form, weight, truth: Result<bool, Problem>, must_be_known: bool| match truth {
            Ok(truth) => {
                let (word, meaning) =
                    (Some(condition.source.as_str().into()), Some(if truth { Token::Pass } else { Token::Fail }));
                poll.votes.push(Vote { sighting, word, meaning, weight, form, source: Source::Expression });
            }
            Err(why) if must_be_known && unknown.is_none() => {
                unknown = Some(
                    Kind::CannotJudge { test: Test::PassIf(condition.source.clone()), why }
                        .at(evidence.place(sighting)),
                );
            }
            Err(_) => {}
        };
    for sighting in evidence.sightings {
        match &sighting.seen {
            Seen::Object(candidate) => {
                let mut values = fields.iter().flat_map(|field| field.values(&candidate.object, MOST_VALUES));
                if values.any(|value| value.string().is_none_or(|string| !is_template(&string.text(), words))) {
                    let weight = if evidence.is_record(&candidate.object) { Weight::Voice } else { Weight::Answer };
                    cast(sighting, Form::Object, weight, condition.evaluate(Subject::Object(&candidate.object)), true);
                }
            }
            // A number at a cut may have lost its last digits.
            Seen::Pair(pair)
                if fields.iter().any(|field| field.name() == pair.key)
                    && !(is_cut && sighting.standing == Standing::Damaged) =>
            {
                let texts: Vec<_> = pair.word.iter().map(|word| (pair.key, &**word)).collect();
                if !texts.iter().any(|(_, word)| is_template(word, words)) {
                    cast(
                        sighting,
                        pair.form,
                        Weight::Voice,
                        condition.evaluate(Subject::Texts(&texts)),
                        pair.form == Form::PairInDamage,
                    );
                }
            }
            _ => {}
        }
    }
    for (stated, truth) in statements::judge(evidence, condition, &fields) {
        cast(
            stated.sighting,
            stated.statement.form,
            if stated.is_answer { Weight::Answer } else { Weight::Voice },
            truth,
            stated.is_answer,
        );
    }
    poll.votes.sort_by_cached_key(|vote| evidence.index(vote.sighting));
    Ok((poll, unknown))
}
