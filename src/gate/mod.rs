//! From agent text to pass, fail or undecided. Everything here can only lower what the extractor chose.

mod phrases;
mod requirements;

use phrases::Phrases;
use requirements::Requirements;

use crate::answer::Extractor;
use crate::condition::Condition;
use crate::envelope;
use crate::extract::{Answer, Event, Found, Observer, Role, Standing, Tally};
use crate::fallback::{Cause, Fallback};
use crate::findings::{Collector, Reader, Severities};
use crate::json::{Field, Str, Value};
use crate::outcome::{Decision, Outcome};
use crate::text::Input;
use crate::words::{Token, unknown_word};

pub struct Gate {
    pub extractor: Extractor,
    pub severities: Severities,
    pub conditions: Vec<Condition>,
    pub required_text: Vec<String>,
    pub forbidden_text: Vec<String>,
    /// How many findings of each severity to keep for reports.
    pub keep: usize,
}

impl Gate {
    pub fn judge(&self, input: Input) -> Outcome {
        let Extractor { wrapping, rules, field, pick, .. } = &self.extractor;
        let mut hearing = Hearing {
            tally: self.extractor.tally(),
            findings: Collector::new(&self.severities, Reader::Gate, self.keep),
            requirements: Requirements::new(&self.conditions),
            phrases: Phrases::new(&self.required_text, &self.forbidden_text),
            parent: field.parent(),
            is_picking: pick.is_some(),
        };
        let unwrapped = match envelope::read(input, *wrapping, rules, &mut hearing) {
            Ok(unwrapped) => unwrapped,
            Err(fallback) => return fallback.into(),
        };
        let choice = hearing.tally.choose(unwrapped.fault.as_ref()).map(|(answer, rule)| (answer.clone(), rule));
        let answer = choice.as_ref().ok().and_then(|(answer, _)| answer.object.clone());
        if let Ok((picked, _)) = &choice {
            hearing.examine_picked(picked);
        }
        let decision = hearing.failure().map_or_else(|| hearing.decide(choice), Ok).unwrap_or_else(Decision::from);
        Outcome {
            decision,
            answer,
            review: hearing.findings.review,
            trace: hearing.tally.trace,
            format: unwrapped.format,
        }
    }
}

/// Everything that listens to the one scan.
struct Hearing<'g> {
    tally: Tally<'g>,
    findings: Collector<'g>,
    requirements: Requirements<'g>,
    phrases: Phrases<'g>,
    /// With `--field review.verdict`, the findings are likely in `review` too.
    parent: Option<Field>,
    is_picking: bool,
}

impl Observer for Hearing<'_> {
    fn see(&mut self, event: Event) {
        if let Event::Object(found) = &event {
            return self.object(found);
        }
        self.phrases.note(&event);
        self.findings.evidence.note(&event, self.findings.severities);
        self.tally.see(event);
    }
}

impl Hearing<'_> {
    fn object(&mut self, found: &Found) {
        let role = self.tally.object(found);
        // A verdict that `--pick` passes over takes its findings and its figures with it.
        if self.is_picking && role == Role::Voter && found.standing != Standing::Outside {
            return;
        }
        if role == Role::Voter {
            self.requirements.check(found.object, found.place, found.standing);
        }
        let findings = &mut self.findings;
        with_parents(found.object, self.parent.as_ref(), |object| {
            _ = findings.object(object, found, role == Role::Template)
        });
    }

    fn examine_picked(&mut self, picked: &Answer) {
        if let Some(object) = picked.object.as_ref().filter(|_| self.is_picking && picked.vote.is_some()) {
            self.requirements.check(Value::new(object), picked.place, Standing::Candidate);
            with_parents(Value::new(object), self.parent.as_ref(), |object| {
                _ = self.findings.result(object, picked.place)
            });
        }
    }

    /// What fails the gate whatever else the text holds.
    fn failure(&self) -> Option<Decision> {
        if let Some(vote) = self.tally.fatal_vote() {
            let decision = Decision::new(Token::Fail, format!("{vote}, and one failing vote fails the gate"));
            return Some(decision.advise(
                "fix what the agent reports; if that vote is only a quote, tell the agent to quote no verdict",
            ));
        }
        let blocking = self.findings.evidence.blocking.as_deref().map(Decision::blocked_by);
        blocking.or_else(|| self.requirements.failure()).or_else(|| self.phrases.failure())
    }

    fn decide(&self, choice: Result<(Answer, &str), Fallback>) -> Result<Decision, Fallback> {
        let (answer, rule) = choice?;
        let vote = answer.vote.as_ref().ok_or_else(|| self.lacks_verdict(&answer))?;
        let token = match vote.meaning {
            Some(token) => token,
            None if vote.is_null => {
                return Err(Cause::NoField.because(format!("{} has null for a verdict", vote.subject())));
            }
            None => return Err(unknown_word(&vote.subject(), vote.word.as_deref().unwrap_or_default())),
        };
        if token == Token::Pass {
            let obstacle = self
                .findings
                .evidence
                .against_pass()
                .or_else(|| self.requirements.unmet())
                .or_else(|| self.phrases.unmet());
            obstacle.map_or(Ok(()), Err)?;
        }
        let decision = Decision::new(token, format!("{vote}; {rule}"));
        Ok(if token == Token::Insufficient {
            decision.advise("the agent itself could not decide; read its answer to see what it lacked")
        } else {
            decision
        })
    }

    fn lacks_verdict(&self, answer: &Answer) -> Fallback {
        let fallback = self.tally.lacks_field(answer);
        if fallback.cause == Cause::NoField && fallback.remedy.is_none() && self.findings.evidence.has_result() {
            return fallback.remedy("to decide on its findings alone, pipe it through `verdict load-findings` first");
        }
        fallback
    }
}

fn with_parents<'a>(object: Value<'a>, parent: Option<&Field>, mut read: impl FnMut(Value<'a>)) {
    read(object);
    if let Some(parent) = parent {
        parent.visit(object, Str::is_in_any_case, &mut read);
    }
}
