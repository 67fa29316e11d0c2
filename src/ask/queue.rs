//! Asks about each part of the material, several at once. Only the calling thread shows what happens.

use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, SystemTime};

use super::cache::Cache;
use super::call::{Call, Caller};
use super::event::{Event, PartEvent};
use super::message::{PartNumber, Question};
use super::tries::Tries;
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
    pub cache: Option<&'a Cache>,
}

struct State {
    /// The parts that are yet to be asked, the next one last, with their tries so far.
    waiting: Vec<(usize, Tries)>,
    running: usize,
    starts: usize,
    /// A part ended in an error while others ran, so the provider may take only one call at a time.
    is_busy: bool,
    /// Why no more parts start.
    stop: Option<Cause>,
    outcomes: Vec<Option<anyhow::Result<Outcome>>>,
}

impl Queue<'_> {
    /// The outcome of each part, in order.
    pub fn ask(&self, show: &mut impl FnMut(Event)) -> anyhow::Result<Vec<Outcome>> {
        let count = self.change.parts.len();
        let waiting = (0..count).rev().map(|index| (index, Tries::default())).collect();
        let outcomes = (0..count).map(|_| None).collect();
        let state = Mutex::new(State { waiting, running: 0, starts: 0, is_busy: false, stop: None, outcomes });
        show(Event::ReviewStarts(count));
        self.run_workers(count.min(AT_ONCE), &state, show)?;
        if std::mem::take(&mut lock(&state).is_busy) {
            self.run_workers(1, &state, show)?;
        }
        show(Event::ReviewEnds);
        let State { outcomes, stop, .. } = state.into_inner().expect("no worker panics");
        let not_started =
            || Ok(Problem::from(ProblemKind::PartNotStarted(stop.expect("only a stop leaves a part"))).into());
        outcomes.into_iter().map(|outcome| outcome.unwrap_or_else(not_started)).collect()
    }

    fn run_workers(&self, count: usize, state: &Mutex<State>, show: &mut impl FnMut(Event)) -> anyhow::Result<()> {
        thread::scope(|scope| {
            let (sender, events) = mpsc::sync_channel(AT_ONCE);
            for sender in vec![sender; count] {
                thread::Builder::new().spawn_scoped(scope, move || while self.work(state, &sender).is_some() {})?;
            }
            loop {
                match events.recv_timeout(TICK) {
                    Ok(event) => show(event),
                    Err(RecvTimeoutError::Timeout) => show(Event::Tick),
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
            }
        })
    }

    /// Asks about the next part. None if no more may start.
    fn work(&self, shared: &Mutex<State>, events: &SyncSender<Event>) -> Option<()> {
        let mut state = lock(shared);
        if state.stop.is_some() || state.is_busy {
            return None;
        }
        let (index, mut tries) = state.waiting.pop()?;
        let started_alone = state.running == 0;
        state.running += 1;
        state.starts += 1;
        let starts = state.starts;
        drop(state);

        let outcome = self.ask_about(index, &mut tries, events);

        let mut state = lock(shared);
        state.running -= 1;
        let had_company = !started_alone || state.starts > starts;
        let has_erred = outcome.as_ref().map_or(true, |outcome| outcome.decision.cause() == Some(Cause::AgentError));
        if has_erred && had_company && outcome.is_ok() && tries.may_ask_after_error {
            state.is_busy = true;
            state.waiting.push((index, tries));
        } else if has_erred {
            state.stop.get_or_insert(Cause::AgentError);
        }
        if self.caller.supervisor.limits.is_past_deadline() {
            state.stop.get_or_insert(Cause::Timeout);
        }
        state.outcomes[index] = Some(outcome);
        Some(())
    }

    fn ask_about(&self, index: usize, tries: &mut Tries, events: &SyncSender<Event>) -> anyhow::Result<Outcome> {
        let Caller { plan, copy, .. } = self.caller;
        let nonce = plan.settings.scan.nonce.clone().map_or_else(random_word, Ok)?;
        let mut settings = plan.settings.clone();
        settings.scan.nonce = Some(nonce.clone());
        let material = &self.change.parts[index];
        let part = PartNumber { index, count: self.change.parts.len() };
        let question = Question {
            task: self.task,
            context: &plan.context,
            today: &humantime::format_rfc3339(SystemTime::now()).to_string()[.."2026-12-29".len()],
            is_diff: self.change.places.is_some(),
            material: material.clone(),
            has_escapes: self.change.has_escapes && holds_escape(material),
            part,
            nonce: &nonce,
            boundary: &random_word()?,
            settings: &settings,
            channel: plan.agent.map(|agent| agent.channel(copy)).unwrap_or_default(),
        };
        let call = Call { caller: self.caller, part, events };
        if tries.may_ask_after_error {
            call.report(PartEvent::AskedAgainAlone);
        }
        tries.ask(&question, &call, self.cache.map(|cache| cache.slot(&question, plan)).as_ref())
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().expect("no worker panics")
}
