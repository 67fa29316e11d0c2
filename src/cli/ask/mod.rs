//! `verdict ask`

mod args;
mod change;
mod material;
mod progress;
mod readable;
mod relay;
mod saved;
mod stream;
mod task;
mod view;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use args::NAME;
pub use args::{Args, long_help, with_tip};
use same_file::Handle;
use saved::Saved;
use view::View;

use super::answer::check_fits_nonce;
use super::console::{Console, Status};
use super::options::StatementOptions;
use super::{files, reports};
use crate::ask::{self, Plan};
use crate::change::{Change, Refusal, Request, from_git, from_pipe};
use crate::decide::{MOST_SHOWN, Outcome, Settings};
use crate::problem::{Problem, ProblemKind};
use crate::process::{Limits, Signals, Supervisor};
use crate::report::explain::Shown;
use crate::report::review::has_news;
use crate::report::{Report, problems};

/// Most CLIs wait this long or longer for a silent model.
const AGENT_TIMEOUT: Duration = Duration::from_secs(30 * 60);

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        ensure!(
            self.agent.is_some() || !self.command.is_empty(),
            "name the agent with --agent, as in --agent claude, or give any other command after --"
        );
        ensure!(self.cache.is_none() || self.change.runs_git(), "--cache needs --diff or --staged");
        self.check_words()?;
        task::check_standard_input(&self)?;
        let signals =
            if console.is_process { Signals::catch().context("cannot catch signals")? } else { Signals::default() };
        let timeout = self.timeout.or(self.agent.map(|_| AGENT_TIMEOUT));
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let limits = Limits { max_bytes: self.gate.common.max_bytes, deadline };
        stream::until(deadline, console, |console| self.ask(limits, &signals, console))?
    }

    /// `git diff RANGE -- PATH` is a habit. Here the path would go to the agent, and the whole change would be reviewed.
    fn check_words(&self) -> anyhow::Result<()> {
        let Some(word) = self.command.first().filter(|_| self.agent.is_some() && self.change.runs_git()) else {
            return Ok(());
        };
        ensure!(
            word.as_encoded_bytes().starts_with(b"-") || !Path::new(word).exists(),
            "the words after -- go to the agent; to review only {}, name it with --include",
            word.display()
        );
        Ok(())
    }

    fn ask(&self, limits: Limits, signals: &Signals, console: &mut Console) -> anyhow::Result<Status> {
        let inputs = Vec::from_iter(self.task_file.iter().chain(&self.context).cloned().chain(["-".into()]));
        let reports = self.gate.reports(self.save.as_deref());
        reports.check(&inputs, console)?;
        let settings = self.settings()?;
        let mut saved = self.prepare_files(console)?;
        let redirected = [Handle::stdout(), Handle::stderr()].into_iter().filter_map(files::path_behind);
        let request = Request {
            origin: self.change.origin(),
            patterns: self.change.patterns(),
            split: self.change.split(settings.counts())?,
            max_material: self.max_material,
            task_files: task::files(&self.task_file),
            context_files: task::files(&self.context),
            own_files: reports.files().chain(redirected).collect(),
        };
        let plan = Plan {
            task: task::read(self, limits, console)?,
            context: task::read_context(self, limits, console)?,
            agent: self.agent,
            words: self.command.clone(),
            has_terminal: console.has_terminal(),
            readable: readable::folder(self, console)?,
            cache: self.cache.clone(),
            retries: self.retries,
            settings,
            roots: reports::roots(),
        };

        let mut view = View::new(console, &self.gate.common, &plan, &mut saved);
        let outcome =
            Supervisor::watch(limits, signals, |supervisor| match self.change(&request, supervisor, view.console) {
                Ok(change) => ask::review(change, &plan, supervisor, &mut |event| view.show(event)),
                Err(refusal) => Ok(ask::not_asked(refusal)),
            })??;
        let line = view.line;

        let saved = saved.finish(console);
        let mut outcome = self.gate.complete(outcome);
        outcome.review.sort();
        outcome.usage.get_or_insert_default();
        let report = Report { command: NAME, outcome: &outcome, inputs: &[], roots: &plan.roots };
        let mut shown = Shown {
            review: !self.gate.common.quiet && (plan.has_terminal || has_news(&outcome)),
            command: line.as_deref(),
            is_expected: false,
        };
        if let Some(why) = self.expected_emptiness(&outcome) {
            console.tell(
                NAME,
                &self.gate.common,
                &format!("nothing to review [no-input], as {}", problems::detail(why)),
            );
            shown.review = false;
            shown.is_expected = true;
        }
        saved.and(self.gate.conclude(&report, &plan.settings, shown, console))
    }

    fn change(&self, request: &Request, supervisor: &Supervisor, console: &mut Console) -> Result<Change, Refusal> {
        if self.change.runs_git() {
            return from_git(request, supervisor);
        }
        let change =
            from_pipe(material::read(self.max_material, supervisor.limits, &self.gate.common, console)?, request)?;
        if change.places.is_none() && change.coverage.not_shown.is_empty() && !request.patterns.is_empty() {
            console.warn(
                NAME,
                &self.gate.common,
                "the material has no `diff --git` line, so a pattern leaves nothing out",
            );
        }
        Ok(change)
    }

    fn settings(&self) -> anyhow::Result<Settings> {
        let mut settings = self.gate.settings(&StatementOptions::default())?;
        // Each part has a nonce, even if the caller names none.
        check_fits_nonce(&settings)?;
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
