//! Counts votes, and keeps the few candidates that could still be the answer.

mod choose;

use super::event::Rank;
use super::{Damage, DamageKind, Event, Found, Hint, Observer, Rules, Source, Standing, Trace, Vote};
use crate::fallback::Fallback;
use crate::json::{Field, Str};
use crate::text::{Excerpt, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    First,
    Last,
}

#[derive(Clone)]
pub struct Answer {
    /// None for a line, a tag or a word.
    pub object: Option<Excerpt>,
    pub vote: Option<Vote>,
    pub place: Place,
    rank: Rank,
    at_end: bool,
    /// Why the object disagrees with itself, if it does.
    conflict: Option<Fallback>,
}

/// What part an object played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Voter,
    Template,
    Bystander,
}

pub struct Tally<'r> {
    rules: &'r Rules,
    field: &'r Field,
    pick: Option<Pick>,
    pub trace: Trace,

    first_vote: Option<Vote>,
    failing_vote: Option<Vote>,
    /// The first disagreement, between votes or within an object.
    conflict: Option<Fallback>,
    /// The first thing outside the agent's answer that speaks against it. Even `--pick` cannot pass over that.
    objection: Option<Fallback>,

    /// In reference order: the first candidate, the first that holds a vote, and the first whole failure.
    first: Option<Answer>,
    holder: Option<Answer>,
    failure: Option<Answer>,
    last: Option<Answer>,
    /// The latest cut or loose vote that follows `last`.
    after_last: Option<Latecomer>,
    /// Whether an answer ends the text.
    has_ending: bool,

    cut: Option<Damage>,
    damage: Option<Damage>,
    template: Option<Place>,
    /// The tag that withdrew an answer.
    retraction: Option<Place>,
    hint: Option<Hint>,
}

enum Latecomer {
    Vote(Vote),
    Cut(Damage),
}

/// The values of the decision field in one object.
#[derive(Default)]
struct Ballot {
    first: Option<Vote>,
    dissent: Option<Vote>,
    is_template: bool,
    values: usize,
}

impl<'r> Tally<'r> {
    pub fn new(rules: &'r Rules, field: &'r Field, pick: Option<Pick>, trace: Trace) -> Self {
        Self {
            rules,
            field,
            pick,
            trace,
            first_vote: None,
            failing_vote: None,
            conflict: None,
            objection: None,
            first: None,
            holder: None,
            failure: None,
            last: None,
            after_last: None,
            has_ending: false,
            cut: None,
            damage: None,
            template: None,
            retraction: None,
            hint: None,
        }
    }

    pub fn object(&mut self, found: &Found) -> Role {
        let ballot = self.count_ballot(found);
        let may_repeat = ballot.values > 1 || self.field.is_dotted();
        let duplicate = if may_repeat { self.field.read(found.object).err() } else { None };
        let conflict = duplicate.map(|fallback| Fallback {
            detail: format!("in the object at {}, {}", found.place, fallback.detail),
            ..fallback
        });
        let conflict =
            conflict.or_else(|| Some(choose::disagreement(ballot.first.as_ref()?, ballot.dissent.as_ref()?)));
        if self.conflict.is_none() {
            self.conflict.clone_from(&conflict);
        }
        let role = match ballot {
            Ballot { first: Some(_), .. } => Role::Voter,
            Ballot { is_template: true, .. } => Role::Template,
            _ => Role::Bystander,
        };
        self.trace.object(found, role, ballot.first.as_ref(), ballot.dissent.as_ref());
        if ballot.is_template {
            self.template.get_or_insert(found.place);
            return role;
        }
        let answer = Answer {
            object: None,
            vote: ballot.first,
            place: found.place,
            rank: found.rank,
            at_end: found.at_end,
            conflict,
        };
        let keep = || Some(found.keep(found.object.bytes()));
        if answer.vote.as_ref().is_some_and(Vote::fails)
            && answer.conflict.is_none()
            && answer.outranks(self.failure.as_ref())
        {
            self.failure = Some(Answer { object: keep(), ..answer.clone() });
        }
        if found.standing == Standing::Candidate {
            self.offer(answer, keep);
        }
        role
    }

