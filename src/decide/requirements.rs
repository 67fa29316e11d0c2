//! `--require`: conditions that everything that votes must meet.

use super::evidence::Evidence;
use super::outcome::Reason;
use super::statements;
use super::vote::Poll;
use crate::condition::{Condition, Subject};
use crate::problem::{Form, Kind, Problem, Test};
use crate::scan::Sighting;
use crate::standing::Standing;

#[derive(Default)]
pub struct Examined {
    pub failure: Option<Reason>,
    pub unmet: Option<Problem>,
}

pub fn examine(
    evidence: &Evidence,
    poll: &Poll,
    conditions: &[Condition],
    is_heard: impl Fn(&Sighting) -> bool,
) -> Examined {
    let mut examined = Examined::default();
    let voters = || poll.votes.iter().filter(|vote| vote.must_agree() && is_heard(vote.sighting));
    let nothing = if evidence.settings.rules.reads_statements() { Kind::NothingStated } else { Kind::NothingToJudge };
    for condition in conditions {
        let test = || Test::Require(condition.source.clone());
        let mut note = |sighting: &Sighting, truth: Result<bool, Problem>| match truth {
            Ok(false) if examined.failure.is_none() => {
                let (at, is_in_object) = (evidence.place(sighting), sighting.object().is_some());
                examined.failure = Some(Reason::Judged { test: test(), holds: false, at, is_in_object });
            }
            Err(why) if examined.unmet.is_none() => {
                examined.unmet = Some(Kind::CannotJudge { test: test(), why }.at(evidence.place(sighting)))
            }
            _ => {}
        };
        let mut is_judged = false;
        for (sighting, object) in voters().filter_map(|vote| Some((vote.sighting, vote.sighting.object()?))) {
            let truth = condition.evaluate(Subject::Object(object));
            is_judged |= sighting.standing == Standing::Own;
            note(
                sighting,
                truth.or_else(|why| if sighting.standing == Standing::Damaged { Ok(true) } else { Err(why) }),
            );
        }
        let fields = if is_judged { Vec::new() } else { condition.fields() };
        let picked: Vec<_> = fields.iter().filter_map(|field| statements::own(evidence, field)).collect();
        for (stated, truth) in statements::judge(evidence, condition, &fields) {
            let is_picked = || picked.iter().any(|own| std::ptr::eq(own.sighting, stated.sighting));
            if (stated.is_answer || truth.is_ok()) && (evidence.settings.pick.is_none() || is_picked()) {
                is_judged |= stated.is_answer;
                note(stated.sighting, truth);
            }
        }
        let damaged = voters()
            .find(|vote| vote.form == Form::PairInDamage)
            .map(|vote| Kind::DamagedVoter(test()).at(evidence.place(vote.sighting)));
        examined.unmet = examined.unmet.or(damaged).or_else(|| (!is_judged).then(|| nothing(test()).into()));
    }
    examined
}
