//! Counts the ballots: any that fails decides, and otherwise those that must agree give the answer.

use super::ballot::{Ballot, Vote, Weight};
use super::conditions::Judge;
use super::evidence::Evidence;
use super::outcome::{ChosenBecause, Decision, Reason};
use super::pick::Selection;
use super::settings::Pick;
use super::{no_answer, phrases};
use crate::problem::{Problem, ProblemKind};
use crate::scan::{Scope, Seen, Strength};
use crate::source::Source;
use crate::token::Token;

#[derive(Clone, Copy)]
pub struct Chosen<'a> {
    pub sighting: usize,
    /// None if it does not hold the decision field.
    pub ballot: Option<&'a Ballot<'a>>,
    pub because: ChosenBecause,
}

pub struct Count<'a> {
    pub evidence: &'a Evidence<'a>,
    pub selection: &'a Selection<'a, 'a>,
    /// The order matters only for messages, which name the first ballot that fits.
    pub ballots: Vec<&'a Ballot<'a>>,
}

impl<'a> Count<'a> {
    /// `others` are further ballots, such as those of findings and of `--require`.
    pub fn new(selection: &'a Selection<'a, 'a>, others: &'a [Ballot<'a>]) -> Self {
        Self { evidence: selection.evidence, selection, ballots: selection.ballots().chain(others).collect() }
    }

    /// Any failure fails. Otherwise the answer decides, but a pass must also leave no doubt.
    pub fn decide(&self) -> Result<Decision, Problem> {
        if let Some(failure) = self.find(Ballot::fails) {
            return Ok(Decision::failure(self.reason(failure, None)));
        }
        if let Some(phrase) = phrases::forbidden(self.evidence) {
            return Ok(Decision::failure(Reason::Forbidden(phrase.clone())));
        }
        let answer = self.answer()?;
        let Some(ballot) = answer.ballot else { return Err(no_answer::lacks_field(self.selection, answer.sighting)) };
        let Some(token) = ballot.token() else {
            let kind = if ballot.is_null() { ProblemKind::NullVerdict } else { ProblemKind::UnknownWord };
            return Err(kind(ballot.cite(self.evidence)).into());
        };
        if token == Token::Pass {
            if let Some(doubt) = self.find(Ballot::is_doubt) {
                return Err(self.problem(doubt));
            }
            if let Some(phrase) = phrases::missing(self.evidence) {
                return Err(ProblemKind::LacksText(phrase.clone()).into());
            }
        }
        Ok(Decision::new(token, self.reason(ballot, Some(answer.because))))
    }

    /// The answer on which the ballots agree. The filters print this, whatever it says.
    pub fn answer(&self) -> Result<Chosen<'a>, Problem> {
        let (evidence, selection) = (self.evidence, self.selection);
        if let Some(failure) = self.whole_failure() {
            return Ok(Chosen {
                sighting: failure.sighting,
                ballot: Some(failure),
                because: self.chosen_because(ChosenBecause::WholeFailure),
            });
        }
        if let Some(fault) = evidence.fault {
            return Err(fault.clone());
        }
        if evidence.settings.pick.is_none() && self.find(Ballot::must_agree).is_none() {
            return self.first_object();
        }
        if let Some(cut) = evidence.first(|index, sighting| sighting.is_cut() && selection.counts(index)) {
            return Err(evidence.damage(cut));
        }
        if let Some(doubt) = self.find(|ballot| ballot.must_agree() && ballot.is_doubt()) {
            return Err(self.problem(doubt));
        }
        if let Some(obstacle) = &selection.obstacle {
            return Err(obstacle.clone());
        }
        let has_nonce = evidence.settings.scan.nonce.is_some();
        let answers = || self.all(Ballot::can_answer);
        let ballot = if has_nonce {
            answers().last()
        } else {
            answers().min_by_key(|ballot| evidence[ballot.sighting].fence_kind)
        };
        let Some(sighting) = selection.picked.or(ballot.map(|ballot| ballot.sighting)) else {
            // There is no answer. Broken JSON is the more useful cause to name, even if the votes in it also disagree.
            let problem = no_answer::telling_damage(self.selection).or_else(|| self.disagreement());
            return Err(problem.unwrap_or_else(|| no_answer::why(self.selection)));
        };
        if let Some(problem) = self.disagreement().or_else(|| self.objection(ballot?)) {
            return Err(problem);
        }
        if has_nonce && ballot.is_some_and(Ballot::passes) && !evidence.ends_reply(sighting) {
            return Err(ProblemKind::PassNotAtEnd.at(evidence.place(sighting)));
        }
        if evidence.settings.at_end {
            let mut answers = answers().map(|ballot| ballot.sighting).chain([sighting]);
            if !answers.any(|answer| evidence.is_at_end(answer)) {
                return Err(ProblemKind::NotAtEnd.at(evidence.place(sighting)));
            }
        }
        Ok(Chosen { sighting, ballot, because: self.chosen_because(ChosenBecause::Unanimous) })
    }

