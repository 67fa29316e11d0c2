//! The most telling of the sightings, for `--explain`.

use super::ballot::{Ballot, Vote, Weight, cast_by};
use super::evidence::Evidence;
use crate::place::Place;
use crate::problem::{Cited, Form};
use crate::scan::{BrokenSpan, Seen};
use crate::source::Source;
use crate::token::Token;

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
        /// It is one of the options of `choose`, which neither pass nor fail.
        is_option: bool,
        source: Source,
        is_repaired: bool,
    },
    Judged(Form, Option<bool>),
    Template,
    LacksField,
    /// An object with this many findings, if it is a result.
    Findings(Option<usize>),
    Item,
    Damage(BrokenSpan),
    SkippedReasoning,
    EndOfReasoning,
}

impl Trace {
    /// `results` are the sightings that list findings and how many each, for a command that looks for those.
    pub fn of(evidence: &Evidence, ballots: &[Ballot], results: Option<&[(usize, usize)]>) -> Self {
        if !evidence.settings.keep.trace {
            return Self::default();
        }
        let tracer = Tracer { evidence, ballots, results };
        let all = |wanted: bool| -> Vec<usize> {
            (0..evidence.sightings.len()).filter(|&index| tracer.is_telling(index) == Some(wanted)).collect()
        };
        // When there are too many to show, votes and broken JSON are kept first.
        let (telling, others) = (all(true), all(false));
        let mut kept: Vec<usize> = ends(&telling).chain(ends(&others)).take(2 * KEPT_AT_EACH_END).collect();
        kept.sort_unstable();
        let notes = kept.iter().map(|&index| (evidence.place(index), tracer.note(index))).collect();
        Self { notes, left_out: telling.len() + others.len() - kept.len() }
    }
}

struct Tracer<'a> {
    evidence: &'a Evidence<'a>,
    ballots: &'a [Ballot<'a>],
    results: Option<&'a [(usize, usize)]>,
}

impl Tracer<'_> {
    fn worst_ballot(&self, index: usize) -> Option<&Ballot<'_>> {
        let counted = cast_by(index, self.ballots).iter().filter(|ballot| ballot.weight != Weight::Ignored);
        counted.max_by_key(|ballot| ballot.token())
    }

    fn findings(&self, index: usize) -> Option<usize> {
        let results = self.results?;
        results.binary_search_by_key(&index, |(result, _)| *result).ok().map(|at| results[at].1)
    }

    /// None if it is not worth a line at all.
    fn is_telling(&self, index: usize) -> Option<bool> {
        let sighting = &self.evidence[index];
        match (&sighting.seen, self.worst_ballot(index)) {
            (Seen::Object(_), _) if sighting.source == Source::Damaged => None,
            (_, Some(ballot)) => Some(sighting.form() != Form::PairBeforeRepair || !ballot.passes()),
            (Seen::Object(_), None) => Some(self.findings(index).is_some()),
            (Seen::Pair(_) | Seen::Statement(_) | Seen::Clue(_), None) => None,
            (Seen::Damage(BrokenSpan::Repaired | BrokenSpan::Fragment), None) => None,
            _ => Some(true),
        }
    }

    fn note(&self, index: usize) -> Note {
        let (evidence, sighting, ballot) = (self.evidence, &self.evidence[index], self.worst_ballot(index));
        if self.results.is_some() && sighting.object().is_some() && ballot.is_none_or(Ballot::passes) {
            return Note::Findings(self.findings(index));
        }
        match (&sighting.seen, ballot) {
            (_, Some(&Ballot { vote: Vote::PassIf(_, truth), .. })) => Note::Judged(sighting.form(), truth),
            (_, Some(ballot)) => Note::Vote {
                cited: ballot.cite(evidence),
                meaning: ballot.token(),
                is_option: evidence.settings.scan.words.are_options && ballot.token().is_some(),
                source: if evidence.is_outside(index) { Source::Outside } else { sighting.source },
                is_repaired: sighting.is_repaired(),
            },
            (Seen::Damage(damage), _) => Note::Damage(*damage),
            (Seen::SkippedReasoning, _) => Note::SkippedReasoning,
            (Seen::EndOfReasoning, _) => Note::EndOfReasoning,
            (Seen::Item(..), _) => Note::Item,
            _ if cast_by(index, self.ballots).iter().any(Ballot::is_template) => Note::Template,
            _ => Note::LacksField,
        }
    }
}

fn ends(items: &[usize]) -> impl Iterator<Item = usize> {
    let (start, rest) = items.split_at(items.len().min(KEPT_AT_EACH_END));
    start.iter().chain(&rest[rest.len().saturating_sub(KEPT_AT_EACH_END)..]).copied()
}
