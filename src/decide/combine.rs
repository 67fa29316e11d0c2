//! One decision from those on several files.

use std::collections::HashSet;

use super::findings::Review;
use super::outcome::Outcome;
use crate::diff::NotShown;
use crate::problem::Cause;
use crate::token::Token;

#[derive(Default)]
pub struct Panel {
    /// One outcome for each token: the first pass, the worst undecided one and the first failure.
    speakers: [Option<Outcome>; 3],
    review: Review,
    causes: Vec<Option<Cause>>,
    not_shown: Vec<NotShown>,
    /// Each named input, and its token.
    pub inputs: Vec<(String, Token)>,
}

impl Panel {
    pub fn add(&mut self, mut outcome: Outcome) {
        self.review.merge(std::mem::take(&mut outcome.review), self.inputs.len());
        self.inputs.extend(outcome.decision.input.clone().map(|name| (name, outcome.decision.token)));
        if outcome.decision.token == Token::Insufficient {
            self.causes.push(outcome.decision.allowable_cause());
            self.causes.append(&mut outcome.decision.other_causes);
        }
        self.not_shown.append(&mut outcome.coverage.not_shown);
        let speaker = &mut self.speakers[outcome.decision.token as usize];
        if speaker.as_ref().is_none_or(|known| outcome.decision.badness() > known.decision.badness()) {
            *speaker = Some(outcome);
        }
    }

    /// The deciding input's outcome, with the findings of all. Without a quorum every input must pass.
    pub fn decide(&mut self, quorum: Option<usize>) -> Outcome {
        let count = |token: Token| self.inputs.iter().filter(|(_, own)| *own == token).count();
        let passed = count(Token::Pass);
        let open = count(Token::Insufficient);
        let quorum = quorum.filter(|_| self.inputs.len() > 1);
        let speaker = match quorum {
            None => self.speakers.iter_mut().rev().find_map(Option::take),
            Some(needed) if passed >= needed => self.speakers[Token::Pass as usize].take(),
            Some(needed) if passed + open >= needed => self.speakers[Token::Insufficient as usize].take(),
            Some(_) => self.speakers[Token::Fail as usize].take(),
        };
        let mut outcome = Outcome { review: std::mem::take(&mut self.review), ..speaker.unwrap_or_default() };
        outcome.decision.quorum = quorum.map(|needed| (passed, needed));
        outcome.decision.other_causes = std::mem::take(&mut self.causes);
        // Several reviewers of one change list the same files.
        let mut listed = HashSet::new();
        outcome.coverage.not_shown = self.not_shown.drain(..).filter(|file| listed.insert(file.clone())).collect();
        outcome.review.sort();
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::decide::outcome::{Decision, Reason};
    use crate::token::Token::{Fail, Insufficient, Pass};

    #[test]
    fn a_quorum_is_open_for_as_long_as_the_undecided_could_make_it() {
        for (quorum, wanted) in [(Some(1), Pass), (Some(2), Insufficient), (Some(3), Fail), (None, Fail)] {
            let mut panel = Panel::default();
            for token in [Fail, Pass, Insufficient] {
                panel
                    .add(Decision { input: Some(String::new()), ..Decision::new(token, Reason::NothingBlocks) }.into());
            }
            assert_eq!(panel.decide(quorum).decision.token, wanted);
        }
    }
}
