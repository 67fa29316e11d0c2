//! What was wrong with the form of a reply, in words for the agent that wrote it.

use crate::problem::{Cause, Kind, Problem};

/// It completes "Your answer could not be accepted, as". None if the reply gave no answer at all.
///
/// It quotes neither the reply nor a condition, so it holds no answer and gives no threshold away.
pub fn flaw(problem: &Problem) -> Option<&'static str> {
    Some(match (&*problem.kind, problem.cause()) {
        (Kind::Qualified(_), _) => "it sets a condition",
        (Kind::NotAtEnd | Kind::PassNotAtEnd, _) => "more text follows it",
        (Kind::NoNonce { .. }, _) => "it holds no JSON object with the nonce",
        (Kind::Template, _) => "its values were not filled in",
        (Kind::NoSeverity | Kind::UnknownSeverity(_), _) => "a finding has no known severity, such as high or low",
        (Kind::NoVerdict(_) | Kind::NoSubject(_) | Kind::NullVerdict(_), _) | (_, Cause::Unmet) => {
            "a value that was asked for is missing, or has the wrong type"
        }
        (_, Cause::Conflict) => "it gives, or quotes, answers that differ",
        (_, Cause::Truncated) => "it is cut off",
        (_, Cause::Malformed) => "its JSON is not valid",
        (_, Cause::UnknownWord | Cause::Invalid) => "it does not use the words that were asked for",
        _ => return None,
    })
}
