//! The rules that turn votes into one answer, or into the reason that there is none.

use super::evidence::Evidence;
use super::outcome::Rule;
use super::settings::Pick;
use super::vote::{Poll, Source, Vote, Weight};
use crate::problem::{Form, Kind, Problem};
use crate::scan::{Role, Said, Scope, Seen, Sighting, is_status_key};
use crate::standing::Standing;
use crate::words::{Token, Words};

#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub sighting: &'a Sighting<'a>,
    /// None if it does not hold the decision field.
    pub vote: Option<&'a Vote<'a>>,
    pub rule: Rule,
}

pub struct Count<'a> {
    pub evidence: &'a Evidence<'a>,
    pub poll: &'a Poll<'a>,
}

impl<'a> Count<'a> {
    pub fn choose(&self) -> Result<Choice<'a>, Problem> {
        Ok(match (self.evidence.settings.pick, self.whole_failure(), self.evidence.fault) {
            (None, Some(failure), _) => return Ok(chosen(failure, Rule::WholeFailure)),
            (_, _, Some(fault)) => return Err(fault.clone()),
            (Some(pick), ..) => self.picked(pick)?,
            (None, ..) if self.voters().next().is_none() => {
                let sighting = self.first_candidate(|_| true).ok_or_else(|| self.nothing_usable())?;
                let field = &self.evidence.settings.rules.field;
                if sighting.object().is_some_and(|object| field.read(object).is_err()) {
                    return Err(Kind::Duplicate(field.clone()).at(self.evidence.place(sighting)));
                }
                Choice { sighting, vote: None, rule: Rule::NothingVotes }
            }
            (None, ..) => self.unanimous()?,
        })
    }

    /// A vote that fails a gate, wherever it stands. `--pick` passes over those before its answer, but never one outside.
    pub fn fatal_vote(&self) -> Option<&'a Vote<'a>> {
        let mut failing = self.poll.votes.iter().filter(|vote| vote.fails());
        let Some(pick) = self.evidence.settings.pick else { return failing.next() };
        let picked = self.pick(pick);
        failing.find(|vote| {
            let is_own_objection =
                vote.weight == Weight::Objection && picked.is_some_and(|picked| std::ptr::eq(picked, vote.sighting));
            let is_late = pick == Pick::Last && self.is_after(picked, vote.sighting) && !is_pair(vote);
            self.evidence.is_outside(vote.sighting) || is_own_objection || is_late
        })
    }

    /// The first of the agent's own objects that `is_wanted`, in reference order.
    pub fn first_candidate(&self, is_wanted: impl Fn(&Sighting) -> bool) -> Option<&'a Sighting<'a>> {
        self.candidates().filter(|sighting| is_wanted(sighting)).min_by_key(|sighting| sighting.rank)
    }

    /// Why `sighting`, which has no vote, decides nothing.
    pub fn lacks_field(&self, sighting: &Sighting) -> Problem {
        let rules = &self.evidence.settings.rules;
        let has_text_answer = rules.prose || self.poll.votes.iter().any(|vote| vote.weight == Weight::Caveat);
        self.telling_damage().unwrap_or_else(|| {
            if has_text_answer {
                self.nothing_usable()
            } else {
                Kind::NoVerdict(rules.field.clone()).at(self.evidence.place(sighting))
            }
        })
    }

    fn words(&self) -> &'a Words {
        &self.evidence.settings.rules.words
    }

    fn voters(&self) -> impl Iterator<Item = &'a Vote<'a>> + use<'a> {
        self.poll.votes.iter().filter(|vote| vote.must_agree())
    }

    fn answers(&self) -> impl DoubleEndedIterator<Item = &'a Vote<'a>> + use<'a> {
        self.poll.votes.iter().filter(|vote| vote.can_answer())
    }

    fn candidates(&self) -> impl DoubleEndedIterator<Item = &'a Sighting<'a>> {
        self.evidence.sightings.iter().filter(|sighting| {
            let mut votes = self.poll.of(sighting).iter();
            let is_bystander = || sighting.object().is_some() && !self.poll.is_template(sighting);
            sighting.standing == Standing::Own
                && if votes.len() > 0 { votes.any(Vote::can_answer) } else { is_bystander() }
        })
    }

    fn whole_failure(&self) -> Option<&'a Vote<'a>> {
        let failures =
            self.voters().filter(|vote| vote.fails() && vote.form == Form::Object && vote.source != Source::Torn);
        let order = |vote: &&Vote| {
            (
                vote.sighting.standing == Standing::Damaged,
                vote.sighting.standing == Standing::Quoted,
                vote.sighting.rank,
            )
        };
        failures.min_by_key(order).filter(|_| !self.words().are_options)
    }

    fn unanimous(&self) -> Result<Choice<'a>, Problem> {
        if let Some(cut) = self.evidence.cut() {
            return Err(cut);
        }
        let holder = self.answers().min_by_key(|vote| vote.sighting.rank);
        // With no whole answer, the damage is what to mend, whatever its votes say.
        if let Some(damage) = holder.is_none().then(|| self.telling_damage()).flatten() {
            return Err(damage);
        }
        let mut voters = self.voters();
        let first = voters.next();
        let dissent = |vote: &&Vote| {
            vote.source == Source::Torn || first.is_some_and(|first| !first.agrees_with(vote, self.words()))
        };
        if let Some((first, second)) =
            first.zip(first.filter(|first| first.source == Source::Torn).or_else(|| voters.find(dissent)))
        {
            return Err(self.disagreement(first, second));
        }
        let holder = holder.ok_or_else(|| self.nothing_usable())?;
        let is_from_object = self.answers().any(|vote| vote.form == Form::Object);
        let stops =
            |vote: &&Vote| vote.weight == Weight::Objection || (vote.weight == Weight::Caveat && !is_from_object);
        self.check_objections(holder, self.poll.votes.iter().filter(stops))?;
        if let Some(other) = self.poll.votes.iter().find(|other| self.leans_to_another_option(holder, other)) {
            return Err(self.disagreement(holder, other));
        }
        self.check_ending(
            holder.sighting,
            self.answers().any(|vote| self.evidence.settings.at_end && self.evidence.is_at_end(vote.sighting)),
        )?;
        Ok(chosen(holder, Rule::Unanimous))
    }

    fn pick(&self, pick: Pick) -> Option<&'a Sighting<'a>> {
        match pick {
            Pick::First => self.first_candidate(|_| true),
            Pick::Last => {
                self.answers().next_back().map(|vote| vote.sighting).or_else(|| self.candidates().next_back())
            }
        }
    }

    /// Whether `sighting` follows the last answer that holds the field.
    fn is_after(&self, picked: Option<&Sighting>, sighting: &Sighting) -> bool {
        let answer = picked.filter(|picked| !self.poll.of(picked).is_empty());
        answer.is_none_or(|answer| {
            self.evidence.index(sighting) > self.evidence.index(answer)
                && !(answer.is_mended() && answer.holds(sighting))
        })
    }

    fn picked(&self, pick: Pick) -> Result<Choice<'a>, Problem> {
        let sighting = self.pick(pick).ok_or_else(|| self.nothing_usable())?;
        let vote = self.poll.of(sighting).iter().find(|vote| vote.can_answer());
        let is_late = |other: &Sighting| pick == Pick::Last && self.is_after(Some(sighting), other);
        if let Some(cut) = self
            .evidence
            .sightings
            .iter()
            .find(|other| other.is_cut() && (is_late(other) || self.evidence.is_outside(other)))
        {
            return Err(self.evidence.damage(cut));
        }
        // A sentence that repeats the answer takes nothing back.
        let takes_back = |late: &&Vote| is_pair(late) || !vote.is_some_and(|own| own.agrees_with(late, self.words()));
        let mut late = self.voters().filter(|late| is_late(late.sighting) && !self.evidence.is_outside(late.sighting));
        if let Some(late) = late.find(|late| takes_back(late) && late.form != Form::PairBeforeRepair) {
            return Err(Kind::VoteAfterLast(late.cite(self.evidence)).into());
        }
        if let Some(torn) = vote.filter(|vote| vote.source == Source::Torn) {
            return Err(self.disagreement(torn, torn));
        }
        let dissents = |other: &Vote| {
            if self.words().are_options {
                !vote.is_some_and(|own| own.agrees_with(other, self.words()))
            } else {
                !other.passes()
            }
        };
        if let Some(outside) = self.voters().find(|other| self.evidence.is_outside(other.sighting) && dissents(other)) {
            return Err(Kind::OutsideObjection(outside.cite(self.evidence)).into());
        }
        let is_heard =
            |other: &Sighting| is_late(other) || self.evidence.is_outside(other) || std::ptr::eq(other, sighting);
        let stops = |other: &&Vote| {
            is_heard(other.sighting)
                && (other.weight == Weight::Objection
                    || (other.weight == Weight::Caveat && sighting.object().is_none()))
        };
        vote.map_or(Ok(()), |vote| self.check_objections(vote, self.poll.votes.iter().filter(stops)))?;
        self.check_ending(sighting, self.evidence.is_at_end(sighting))?;
        Ok(Choice { sighting, vote, rule: if pick == Pick::First { Rule::PickedFirst } else { Rule::PickedLast } })
    }

    fn check_objections(
        &self,
        answer: &Vote,
        mut objections: impl Iterator<Item = &'a Vote<'a>>,
    ) -> Result<(), Problem> {
        let objection = (answer.leaning(self.words()) == Some(Token::Pass)).then(|| objections.next()).flatten();
        objection.map_or(Ok(()), |objection| {
            Err(Kind::Disagreement(answer.cite(self.evidence), objection.cite(self.evidence)).into())
        })
    }

    /// `improve, but keep the tests` is no answer, yet it is not `approve`.
    fn leans_to_another_option(&self, answer: &Vote, other: &Vote) -> bool {
        let (Seen::Statement(statement), words) = (&other.sighting.seen, self.words()) else { return false };
        let option = (words.are_options && statement.scope != Scope::History)
            .then(|| words.spelling(statement.word()))
            .flatten();
        option.is_some() && option != answer.word.as_deref().and_then(|word| words.spelling(word))
    }

    fn check_ending(&self, answer: &Sighting, is_at_end: bool) -> Result<(), Problem> {
        if is_at_end || !self.evidence.settings.at_end {
            Ok(())
        } else {
            Err(Kind::NotAtEnd.at(self.evidence.place(answer)))
        }
    }

    fn disagreement(&self, first: &Vote, second: &Vote) -> Problem {
        let cite = |vote: &Vote| vote.cite(self.evidence);
        match self.poll.of(second.sighting) {
            [own, other, ..] if second.source == Source::Torn => Kind::Disagreement(cite(own), cite(other)).into(),
            _ if second.source == Source::Torn => {
                Kind::Duplicate(self.evidence.settings.rules.field.clone()).at(self.evidence.place(second.sighting))
            }
            _ => Kind::Disagreement(cite(first), cite(second)).into(),
        }
    }

    /// A cut, or else broken JSON that holds a vote.
    fn telling_damage(&self) -> Option<Problem> {
        let mut damaged = self.voters().filter(|vote| vote.form == Form::PairInDamage);
        let voting =
            damaged.next().and_then(|vote| self.evidence.damage_around(vote.sighting)).filter(|span| span.is_broken());
        self.evidence.cut().or_else(|| voting.map(|span| self.evidence.damage(span)))
    }

    /// Why no candidate can be the answer: the most telling thing that was seen instead.
    pub fn nothing_usable(&self) -> Problem {
        let (evidence, rules) = (self.evidence, &self.evidence.settings.rules);
        let weighing = |weight: Weight| self.poll.votes.iter().filter(move |vote| vote.weight == weight);
        let broken = || {
            evidence
                .sightings
                .iter()
                .find(|sighting| sighting.is_broken() && !rules.prose)
                .map(|span| evidence.damage(span))
        };
        let unowned = |sighting: &Sighting| match sighting.standing {
            Standing::Reasoning => Some(Kind::OnlyInReasoning.at(evidence.place(sighting))),
            Standing::Quoted => Some(Kind::OnlyQuoted.at(evidence.place(sighting))),
            _ => None,
        };
        let of_vote = |vote: &Vote| {
            let is_sentence = matches!(vote.sighting.seen, Seen::Statement(statement) if statement.said == Said::Text);
            let kind = if is_sentence { Kind::Unreadable } else { Kind::NotAnAnswer };
            vote.sighting
                .object()
                .and_then(|_| unowned(vote.sighting))
                .unwrap_or_else(|| kind(vote.cite(evidence)).into())
        };
        // Of the things that a review says, its verdict tells most and an item's status least.
        let key_order = |vote: &&Vote| match vote.sighting.seen {
            Seen::Statement(statement) => (statement.role != Role::Named, is_status_key(statement.key)),
            _ => (true, true),
        };
        let template = || self.poll.templates.first().map(|template| Kind::Template.at(evidence.place(template)));
        (self.telling_damage())
            .or_else(|| weighing(Weight::Caveat).next().map(|vote| Kind::Qualified(vote.cite(evidence)).into()))
            .or_else(|| self.voters().next().map(of_vote))
            .or_else(broken)
            .or_else(|| {
                weighing(Weight::Echo)
                    .chain(weighing(Weight::Objection).filter(|_| rules.prose))
                    .min_by_key(key_order)
                    .map(of_vote)
            })
            .or_else(template)
            .or_else(|| evidence.objects().filter(|_| !rules.prose).find_map(|(sighting, _)| unowned(sighting)))
            .unwrap_or_else(|| {
                if rules.reads_statements() || rules.tag.is_some() { Kind::NoStatement } else { Kind::NoObject }.into()
            })
    }
}

fn chosen<'a>(vote: &'a Vote<'a>, rule: Rule) -> Choice<'a> {
    Choice { sighting: vote.sighting, vote: Some(vote), rule }
}

fn is_pair(vote: &Vote) -> bool {
    matches!(vote.sighting.seen, Seen::Pair(_))
}
