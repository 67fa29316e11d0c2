//! The options for a diff, and what the agent is sent of one.

use std::sync::Arc;

use anyhow::{Context, ensure};
use clap::ValueHint;

use crate::cli::options::{size, word};
use crate::decide::{Coverage, Origin};
use crate::diff::{Diff, Excludes, Hidden};
use crate::input::Material;
use crate::problem::{Problem, ProblemKind};

pub const USUAL_SPLIT: u64 = 128 << 10;

#[derive(clap::Args)]
pub struct ChangeOptions {
    /// Review `git diff RANGE`, as in origin/main...
    #[arg(long, value_name = "RANGE", value_parser = range, value_hint = ValueHint::Other)]
    pub diff: Option<String>,
    /// Review what is staged for the next commit
    #[arg(long, conflicts_with = "diff")]
    staged: bool,
    /// Leave out files that match, as in .gitignore
    #[arg(long, value_name = "GLOB", value_parser = word, value_hint = ValueHint::Other)]
    exclude: Vec<String>,
    /// Review a diff in parts of at most this size [default: 128K under --diff and --staged]
    #[arg(long, value_name = "SIZE", value_parser = size, allow_hyphen_values = true, value_hint = ValueHint::Other, hide_short_help = true)]
    split: Option<u64>,
}

/// What the options come to.
pub struct Plan {
    pub excludes: Excludes,
    pub split: Option<u64>,
    max_material: Option<u64>,
}

impl ChangeOptions {
    pub fn runs_git(&self) -> bool {
        self.staged || self.diff.is_some()
    }

    pub fn origin(&self) -> Origin {
        self.diff.clone().map_or(if self.staged { Origin::Staged } else { Origin::StandardInput }, Origin::Range)
    }

    /// `counts` says that a condition has `count`, which is about the whole change.
    pub fn plan(&self, counts: bool, max_material: Option<u64>) -> anyhow::Result<Plan> {
        ensure!(
            !counts || self.split.is_none(),
            "a condition with count is about the whole change, so it does not go with --split"
        );
        ensure!(self.split != Some(0), "--split needs a size above 0");
        let excludes = Excludes::new(&self.exclude).context("--exclude is not a valid pattern")?;
        let split = self.split.or((self.runs_git() && !counts).then_some(USUAL_SPLIT));
        Ok(Plan { excludes, split, max_material })
    }
}

fn range(text: &str) -> Result<String, &'static str> {
    word(text).and_then(|range| if range.starts_with('-') { Err("it must not start with -") } else { Ok(range) })
}

impl Plan {
    /// The material of each part. `diff` is that of `material`, if it is one, and loses what is left out.
    pub fn parts(
        &self,
        material: &Material<Arc<String>>,
        diff: Option<&mut Diff>,
        coverage: &mut Coverage,
    ) -> Result<Vec<Arc<String>>, Problem> {
        let check_length = |length: usize| match self.max_material {
            Some(limit) if length as u64 > limit => Err(Problem::from(ProblemKind::MaterialTooLong(limit))),
            _ => Ok(()),
        };
        let Some(diff) = diff else { return check_length(material.text.len()).map(|()| vec![material.text.clone()]) };
        coverage.not_shown = diff.leave_out(&self.excludes, material.is_lossy);
        if coverage.not_shown.len() == diff.files.len()
            && coverage.not_shown.iter().all(|file| file.why == Hidden::Excluded)
        {
            return Err(ProblemKind::AllExcluded.into());
        }
        check_length(diff.length())?;
        Ok(match self.split.and_then(|size| usize::try_from(size).ok()).filter(|&size| diff.length() > size) {
            Some(size) => diff.parts(size)?.into_iter().map(Arc::new).collect(),
            None if coverage.not_shown.is_empty() => vec![material.text.clone()],
            None => vec![Arc::new(diff.pieces().collect())],
        })
    }
}