    pub fn all(&self, is_wanted: impl Fn(&Ballot<'a>) -> bool) -> impl Iterator<Item = &'a Ballot<'a>> {
        self.ballots.iter().copied().filter(move |ballot| is_wanted(ballot))
    }

    pub fn find(&self, is_wanted: impl Fn(&Ballot<'a>) -> bool) -> Option<&'a Ballot<'a>> {
        self.all(is_wanted).next()
    }

    fn chosen_because(&self, unless_picked: ChosenBecause) -> ChosenBecause {
        match self.evidence.settings.pick {
            Some(Pick::First) => ChosenBecause::PickedFirst,
            Some(Pick::Last) => ChosenBecause::PickedLast,
            None => unless_picked,
        }
    }

    /// A whole object that fails is the answer, whatever else votes. The agent's own comes first.
    fn whole_failure(&self) -> Option<&'a Ballot<'a>> {
        let (evidence, settings) = (self.evidence, self.evidence.settings);
        if settings.scan.words.are_options {
            return None;
        }
        let failures = self.all(|ballot| {
            let is_whole = evidence[ballot.sighting].object().is_some() && !ballot.is_duplicate();
            let is_taken = settings.pick.is_none() || self.selection.picked == Some(ballot.sighting);
            ballot.fails() && ballot.must_agree() && is_whole && is_taken
        });
        failures.min_by_key(|ballot| {
            let sighting = &evidence[ballot.sighting];
            (sighting.source == Source::Damaged, sighting.source == Source::Quoted, sighting.fence_kind)
        })
    }

    /// The answer when nothing votes.
    fn first_object(&self) -> Result<Chosen<'a>, Problem> {
        let Some(sighting) = self.selection.first_candidate(|_| true) else {
            return Err(no_answer::why(self.selection));
        };
        let field = &self.evidence.settings.scan.field;
        if self.evidence[sighting].object().is_some_and(|object| field.read(object).is_err()) {
            return Err(ProblemKind::Duplicate(field.clone()).at(self.evidence.place(sighting)));
        }
        Ok(Chosen { sighting, ballot: None, because: ChosenBecause::NothingVotes })
    }

    fn disagreement(&self) -> Option<Problem> {
        let (evidence, options) = (self.evidence, &self.evidence.settings.scan);
        let mut voters = self.all(Ballot::must_agree);
        let first = voters.next()?;
        let differs = |other: &&Ballot| other.is_duplicate() || !first.agrees_with(other, &options.words);
        let second = if first.is_duplicate() { first } else { voters.find(differs)? };
        if first.shares_unknown_word_with(second) {
            return Some(ProblemKind::UnknownWord(first.cite(evidence)).into());
        }
        if !second.is_duplicate() {
            return Some(ProblemKind::Disagreement(first.cite(evidence), second.cite(evidence)).into());
        }
        Some(match self.all(|other| other.sighting == second.sighting && other.is_duplicate()).nth(1) {
            Some(other) => ProblemKind::Disagreement(second.cite(evidence), other.cite(evidence)).into(),
            None => ProblemKind::Duplicate(options.field.clone()).at(evidence.place(second.sighting)),
        })
    }

    /// A weaker ballot that stops the pass in `answer`, such as `Do not merge` after it.
    fn objection(&self, answer: &Ballot) -> Option<Problem> {
        let (evidence, words) = (self.evidence, &self.evidence.settings.scan.words);
        let is_pass = answer.leaning(words) == Some(Token::Pass);
        let strength = |ballot: &Ballot| match evidence[ballot.sighting].seen {
            Seen::Statement(statement) => statement.strength,
            _ => Strength::Object,
        };
        let strongest = self.all(Ballot::can_answer).map(strength).max();
        let first = self.all(Ballot::can_answer).map(|ballot| ballot.sighting).min();
        let approves = answer.text().is_none_or(|text| words.approves(text));
        let stops_pass = |ballot: &Ballot| {
            let stops = match ballot.weight {
                Weight::StopsPass => true,
                Weight::StopsUpTo(limit) => strongest <= Some(limit) && (approves || limit > Strength::Weak),
                Weight::TakesBack(limit) => approves && (strongest <= Some(limit) || first < Some(ballot.sighting)),
                _ => false,
            };
            is_pass && stops && matches!(ballot.vote, Vote::Word(_))
        };
        let objection = self.find(stops_pass).or_else(|| self.find(|other| self.is_other_option(answer, other)))?;
        let kind = match answer.vote {
            Vote::Findings => ProblemKind::Objection(objection.cite(evidence)),
            _ => ProblemKind::Disagreement(answer.cite(evidence), objection.cite(evidence)),
        };
        Some(kind.into())
    }

    /// In `choose`, `improve, but keep the tests` cannot be the answer, yet it must keep `approve` from being chosen.
    fn is_other_option(&self, answer: &Ballot, other: &Ballot) -> bool {
        let words = &self.evidence.settings.scan.words;
        let Seen::Statement(statement) = &self.evidence[other.sighting].seen else { return false };
        if !words.are_options || statement.scope == Scope::Example {
            return false;
        }
        let option = words.spelling(statement.word());
        option.is_some() && option != answer.text().and_then(|word| words.spelling(word))
    }

    /// `because` says why the ballot is the answer, unless it fails.
    fn reason(&self, ballot: &Ballot, because: Option<ChosenBecause>) -> Reason {
        let place = || self.evidence.place(ballot.sighting);
        let is_in_object = self.evidence[ballot.sighting].object().is_some();
        if let Some((_, test)) = ballot.condition() {
            return Reason::Judged { test, holds: ballot.passes(), at: place(), is_in_object };
        }
        match (&ballot.vote, because) {
            (Vote::Blocking(message), _) => Reason::Blocking { at: place(), message: message.clone(), is_in_object },
            (Vote::Findings, _) => Reason::NothingBlocks,
            (_, Some(because)) => Reason::Answered(ballot.cite(self.evidence), because),
            (_, None) => Reason::FailingVote(ballot.cite(self.evidence)),
        }
    }

    /// A ballot does not keep why its condition is unknown, as there can be very many; so that is worked out again.
    fn problem(&self, doubt: &Ballot) -> Problem {
        if let Vote::Doubt(problem) = &doubt.vote {
            return problem.clone();
        }
        let (condition, test) = doubt.condition().expect("every other doubt is a condition");
        let why = Judge::new(self.evidence, condition).truth(doubt.sighting).expect_err("it was unknown before");
        ProblemKind::CannotJudge { test, why }.at(self.evidence.place(doubt.sighting))
    }
}
