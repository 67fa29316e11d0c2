//! Asks about each part of the material, several at once. Only the calling thread writes, so they report to it.

use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;

use super::agent::{CommandAgent, Runner};
use super::view::{Event, View};
use crate::ask::{self, PartNumber, Question};
use crate::decide::{Outcome, Settings};
use crate::problem::{Cause, Problem, ProblemKind};
use crate::random::random_word;

const AT_ONCE: usize = 4;

pub struct Parts<'a> {
    pub runner: Runner<'a>,
    pub task: Option<&'a str>,
    pub materials: &'a [Arc<String>],
    pub settings: &'a Settings,
    /// Without one of the caller's, each part has a nonce of its own.
    pub nonce: Option<&'a str>,
}

#[derive(Default)]
struct Queue {
    next: usize,
    /// Why no more parts start.
    stop: Option<Cause>,
    finished: Vec<(usize, anyhow::Result<Outcome>)>,
}

impl Parts<'_> {
    /// The outcome of each, in order.
    pub fn ask(&self, view: &mut View) -> anyhow::Result<Vec<Outcome>> {
        let queue = Mutex::new(Queue::default());
        thread::scope(|scope| {
            let (sender, events) = mpsc::sync_channel(AT_ONCE);
            for sender in vec![sender; self.materials.len().min(AT_ONCE)] {
                thread::Builder::new().spawn_scoped(scope, || self.work(&queue, sender))?;
            }
            view.follow(&events);
            anyhow::Ok(())
        })?;
        let Queue { mut finished, stop, .. } = queue.into_inner().expect("no worker panics");
        finished.sort_by_key(|(index, _)| *index);
        let not_started =
            stop.into_iter().cycle().map(|cause| Ok(Problem::from(ProblemKind::PartNotStarted(cause)).into()));
        finished.into_iter().map(|(_, outcome)| outcome).chain(not_started).take(self.materials.len()).collect()
    }

    fn work(&self, queue: &Mutex<Queue>, events: SyncSender<Event>) {
        let mut last: Option<(usize, anyhow::Result<Outcome>)> = None;
        loop {
            let mut queue = queue.lock().expect("no worker panics");
            if let Some((index, outcome)) = last {
                let has_erred =
                    outcome.as_ref().map_or(true, |outcome| outcome.decision.cause() == Some(Cause::AgentError));
                let is_late = self.runner.supervisor.limits.is_past_deadline();
                queue.stop =
                    queue.stop.or(has_erred.then_some(Cause::AgentError)).or(is_late.then_some(Cause::Timeout));
                queue.finished.push((index, outcome));
            }
            let index = queue.next;
            if index == self.materials.len() || queue.stop.is_some() {
                return;
            }
            queue.next += 1;
            drop(queue);
            last = Some((index, self.ask_about(index, &events)));
        }
    }

    fn ask_about(&self, index: usize, events: &SyncSender<Event>) -> anyhow::Result<Outcome> {
        let (nonce, mut settings) =
            (self.nonce.map_or_else(random_word, |nonce| Ok(nonce.to_owned()))?, self.settings.clone());
        settings.scan.nonce = Some(nonce.clone());
        let (args, part) = (self.runner.args, PartNumber { index, count: self.materials.len() });
        let question = Question {
            task: self.task,
            material: self.materials[index].clone(),
            part,
            nonce: &nonce,
            boundary: &random_word()?,
            settings: &settings,
            channel: args.agent.map(|agent| agent.channel(self.runner.copy)).unwrap_or_default(),
        };
        let mut agent = CommandAgent::new(self.runner, part, events);
        ask::ask(&question, args.retries, self.runner.supervisor.limits.max_bytes, &mut agent)
    }
}
