//! The most telling of the sightings, for `--explain`.

use super::evidence::Evidence;
use super::vote::{Poll, Source, Vote, Weight};
use crate::place::Place;
use crate::problem::{Cited, Form};
use crate::scan::{Damage, Seen, Sighting};
use crate::standing::Standing;
use crate::words::Token;

/// How many sightings are kept from the start of the text, and how many from its end.
const KEPT_AT_EACH_END: usize = 3;

#[derive(Default)]
pub struct Trace {
    pub notes: Vec<(Place, Note)>,
    pub left_out: usize,
}

pub enum Note {
    Vote {
        cited: Cited,
        meaning: Option<Token>,
        standing: Standing,
        is_mended: bool,
    },
    Judged(Form, bool),
    Template,
    LacksField,
    /// An object with this many findings, if it is a result.
    Findings(Option<usize>),
    Item,
    Damage(Damage),
    SkippedReasoning,
    EndOfReasoning,
}

impl Trace {
    /// `results` are the objects that list findings, for a command that looks for those.
    pub fn of(evidence: &Evidence, poll: &Poll, results: Option<&[(&Sighting, usize)]>) -> Self {
        if !evidence.settings.keep.trace {
            return Self::default();
        }
        let findings = |sighting: &Sighting| {
            let results = results?;
            Some(
                results
                    .binary_search_by_key(&evidence.index(sighting), |(result, _)| evidence.index(result))
                    .ok()
                    .map(|at| results[at].1),
            )
        };
        let vote = |sighting: &Sighting| {
            poll.of(sighting).iter().filter(|vote| vote.weight != Weight::Echo).max_by_key(|vote| vote.meaning)
        };
        // Votes and damage crowd out the rest.
        let is_telling = |sighting: &Sighting| match (&sighting.seen, vote(sighting)) {
            (Seen::Object(_), _) if sighting.standing == Standing::Damaged => None,
            (_, Some(vote)) => Some(vote.form != Form::PairBeforeRepair || !vote.passes()),
            (Seen::Object(_), None) => Some(findings(sighting).flatten().is_some()),
            (
                Seen::Pair(_) | Seen::Statement(_) | Seen::Clue(_) | Seen::Damage(Damage::Mended | Damage::Fragment),
                None,
            ) => None,
            _ => Some(true),
        };
        let all = |wanted: bool| {
            evidence.sightings.iter().filter(|sighting| is_telling(sighting) == Some(wanted)).collect::<Vec<_>>()
        };
        let (telling, others) = (all(true), all(false));
        let mut kept: Vec<_> = ends(&telling).chain(ends(&others)).take(2 * KEPT_AT_EACH_END).collect();
        kept.sort_by_key(|sighting| evidence.index(sighting));
        let note = |sighting: &Sighting| match (&sighting.seen, findings(sighting), vote(sighting)) {
            (Seen::Object(_), Some(count), vote) if vote.is_none_or(Vote::passes) => Note::Findings(count),
            (_, _, Some(vote)) if vote.source == Source::Expression => Note::Judged(vote.form, vote.passes()),
            (_, _, Some(vote)) => {
                let standing = if evidence.is_outside(sighting) { Standing::Outside } else { sighting.standing };
                Note::Vote {
                    cited: vote.cite(evidence),
                    meaning: vote.meaning,
                    standing,
                    is_mended: sighting.is_mended(),
                }
            }
            (Seen::Damage(damage), ..) => Note::Damage(*damage),
            (Seen::SkippedReasoning, ..) => Note::SkippedReasoning,
            (Seen::EndOfReasoning, ..) => Note::EndOfReasoning,
            (Seen::Item(..), ..) => Note::Item,
            _ if poll.is_template(sighting) => Note::Template,
            _ => Note::LacksField,
        };
        let notes = kept.iter().map(|sighting| (evidence.place(sighting), note(sighting))).collect();
        Self { notes, left_out: telling.len() + others.len() - kept.len() }
    }
}

fn ends<Item: Copy>(items: &[Item]) -> impl Iterator<Item = Item> {
    let (start, rest) = items.split_at(items.len().min(KEPT_AT_EACH_END));
    start.iter().chain(&rest[rest.len().saturating_sub(KEPT_AT_EACH_END)..]).copied()
}
