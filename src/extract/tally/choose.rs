//! The rules that turn a tally into one answer, or into the reason that there is none.

use super::{Answer, Latecomer, Pick, Tally};
use crate::extract::{Hint, Source, Vote};
use crate::fallback::{Cause, Fallback};
use crate::json::Value;

/// An answer and the rule that chose it, in words.
pub type Choice<'t> = Result<(&'t Answer, &'static str), Fallback>;

impl Tally<'_> {
    /// `run_fault` is what was wrong with the agent's run. Only a failure outweighs it.
    pub fn choose(&self, run_fault: Option<&Fallback>) -> Choice<'_> {
        match (self.pick, &self.failure, run_fault) {
            (None, Some(failure), _) => Ok((failure, "one whole failure outweighs any pass")),
            (_, _, Some(fault)) => Err(fault.clone()),
            (Some(pick), ..) => self.picked(pick),
            (None, ..) if self.first_vote.is_none() && self.conflict.is_none() => {
                let first = self.first.as_ref().ok_or_else(|| self.nothing_usable())?;
                Ok((
                    first,
                    "nothing votes, so the first object is taken (`json` fences, then other fences, then prose)",
                ))
            }
            (None, ..) => self.unanimous(),
        }
    }

    /// A vote that fails a gate, wherever it stands. Under `--pick`, only a failure stated in prose after the last answer.
    pub fn fatal_vote(&self) -> Option<&Vote> {
        match (self.pick, &self.after_last) {
            (None, _) => self.failing_vote.as_ref(),
            _ if self.failing_vote.as_ref().is_some_and(|vote| vote.outside) => self.failing_vote.as_ref(),
            (Some(Pick::Last), Some(Latecomer::Vote(vote))) if vote.source == Source::Mention && vote.fails() => {
                Some(vote)
            }
            (Some(_), _) => None,
        }
    }

    /// Why `answer`, which has no vote, decides nothing.
    pub fn lacks_field(&self, answer: &Answer) -> Fallback {
        if let Some(damage) = self.cut.or(self.damage.filter(|damage| damage.holds_vote)) {
            return self.hinted(damage.fallback());
        }
        let missing = Cause::NoField.because(format!("the object at {} has no field {}", answer.place, self.field));
        match answer.object.as_deref().and_then(|object| self.field.one_level_down(Value::new(object))) {
            Some(path) => missing.remedy(format!("add --field {path} to read the nested one")),
            None => self.hinted(missing),
        }
    }

    fn unanimous(&self) -> Choice<'_> {
        if let Some(cut) = &self.cut {
            return Err(cut.fallback());
        }
        let holder = self.holder.as_ref();
        // With no whole answer, the damage is what to mend, whatever its votes say.
        let only_damage = holder.is_none() && self.damage.is_some_and(|damage| damage.holds_vote);
        if let Some(conflict) = self.conflict.as_ref().filter(|_| !only_damage) {
            return Err(conflict.clone());
        }
        let holder = holder.ok_or_else(|| self.nothing_usable())?;
        self.check_ending(holder, self.has_ending)?;
        Ok((holder, "every vote agrees and nothing is cut off"))
    }

    fn picked(&self, pick: Pick) -> Choice<'_> {
        let (answer, rule) = match pick {
            Pick::First => (&self.first, "--pick first takes it without a vote"),
            Pick::Last => (&self.last, "--pick last takes it without a vote"),
        };
        let answer = answer.as_ref().ok_or_else(|| self.nothing_usable())?;
        let latecomer = self.after_last.as_ref().filter(|_| pick == Pick::Last).and_then(|late| late.overrules(answer));
        if let Some(fallback) = latecomer.or_else(|| answer.conflict.as_ref().or(self.objection.as_ref()).cloned()) {
            return Err(fallback);
        }
        self.check_ending(answer, answer.at_end)?;
        Ok((answer, rule))
    }

    fn check_ending(&self, answer: &Answer, is_at_end: bool) -> Result<(), Fallback> {
        if is_at_end || !self.rules.at_end {
            return Ok(());
        }
        let detail = format!("text follows the answer at {}, and --at-end allows none", answer.place);
        Err(Cause::Unmet.because(detail).remedy("tell the agent to end with its verdict"))
    }

    /// Why no candidate can be the answer: the most telling thing that was seen instead.
    fn nothing_usable(&self) -> Fallback {
        let damage = self.cut.or(self.damage.filter(|damage| damage.holds_vote || self.first_vote.is_none()));
        self.hinted(if let Some(damage) = damage {
            damage.fallback()
        } else if let Some(tag) = self.retraction {
            Cause::NoJson.because(format!("the only answer is part of the reasoning that ends at {tag}"))
        } else if let Some(vote) = &self.first_vote {
            let fallback = Cause::NoJson.because(format!("{vote}, but is not a whole answer"));
            if vote.source == Source::Mention && self.hint.is_none() {
                return fallback
                    .remedy("tell the agent to give its verdict alone on a line, not in a sentence or a quote");
            }
            fallback
        } else if let Some(place) = self.template {
            Cause::NoField.because(format!("the object at {place} is a template, not an answer"))
        } else {
            Cause::NoJson.because("the text holds no JSON object")
        })
    }

    fn hinted(&self, fallback: Fallback) -> Fallback {
        Hint::apply(self.hint.as_ref(), fallback)
    }
}

impl Latecomer {
    fn overrules(&self, answer: &Answer) -> Option<Fallback> {
        match self {
            Self::Cut(damage) => Some(damage.fallback()),
            // A sentence that repeats the answer takes nothing back.
            Self::Vote(vote)
                if vote.source == Source::Mention && answer.vote.as_ref().is_some_and(|own| own.agrees_with(vote)) =>
            {
                None
            }
            Self::Vote(vote) => Some(Cause::Malformed.because(format!("{vote} after the last whole answer"))),
        }
    }
}

pub fn disagreement(first: &Vote, second: &Vote) -> Fallback {
    let detail = if first.place.offset == second.place.offset {
        format!("{first} and also {}", second.shown_word())
    } else {
        format!("{first}, but {second}")
    };
    Cause::Conflict.because(detail).remedy("tell the agent to give one verdict and quote no other")
}

pub fn objection(vote: &Vote) -> Fallback {
    Cause::Conflict.because(format!("outside the agent's answer, {vote}"))
}