    fn count_ballot(&mut self, found: &Found) -> Ballot {
        let mut ballot = Ballot::default();
        self.field.visit(found.object, Str::is_in_any_case, &mut |value| {
            ballot.values += 1;
            let Some(vote) = Vote::of_value(value, &self.rules.words, found.place) else {
                return ballot.is_template = true;
            };
            let vote = Vote { outside: found.standing == Standing::Outside, ..vote };
            self.count(&vote);
            match &ballot.first {
                None => ballot.first = Some(vote),
                Some(first) if !(first.agrees_with(&vote) || (first.fails() && vote.fails())) => {
                    ballot.dissent = Some(vote)
                }
                Some(_) => {}
            }
        });
        ballot
    }

    fn count(&mut self, vote: &Vote) {
        match &self.first_vote {
            None => self.first_vote = Some(vote.clone()),
            Some(first) if self.conflict.is_none() && !first.agrees_with(vote) => {
                self.conflict = Some(choose::disagreement(first, vote))
            }
            Some(_) => {}
        }
        if vote.fails() && self.failing_vote.is_none() {
            self.failing_vote = Some(vote.clone());
        }
        if vote.outside && !vote.passes() {
            self.objection.get_or_insert_with(|| choose::objection(vote));
        }
    }

    /// `keep` is called only if the answer has to be remembered.
    fn offer(&mut self, mut answer: Answer, keep: impl FnOnce() -> Option<Excerpt>) {
        let votes = answer.vote.is_some();
        self.has_ending |= votes && answer.at_end;
        let is_first = answer.outranks(self.first.as_ref());
        let is_holder = votes && answer.outranks(self.holder.as_ref());
        let is_last =
            self.pick == Some(Pick::Last) && (votes || self.last.as_ref().is_none_or(|last| last.vote.is_none()));
        if !(is_first || is_holder || is_last) {
            return;
        }
        answer.object = keep();
        if is_last && votes {
            self.after_last = None;
        }
        for (slot, is_taken) in [(&mut self.first, is_first), (&mut self.holder, is_holder), (&mut self.last, is_last)]
        {
            if is_taken {
                *slot = Some(answer.clone());
            }
        }
    }

    fn loose_vote(&mut self, vote: Vote) {
        self.count(&vote);
        if vote.source.can_answer() {
            let (place, at_end) = (vote.place, vote.at_end);
            self.offer(
                Answer { object: None, vote: Some(vote), place, rank: Rank::Prose, at_end, conflict: None },
                || None,
            );
        } else if vote.source != Source::PairInRepair
            && !matches!(&self.after_last, Some(Latecomer::Vote(earlier)) if earlier.fails())
        {
            self.after_last = Some(Latecomer::Vote(vote));
        }
    }

    fn damage(&mut self, damage: Damage) {
        if damage.is_cut() {
            self.cut.get_or_insert(damage);
            self.after_last = Some(Latecomer::Cut(damage));
            if damage.outside {
                self.objection.get_or_insert_with(|| damage.fallback());
            }
        } else if damage.kind != DamageKind::Repaired
            && self.damage.is_none_or(|known| damage.weight() > known.weight())
        {
            self.damage = Some(damage);
        }
    }

    fn retract(&mut self, from: usize, tag: Place) {
        for slot in [&mut self.first, &mut self.holder, &mut self.last] {
            if slot.take_if(|answer| answer.place.offset >= from).is_some() {
                self.retraction = Some(tag);
            }
        }
    }
}

impl Answer {
    /// Whether this comes before `other` in reference order, given that it comes later in the text.
    fn outranks(&self, other: Option<&Self>) -> bool {
        other.is_none_or(|other| self.rank < other.rank)
    }
}

impl Observer for Tally<'_> {
    fn see(&mut self, event: Event) {
        self.trace.event(&event);
        match event {
            Event::Object(found) => _ = self.object(&found),
            Event::Vote(vote) => self.loose_vote(vote),
            Event::Damage(damage) => self.damage(damage),
            Event::Retract { from, tag } => self.retract(from, tag),
            Event::Hint(hint) => hint.offer(&mut self.hint),
            Event::Clue(..) | Event::Skipped(_) | Event::Text { .. } => {}
        }
    }
}
