//! Asks about each part of the material, several at once. Only the calling thread shows what happens.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, SystemTime};

use super::call::{Call, Caller};
use super::event::Event;
use super::message::{PartNumber, Question};
use super::tries;
use crate::change::Change;
use crate::decide::Outcome;
use crate::input::holds_escape;
use crate::problem::{Cause, Problem, ProblemKind};
use crate::random::random_word;

const AT_ONCE: usize = 4;
const TICK: Duration = Duration::from_millis(50);

pub struct Queue<'a> {
    pub caller: Caller<'a>,
    pub task: Option<&'a str>,
    pub change: &'a Change,
}

#[derive(Default)]
struct State {
    next: usize,
    /// Why no more parts start.
    stop: Option<Cause>,
    finished: Vec<(usize, anyhow::Result<Outcome>)>,
}

impl Queue<'_> {
    /// The outcome of each part, in order.
    pub fn ask(&self, show: &mut impl FnMut(Event)) -> anyhow::Result<Vec<Outcome>> {
        let state = Mutex::new(State::default());
        show(Event::ReviewStarts(self.change.parts.len()));
        thread::scope(|scope| {
            let (sender, events) = mpsc::sync_channel(AT_ONCE);
            for sender in vec![sender; self.change.parts.len().min(AT_ONCE)] {
                thread::Builder::new().spawn_scoped(scope, || self.work(&state, sender))?;
            }
            loop {
                match events.recv_timeout(TICK) {
                    Ok(event) => show(event),
                    Err(RecvTimeoutError::Timeout) => show(Event::Tick),
                    Err(RecvTimeoutError::Disconnected) => return anyhow::Ok(()),
                }
            }
        })?;
        show(Event::ReviewEnds);
        let State { mut finished, stop, .. } = state.into_inner().expect("no worker panics");
        finished.sort_by_key(|(index, _)| *index);
        let not_started =
            stop.into_iter().cycle().map(|cause| Ok(Problem::from(ProblemKind::PartNotStarted(cause)).into()));
        finished.into_iter().map(|(_, outcome)| outcome).chain(not_started).take(self.change.parts.len()).collect()
    }

    fn work(&self, state: &Mutex<State>, events: SyncSender<Event>) {
        let mut last: Option<(usize, anyhow::Result<Outcome>)> = None;
        loop {
            let mut state = state.lock().expect("no worker panics");
            if let Some((index, outcome)) = last {
                let has_erred =
                    outcome.as_ref().map_or(true, |outcome| outcome.decision.cause() == Some(Cause::AgentError));
                let is_late = self.caller.supervisor.limits.is_past_deadline();
                state.stop =
                    state.stop.or(has_erred.then_some(Cause::AgentError)).or(is_late.then_some(Cause::Timeout));
                state.finished.push((index, outcome));
            }
            let index = state.next;
            if index == self.change.parts.len() || state.stop.is_some() {
                return;
            }
            state.next += 1;
            drop(state);
            last = Some((index, self.ask_about(index, &events)));
        }
    }

    fn ask_about(&self, index: usize, events: &SyncSender<Event>) -> anyhow::Result<Outcome> {
        let Caller { plan, copy, .. } = self.caller;
        let nonce = plan.settings.scan.nonce.clone().map_or_else(random_word, Ok)?;
        let mut settings = plan.settings.clone();
        settings.scan.nonce = Some(nonce.clone());
        let part = PartNumber { index, count: self.change.parts.len() };
        let question = Question {
            task: self.task,
            context: &plan.context,
            today: &humantime::format_rfc3339(SystemTime::now()).to_string()[.."2026-12-29".len()],
            is_diff: self.change.places.is_some(),
            material: self.change.parts[index].clone(),
            has_escapes: self.change.has_escapes && holds_escape(&self.change.parts[index]),
            part,
            nonce: &nonce,
            boundary: &random_word()?,
            settings: &settings,
            channel: plan.agent.map(|agent| agent.channel(copy)).unwrap_or_default(),
        };
        tries::ask(&question, &Call { caller: self.caller, part, events })
    }
}
