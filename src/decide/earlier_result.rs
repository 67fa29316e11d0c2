//! A result that `ask --json` or `gate --json` wrote, when `gate` reads it. A crash must not become the agent's own doubt.

use super::evidence::Evidence;
use super::outcome::{NotAllowed, Outcome, Reason};
use crate::diff::{Hidden, NotShown};
use crate::json::{Object, Value};
use crate::problem::{Cause, Problem, ProblemKind};
use crate::source::Source;
use crate::token::Token;

/// Gives `outcome` the cause and the files not shown of each result in the text. It never changes the token.
pub fn carry_over(evidence: &Evidence, outcome: &mut Outcome) {
    // An answer with the nonce is the agent's, whatever it looks like.
    if evidence.settings.scan.nonce.is_some() {
        return;
    }
    let own = evidence.objects().filter(|(index, _)| evidence[*index].source == Source::Own);
    for result in own.map(|(_, object)| object).filter(|object| is_result(object)) {
        outcome
            .coverage
            .not_shown
            .extend(member(result, "not_shown").into_iter().flat_map(Value::items).filter_map(not_shown));
        let decision = &mut outcome.decision;
        if decision.token != Token::Insufficient {
            continue;
        }
        let cause = member(result, "cause").and_then(|cause| Cause::named(&cause.text()));
        if let (Some(cause), None) = (cause, decision.problem()) {
            decision.reason = Reason::Problem(Problem::from(ProblemKind::EarlierResult(cause)));
        }
        decision.other_causes.push(cause);
        // Only `ask`, whose results have a `usage`, always checks whether a reply with no answer objects.
        let may_object = cause == Some(Cause::NoJson) && member(result, "usage").is_none();
        if may_object || member(result, "allowable").is_some() {
            decision.not_allowed = Some(NotAllowed::EarlierResult);
        }
    }
}

fn is_result(object: &Object) -> bool {
    let is_token =
        |word: Value| [Token::Pass, Token::Fail, Token::Insufficient].iter().any(|token| token.name() == word.text());
    member(object, "cause").is_some()
        && member(object, "answer").is_some()
        && member(object, "verdict").is_some_and(is_token)
}

fn not_shown(entry: Value) -> Option<NotShown> {
    let entry = Object::of(entry);
    Some(NotShown {
        path: member(&entry, "path")?.text().into_owned(),
        why: Hidden::named(&member(&entry, "reason")?.text())?,
    })
}

fn member<'a>(object: &'a Object, key: &'a str) -> Option<Value<'a>> {
    object.named(key).map(|(_, value)| value).next()
}
