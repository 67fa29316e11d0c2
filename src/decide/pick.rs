//! Which ballots are counted: all of them, unless `--pick` passes over some.

use super::ballot::{Ballot, cast_by, is_voter};
use super::evidence::Evidence;
use super::settings::Pick;
use crate::problem::{Form, Problem, ProblemKind};
use crate::scan::Seen;
use crate::source::Source;

pub struct Selection<'s, 'a> {
    pub evidence: &'s Evidence<'a>,
    /// Counted or not, in the order of the text.
    pub all: &'s [Ballot<'a>],
    /// The sighting that `--pick` takes.
    pub picked: Option<usize>,
    /// What follows the picked answer and may replace it, such as cut-off JSON. If there is one, the picked answer does
    /// not count.
    pub obstacle: Option<Problem>,
}

impl<'s, 'a> Selection<'s, 'a> {
    pub fn of(evidence: &'s Evidence<'a>, all: &'s [Ballot<'a>]) -> Self {
        let mut selection = Self { evidence, all, picked: None, obstacle: None };
        selection.picked = match evidence.settings.pick {
            None => None,
            Some(Pick::First) => selection.first_candidate(|_| true),
            Some(Pick::Last) => {
                let last_answer = all.iter().rfind(|ballot| ballot.can_answer()).map(|ballot| ballot.sighting);
                last_answer.or_else(|| selection.candidates().next_back())
            }
        };
        selection.obstacle = selection.picked.and_then(|picked| selection.what_follows(picked));
        selection
    }

    pub fn ballots(&self) -> impl Iterator<Item = &'s Ballot<'a>> {
        self.all.iter().filter(|ballot| self.counts(ballot.sighting))
    }

    /// Whether the ballots of `sighting` are counted. `--pick` never passes over text outside the agent's answer.
    pub fn counts(&self, sighting: usize) -> bool {
        if self.evidence.settings.pick.is_none() || self.evidence.is_outside(sighting) {
            return true;
        }
        if self.picked == Some(sighting) {
            return self.obstacle.is_none();
        }
        // A loose `"verdict": …` after the picked answer may be a later answer that broke. It becomes the obstacle, and
        // is not counted.
        self.is_late(sighting) && (self.picked.is_none() || !matches!(self.evidence[sighting].seen, Seen::Pair(_)))
    }

    /// Whether `--pick` skips this verdict. If so, its findings are skipped too.
    pub fn passes_over(&self, sighting: usize) -> bool {
        !self.counts(sighting) && is_voter(sighting, self.all)
    }

    /// The best candidate that `is_wanted`: one in a `json` fence, then in another fence, then in prose, and of those
    /// the first.
    pub fn first_candidate(&self, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        self.candidates().filter(|&index| is_wanted(index)).min_by_key(|&index| self.evidence[index].fence_kind)
    }

    /// What can be the answer, and the agent's own objects that cast no ballot.
    fn candidates(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.evidence.sightings.len()).filter(|&index| match cast_by(index, self.all) {
            [] => self.evidence[index].object().is_some() && self.evidence[index].source == Source::Own,
            ballots => ballots.iter().any(Ballot::can_answer),
        })
    }

    /// Under `--pick last`, whether `sighting` follows the last answer that holds the field.
    fn is_late(&self, sighting: usize) -> bool {
        if self.evidence.settings.pick != Some(Pick::Last) {
            return false;
        }
        let Some(picked) = self.picked.filter(|&picked| is_voter(picked, self.all)) else { return true };
        let answer = &self.evidence[picked];
        sighting > picked && !(answer.is_repaired() && answer.holds(&self.evidence[sighting]))
    }

    fn what_follows(&self, picked: usize) -> Option<Problem> {
        let (evidence, words) = (self.evidence, &self.evidence.settings.scan.words);
        if let Some(cut) = evidence.first(|index, sighting| sighting.is_cut() && self.is_late(index)) {
            return Some(evidence.damage(cut));
        }
        let answer = cast_by(picked, self.all).iter().find(|ballot| ballot.can_answer());
        let takes_back = |late: &Ballot| match evidence[late.sighting].form() {
            Form::PairBeforeRepair => false,
            Form::Pair | Form::PairInDamage => true,
            _ => !answer.is_some_and(|answer| answer.agrees_with(late, words)),
        };
        let late = self.all.iter().find(|ballot| {
            let is_late = self.is_late(ballot.sighting) && !evidence.is_outside(ballot.sighting);
            is_late && ballot.must_agree() && takes_back(ballot)
        })?;
        Some(ProblemKind::VoteAfterLast(late.cite(evidence)).into())
    }
}
