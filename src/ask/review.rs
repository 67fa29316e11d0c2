//! From a change to one outcome.

use super::agents::logins;
use super::cache::Cache;
use super::call::Caller;
use super::combine::combine_parts;
use super::copy::SourceCopy;
use super::event::Event;
use super::plan::{Plan, USUAL_TASK};
use super::queue::Queue;
use crate::change::{Change, Refusal};
use crate::decide::{Outcome, Reason};
use crate::problem::{Cause, Problem, ProblemKind, Remedy};
use crate::process::Supervisor;

pub fn review(
    change: Change,
    plan: &Plan,
    supervisor: &Supervisor,
    show: &mut impl FnMut(Event),
) -> anyhow::Result<Outcome> {
    let cache = plan.cache.as_deref().map(|folder| Cache::open(folder, change.root.as_deref())).transpose()?;
    let copy = match plan.readable.as_deref().map(|folder| SourceCopy::of(folder, &logins(), supervisor)).transpose() {
        Err(_) if supervisor.limits.is_past_deadline() => return Ok(not_asked(ProblemKind::CopyTimedOut.into())),
        copy => copy?,
    };
    if let Some(copy) = copy.as_ref().filter(|copy| copy.file_count == 0) {
        show(Event::EmptyCopy(copy.original.clone()));
    }
    // A diff is never the caller's own prompt, whose instructions the agent must follow.
    let task = plan.task.as_deref().or(change.is_only_diff.then_some(USUAL_TASK));
    let caller = Caller { plan, copy: copy.as_ref(), supervisor };
    let parts = Queue { caller, task, change: &change, cache: cache.as_ref() }.ask(show)?;

    let mut outcome = combine_parts(parts, change.coverage, change.changed_task);
    if let Some(copy) = &copy {
        copy.complete_paths(&mut outcome.review);
    }
    if let Some(places) = &change.places {
        outcome.review.match_to_diff(places, &plan.roots);
    }
    if change.is_large_and_whole && !plan.settings.counts() {
        suggest_parts(&mut outcome);
    }
    Ok(outcome)
}

pub fn not_asked(Refusal { problem, coverage }: Refusal) -> Outcome {
    Outcome { coverage: *coverage, ..Problem::from(ProblemKind::NoMaterial(problem)).into() }
}

/// An agent that is sent more than its model can hold most often stops with an error.
fn suggest_parts(outcome: &mut Outcome) {
    if let Reason::Problem(problem) = &mut outcome.decision.reason
        && problem.cause() == Cause::AgentError
    {
        problem.remedy = Some(Remedy::Split(problem.remedy.take().map(Box::new)));
    }
}
