//! What was wrong with the form of a reply, in words for the agent that wrote it.

use crate::problem::{Cause, Problem, ProblemKind};

/// It completes "Your answer could not be accepted, as". None if the reply gave no answer at all.
///
/// It quotes neither the reply nor a condition, so it holds no answer and gives no threshold away.
pub fn feedback(problem: &Problem) -> Option<&'static str> {
    Some(match (&*problem.kind, problem.cause()) {
        (ProblemKind::Qualified(_), _) => "it sets a condition",
        (ProblemKind::NotAtEnd | ProblemKind::PassNotAtEnd, _) => "more text follows it",
        (ProblemKind::NoNonce { .. }, _) => "it holds no JSON object with the nonce",
        (ProblemKind::Template, _) => "its values were not filled in",
        (ProblemKind::NoSeverity | ProblemKind::UnknownSeverity(_), _) => {
            "a finding has no known severity, such as high or low"
        }
        (ProblemKind::NoVerdict(_) | ProblemKind::NoSubject(_) | ProblemKind::NullVerdict(_), _)
        | (_, Cause::Unmet) => "a value that was asked for is missing, or has the wrong type",
        (_, Cause::Conflict) => "it gives, or quotes, answers that differ",
        (_, Cause::Truncated) => "it is cut off",
        (_, Cause::Malformed) => "its JSON is not valid",
        (_, Cause::UnknownWord | Cause::Invalid) => "it does not use the words that were asked for",
        (_, Cause::NoInput | Cause::NoJson | Cause::NoField) => return None,
        (_, Cause::Unreadable | Cause::TooLarge | Cause::AgentError | Cause::Timeout | Cause::Unseen) => return None,
    })
}
