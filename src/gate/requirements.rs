//! `--require`: conditions that every voting object must meet.

use crate::condition::Condition;
use crate::extract::Standing;
use crate::fallback::{Cause, Fallback};
use crate::json::Value;
use crate::outcome::Decision;
use crate::text::Place;
use crate::text::inert::quote;
use crate::words::Token;

pub struct Requirements<'g> {
    conditions: &'g [Condition],
    has_checked: bool,
    broken: Option<(&'g Condition, Place)>,
    unknown: Option<(&'g Condition, Place, Fallback)>,
}

impl<'g> Requirements<'g> {
    pub fn new(conditions: &'g [Condition]) -> Self {
        Self { conditions, has_checked: false, broken: None, unknown: None }
    }

    pub fn check(&mut self, object: Value, place: Place, standing: Standing) {
        self.has_checked |= standing == Standing::Candidate;
        for condition in self.conditions {
            match condition.evaluate(object) {
                Ok(false) => _ = self.broken.get_or_insert((condition, place)),
                Err(why) if standing != Standing::InDamage => _ = self.unknown.get_or_insert((condition, place, why)),
                _ => {}
            }
        }
    }

    pub fn failure(&self) -> Option<Decision> {
        let (condition, place) = self.broken?;
        let decision = Decision::new(Token::Fail, format!("{} is false for the object at {place}", flag(condition)));
        Some(decision.advise("improve the work until it meets the requirement, or relax --require"))
    }

    pub fn unmet(&self) -> Option<Fallback> {
        if let Some((condition, place, why)) = &self.unknown {
            let detail = format!("{} cannot be judged at {place}: {}", flag(condition), why.detail);
            let remedy = why.remedy.as_deref().unwrap_or("tell the agent to give that field, with that type");
            return Some(Cause::Unmet.because(detail).remedy(remedy));
        }
        let condition = self.conditions.first().filter(|_| !self.has_checked)?;
        let detail = format!("{} needs a JSON object with the verdict in it, and the answer is none", flag(condition));
        Some(Cause::Unmet.because(detail).remedy("tell the agent to answer in JSON"))
    }
}

fn flag(condition: &Condition) -> String {
    format!("--require {}", quote(&condition.to_string()))
}
