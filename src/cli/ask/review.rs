//! From the material to one outcome.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::agent::Runner;
use super::args::NAME;
use super::change::{Plan, USUAL_SPLIT};
use super::git::Git;
use super::parts::Parts;
use super::progress::Progress;
use super::view::View;
use super::{material, task};
use crate::ask::{SourceCopy, combine_parts, logins};
use crate::decide::{Coverage, Outcome, Reason, Settings};
use crate::diff::{Diff, Places};
use crate::input::Material;
use crate::invisible;
use crate::problem::{Cause, Problem, ProblemKind, Remedy};
use crate::report::place;

pub struct Review<'a> {
    pub runner: Runner<'a>,
    pub readable: Option<&'a Path>,
    pub task: Option<&'a str>,
    pub plan: &'a Plan,
    pub settings: &'a Settings,
    /// The caller's own.
    pub nonce: Option<&'a str>,
    pub roots: &'a [String],
}

impl Review<'_> {
    pub fn run(&self, view: &mut View) -> anyhow::Result<Outcome> {
        let not_asked = |problem| Outcome::from(Problem::from(ProblemKind::NoMaterial(problem)));
        let (material, folders) = match self.material(view) {
            Ok((Material { text, is_lossy }, folders)) => (Material { text: Arc::new(text), is_lossy }, folders),
            Err(problem) => return Ok(not_asked(problem)),
        };
        let mut diff = match Diff::parse(&material.text) {
            Ok(diff) => diff,
            Err(problem) => return Ok(not_asked(problem)),
        };
        if diff.is_none() && !self.plan.excludes.is_empty() {
            view.console.warn(
                NAME,
                view.common,
                "the material has no `diff --git` line, so --exclude leaves nothing out",
            );
        }
        let files = diff.as_ref().map_or(0, Diff::file_count);
        let mut coverage = Coverage { origin: self.runner.args.change.origin(), files, ..Coverage::default() };
        let materials = match self.plan.parts(&material, diff.as_mut(), &mut coverage) {
            Ok(materials) => materials,
            Err(problem) => return Ok(Outcome { coverage, ..not_asked(problem) }),
        };
        let task_files = &self.runner.args.task_file;
        let changed_task = match diff.as_ref().map_or(Ok(None), |diff| task::check(task_files, diff, &folders)) {
            Ok(changed_task) => changed_task,
            Err(problem) => return Ok(not_asked(problem)),
        };
        let supervisor = self.runner.supervisor;
        let copy = match self.readable.map(|folder| SourceCopy::of(folder, &logins(), supervisor)).transpose() {
            Err(_) if supervisor.limits.is_past_deadline() => return Ok(not_asked(ProblemKind::CopyTimedOut.into())),
            copy => copy?,
        };
        if let Some(copy) = copy.as_ref().filter(|copy| copy.file_count == 0) {
            view.console.warn(
                NAME,
                view.common,
                &format!("{} has no file that the agent may read", copy.original.display()),
            );
        }
        // A diff is never the caller's own prompt, whose instructions the agent must follow.
        let is_only_diff = diff.as_ref().is_some_and(|diff| invisible::fills(diff.opening));
        let task = self.task.or(is_only_diff.then_some(task::USUAL_TASK));
        let mut outcome = combine_parts(self.ask(task, &materials, copy.as_ref(), view)?, coverage, changed_task);
        if let Some(copy) = &copy {
            copy.complete_paths(&mut outcome.review);
        }
        if let Some(diff) = &diff {
            place::check(&mut outcome.review, &Places::of(diff), self.roots);
            self.suggest_parts(&mut outcome, diff.length());
        }
        Ok(outcome)
    }

    /// If there is a task file, also the folders that the paths of a diff may start from.
    fn material(&self, view: &mut View) -> Result<(Material, Vec<PathBuf>), Problem> {
        let Runner { args, supervisor, .. } = self.runner;
        let needs_folders = !args.task_file.is_empty();
        if !args.change.runs_git() {
            let material = material::read(args.max_material, supervisor.limits, view.common, view.console)?;
            return Ok((material, if needs_folders { task::folders_of_pipe() } else { Vec::new() }));
        }
        let git = Git::open(args.change.diff.as_deref(), supervisor)?;
        let material = git.diff(&self.plan.excludes)?;
        if material.text.is_empty() {
            return Err(ProblemKind::NoChange.into());
        }
        // A bare repository has no root, and no file that a change could have written.
        Ok((material, Vec::from_iter(needs_folders.then(|| git.root().ok()).flatten())))
    }

    fn ask(
        &self,
        task: Option<&str>,
        materials: &[Arc<String>],
        copy: Option<&SourceCopy>,
        view: &mut View,
    ) -> anyhow::Result<Vec<Outcome>> {
        let args = self.runner.args;
        if view.console.can_draw() && !view.common.quiet {
            let program = args.agent.map_or_else(|| &*args.command[0], |agent| OsStr::new(agent.name));
            view.progress = Some(Progress::new(program, materials.len()));
        }
        view.saved.expect_parts(materials.len());
        Parts { runner: Runner { copy, ..self.runner }, task, materials, settings: self.settings, nonce: self.nonce }
            .ask(view)
    }

    /// An agent that is sent more than its model can hold most often stops with an error.
    fn suggest_parts(&self, outcome: &mut Outcome, length: usize) {
        if let Reason::Problem(problem) = &mut outcome.decision.reason
            && problem.cause() == Cause::AgentError
            && self.plan.split.is_none()
            && !self.settings.counts()
            && length as u64 > USUAL_SPLIT
        {
            problem.remedy = Some(Remedy::Split(problem.remedy.take().map(Box::new)));
        }
    }
}
