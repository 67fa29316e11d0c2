//! From the material to one outcome.

use std::env;
use std::ffi::OsStr;
use std::sync::Arc;

use super::agent::Runner;
use super::args::NAME;
use super::change::{Plan, USUAL_SPLIT};
use super::git::Git;
use super::material;
use super::parts::Parts;
use super::progress::Progress;
use super::view::View;
use crate::ask::whole;
use crate::decide::{Coverage, Outcome, Reason, Settings};
use crate::diff::{Diff, Places};
use crate::input::Material;
use crate::problem::{Cause, Problem, ProblemKind, Remedy};
use crate::report::place;

pub struct Review<'a> {
    pub runner: Runner<'a>,
    pub plan: &'a Plan,
    pub settings: &'a Settings,
    /// The caller's own.
    pub nonce: Option<&'a str>,
    pub roots: &'a [String],
}

impl Review<'_> {
    pub fn run(&self, view: &mut View) -> anyhow::Result<Outcome> {
        let not_asked = |problem| Outcome::from(Problem::from(ProblemKind::NoMaterial(problem)));
        let material = match self.material(view) {
            Ok(Material { text, is_lossy }) => Material { text: Arc::new(text), is_lossy },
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
        let mut coverage = Coverage::default();
        let materials = match self.plan.parts(&material, diff.as_mut(), &mut coverage) {
            Ok(materials) => materials,
            Err(problem) => return Ok(Outcome { coverage, ..not_asked(problem) }),
        };
        let mut outcome = whole(self.ask(&materials, view)?, coverage);
        if let Some(diff) = &diff {
            place::check(&mut outcome.review, &Places::of(diff), self.roots);
            self.suggest_parts(&mut outcome, diff.length());
        }
        Ok(outcome)
    }

    fn material(&self, view: &mut View) -> Result<Material, Problem> {
        let Runner { args, supervisor, .. } = self.runner;
        if !args.change.runs_git() {
            return material::read(args.max_material, supervisor.limits, view.common, view.console);
        }
        let material = Git::open(args.change.diff.as_deref(), supervisor)?.diff(&self.plan.excludes)?;
        if material.text.is_empty() { Err(ProblemKind::NoChange.into()) } else { Ok(material) }
    }

    fn ask(&self, materials: &[Arc<String>], view: &mut View) -> anyhow::Result<Vec<Outcome>> {
        let Runner { args, has_terminal, .. } = self.runner;
        if has_terminal && !view.common.quiet && env::var_os("TERM").is_none_or(|name| name != "dumb") {
            let program = args.agent.map_or_else(|| &*args.command[0], |agent| OsStr::new(agent.name));
            view.progress = Some(Progress::new(program, materials.len()));
        }
        view.saved.expect_parts(materials.len());
        Parts { runner: self.runner, task: args.task(), materials, settings: self.settings, nonce: self.nonce }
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
