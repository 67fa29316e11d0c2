//! `verdict ask`

mod agent;
mod args;
mod change;
mod git;
mod material;
mod parts;
mod progress;
mod readable;
mod relay;
mod review;
mod saved;
mod stream;
mod task;
mod view;

use std::time::Instant;

use agent::Runner;
use anyhow::{Context, ensure};
use args::NAME;
pub use args::{Args, long_help, with_tip};
use review::Review;
use saved::Saved;
use view::View;

use super::console::{Console, Status};
use super::options::StatementOptions;
use super::reports;
use crate::decide::{MOST_SHOWN, Outcome, Settings};
use crate::problem::{Problem, ProblemKind};
use crate::process::{Limits, Signals, Supervisor};
use crate::random::random_word;
use crate::report::explain::Shown;
use crate::report::review::has_news;
use crate::report::{Report, problems};

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        ensure!(
            self.agent.is_some() || !self.command.is_empty(),
            "name the agent with --agent, as in --agent claude, or give any other command after --"
        );
        let signals =
            if console.is_process { Signals::catch().context("cannot catch signals")? } else { Signals::default() };
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let limits = Limits { max_bytes: self.gate.common.max_bytes, deadline };
        stream::until(deadline, console, |console| self.ask(limits, &signals, console))?
    }

    fn ask(mut self, limits: Limits, signals: &Signals, console: &mut Console) -> anyhow::Result<Status> {
        let nonce = self.gate.nonce().take();
        *self.gate.nonce() = Some(nonce.clone().map_or_else(random_word, Ok)?);
        let inputs = Vec::from_iter(self.task_file.iter().cloned().chain(["-".into()]));
        self.gate.reports(self.save.as_deref()).check(&inputs, console)?;
        let settings = self.settings()?;
        let mut saved = self.prepare_files(console)?;
        let plan = self.change.plan(settings.counts(), self.max_material)?;
        let task = task::read(&self, limits)?;
        let (readable, roots) = (readable::folder(&self, console)?, reports::roots());

        let has_terminal = console.has_terminal();
        let mut view = View { console, common: &self.gate.common, saved: &mut saved, progress: None, line: None };
        let outcome = Supervisor::watch(limits, signals, |supervisor| {
            let runner = Runner { args: &self, copy: None, supervisor, has_terminal };
            let (task, nonce) = (task.as_deref(), nonce.as_deref());
            Review {
                runner,
                readable: readable.as_deref(),
                task,
                plan: &plan,
                settings: &settings,
                nonce,
                roots: &roots,
            }
            .run(&mut view)
        })??;
        let line = view.line;

        let saved = saved.finish(console);
        let mut outcome = self.gate.complete(outcome);
        outcome.review.sort();
        outcome.usage.get_or_insert_default();
        let report = Report { command: NAME, outcome: &outcome, inputs: &[], roots: &roots };
        let mut shown = Shown {
            review: !self.gate.common.quiet && (has_terminal || has_news(&outcome)),
            command: line.as_deref(),
            is_expected: false,
        };
        if let Some(why) = self.expected_emptiness(&outcome) {
            console.tell(
                NAME,
                &self.gate.common,
                &format!("nothing to review [no-input], as {}", problems::detail(why)),
            );
            (shown.review, shown.is_expected) = (false, true);
        }
        saved.and(self.gate.conclude(&report, &settings, shown, console))
    }

    fn settings(&self) -> anyhow::Result<Settings> {
        let mut settings = self.gate.settings(&StatementOptions::default())?;
        settings.scan.repair = true;
        // A later `gate` may be asked to allow the cause.
        settings.keep.objection |= self.gate.json;
        if let Some(agent) = self.agent.filter(|_| !self.gate.names_format()) {
            settings.wrapping = agent.format;
        }
        if !self.gate.common.quiet {
            settings.keep.findings = settings.keep.findings.max(MOST_SHOWN);
        }
        Ok(settings)
    }

    /// Whatever stops this run, no earlier pass stays on disk. And a path that cannot be written costs no call to the agent.
    fn prepare_files(&self, console: &mut Console) -> anyhow::Result<Saved<'_>> {
        let outcome = self.gate.complete(Problem::from(ProblemKind::Unfinished).into());
        let placeholder = Report { command: NAME, outcome: &outcome, inputs: &[], roots: &[] };
        let prepared = self.gate.reports(None).prepare(&placeholder, console);
        prepared.and(Saved::new(self.save.as_deref(), console))
    }

    /// Why there was nothing to review, if that is no surprise to the caller. An empty pipe may be a writer that failed.
    fn expected_emptiness<'a>(&self, outcome: &'a Outcome) -> Option<&'a Problem> {
        let ProblemKind::NoMaterial(why) = &*outcome.decision.problem()?.kind else { return None };
        let is_allowed = self.gate.status(&outcome.decision) == Status::Success;
        (is_allowed && matches!(*why.kind, ProblemKind::NoChange | ProblemKind::AllExcluded)).then_some(why)
    }
}
