//! The options for a diff.

use std::path::PathBuf;

use anyhow::ensure;
use clap::ValueHint;

use crate::change::{Request, USUAL_SPLIT};
use crate::cli::options::{size, word};
use crate::diff::{Origin, Patterns};

#[derive(clap::Args)]
pub struct ChangeOptions {
    /// Review `git diff RANGE`, as in origin/main...
    #[arg(long, value_name = "RANGE", value_parser = range, value_hint = ValueHint::Other)]
    diff: Option<String>,
    /// Review what is staged for the next commit
    #[arg(long, conflicts_with = "diff")]
    staged: bool,
    /// Review only files that match, as in .gitignore
    #[arg(long, value_name = "GLOB", value_parser = pattern, value_hint = ValueHint::Other, hide_short_help = true)]
    include: Vec<String>,
    /// Leave out files that match, as in .gitignore
    #[arg(long, value_name = "GLOB", value_parser = pattern, value_hint = ValueHint::Other)]
    exclude: Vec<String>,
    /// Review a diff in parts of at most this size [default: 128K under --diff and --staged]
    #[arg(long, value_name = "SIZE", value_parser = size, allow_hyphen_values = true, value_hint = ValueHint::Other, hide_short_help = true)]
    split: Option<u64>,
}

impl ChangeOptions {
    pub fn runs_git(&self) -> bool {
        self.staged || self.diff.is_some()
    }

    fn origin(&self) -> Origin {
        self.diff.clone().map_or(if self.staged { Origin::Staged } else { Origin::StandardInput }, Origin::Range)
    }

    /// `counts` says that a condition has `count`, which is about the whole change.
    pub fn request(&self, counts: bool, max_material: Option<u64>, task_files: &[PathBuf]) -> anyhow::Result<Request> {
        ensure!(
            !counts || self.split.is_none(),
            "a condition with count is about the whole change, so it does not go with --split"
        );
        ensure!(self.split != Some(0), "--split needs a size above 0");
        let patterns = Patterns::new(&self.include, &self.exclude);
        let split = self.split.or((self.runs_git() && !counts).then_some(USUAL_SPLIT));
        Ok(Request { origin: self.origin(), patterns, split, max_material, task_files: task_files.to_vec() })
    }
}

/// Its spaces may be part of a name.
fn pattern(text: &str) -> Result<String, &'static str> {
    word(text).map(|_| text.to_owned())
}

fn range(text: &str) -> Result<String, &'static str> {
    word(text).and_then(|range| if range.starts_with('-') { Err("it must not start with -") } else { Ok(range) })
}
