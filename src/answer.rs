//! From agent text to the one object that is its answer, for `extract-json`.

use crate::envelope::{self, Wrapping};
use crate::extract::{Pick, Rules, Tally, Trace};
use crate::findings::Review;
use crate::json::Field;
use crate::outcome::{Decision, Outcome};
use crate::text::Input;
use crate::words::Token;

/// How an answer is found and chosen. `gate` adds to this.
pub struct Extractor {
    pub wrapping: Wrapping,
    pub field: Field,
    pub rules: Rules,
    pub pick: Option<Pick>,
    pub explain: bool,
}

impl Extractor {
    pub fn tally(&self) -> Tally<'_> {
        Tally::new(&self.rules, &self.field, self.pick, Trace::new(self.explain))
    }

    pub fn extract(&self, input: Input) -> Outcome {
        let mut tally = self.tally();
        let unwrapped = match envelope::read(input, self.wrapping, &self.rules, &mut tally) {
            Ok(unwrapped) => unwrapped,
            Err(fallback) => return fallback.into(),
        };
        let (decision, answer) = match tally.choose(unwrapped.fault.as_ref()) {
            Ok((answer, rule)) => {
                let token = answer.vote.as_ref().and_then(|vote| vote.meaning).unwrap_or(Token::Insufficient);
                (
                    Decision::new(token, format!("the object at {} is the answer: {rule}", answer.place)),
                    answer.object.clone(),
                )
            }
            Err(fallback) => (fallback.into(), None),
        };
        Outcome { decision, answer, review: Review::default(), trace: tally.trace, format: unwrapped.format }
    }
}
