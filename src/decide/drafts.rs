//! Under a nonce, a whole failing review that only lacks the nonce. It is the agent's own draft, and stops a later pass.

use super::evidence::Evidence;
use super::gate;
use super::settings::{Keep, Settings, Task};
use crate::envelope::Part;
use crate::json::{Object, Type};
use crate::problem::{Problem, ProblemKind};
use crate::scan::{self, NONCE_KEY, nonce};
use crate::text::{first_line, head, starts_line};
use crate::token::Token;

/// Room for the marks that may close a line.
const LINE_END_REACH: usize = 64;

/// `parts` hold what the agent said before its pass.
pub fn check(parts: &[Part], settings: &Settings) -> Result<(), Problem> {
    let Task::Gate(gate) = &settings.task else { return Ok(()) };
    let mut without_nonce = Settings { forbidden_text: Vec::new(), keep: Keep::default(), ..settings.clone() };
    without_nonce.scan.nonce = None;
    without_nonce.scan.repair = true;
    let scan = scan::scan(parts, None, &without_nonce.scan)?;
    // The form that the agent was given is read as it is under a nonce, with the wider words and conditions.
    let under_nonce = Settings { scan: settings.scan.clone(), ..without_nonce.clone() };
    let evidence = Evidence::new(&under_nonce, parts, &scan, parts.iter().map(|part| part.text().len()).sum());
    for (index, object) in evidence.objects() {
        if is_review_without_nonce(object) && has_own_lines(index, &evidence) {
            let alone = Evidence { sightings: &evidence.sightings[index..=index], ..evidence.clone() };
            if gate::decide(&alone, gate)?.outcome.decision.token == Token::Fail {
                return Err(ProblemKind::FailingDraft.into());
            }
        }
    }
    Ok(())
}

/// An object with another nonce is quoted from another run.
fn is_review_without_nonce(object: &Object) -> bool {
    let mut nonces = object.named(NONCE_KEY).map(|(_, nonce)| nonce);
    object.named("findings").next().is_some()
        && nonces.all(|nonce| nonce.kind() == Type::Null || nonce.0 == r#""""# || nonce.is_unfilled())
}

fn has_own_lines(index: usize, evidence: &Evidence) -> bool {
    let sighting = &evidence[index];
    let text = evidence.part(index).text();
    nonce::is_own_line(sighting.source, &text[sighting.span.start..])
        && starts_line(text, sighting.span.start)
        && nonce::may_follow_pass(first_line(head(&text[sighting.span.end..], LINE_END_REACH)))
}
