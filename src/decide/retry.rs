//! Whether `ask` may put its question again.

use super::outcome::Decision;
use super::pipeline::decide_once;
use super::settings::Settings;
use crate::envelope::{self, Part, Request};
use crate::problem::{Cause, Kind};
use crate::standing::Standing;
use crate::words::Token;

/// Only the form of a reply gets a second chance. Asking again after a failure would be asking until it passes.
pub fn may_ask_again(output: &str, decision: &Decision, settings: &Settings) -> bool {
    let Some(problem) = decision.problem() else { return false };
    let is_beyond_form = matches!(problem.cause(), Cause::AgentError | Cause::TooLarge | Cause::Unreadable);
    if is_beyond_form || matches!(*problem.kind, Kind::LacksText(_)) {
        return false;
    }
    let as_prose = decide_once(output, &settings.as_prose()).decision;
    as_prose.token == Token::Pass || as_prose.cause().is_some_and(|cause| cause != Cause::TooLarge)
}

/// The agent's words in `output`, without the records around them.
pub fn own_words(output: &str, settings: &Settings) -> String {
    let request = Request::plain(settings.wrapping, settings.tool.as_deref());
    let parts = envelope::unwrap(output, &request).map(|answer| answer.parts).unwrap_or_default();
    let own: Vec<&str> = parts.iter().filter(|part| part.standing == Standing::Own).map(Part::text).collect();
    own.join("\n")
}
