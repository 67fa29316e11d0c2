//! The options for a diff.

use anyhow::ensure;
use clap::ValueHint;

use crate::change::USUAL_SPLIT;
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

    pub fn origin(&self) -> Origin {
        self.diff.clone().map_or(if self.staged { Origin::Staged } else { Origin::StandardInput }, Origin::Range)
    }

    pub fn patterns(&self) -> Patterns {
        Patterns::new(&self.include, &self.exclude)
    }

    /// `counts` says that a condition has `count`, which is about the whole change.
    pub fn split(&self, counts: bool) -> anyhow::Result<Option<u64>> {
        ensure!(
            !counts || self.split.is_none(),
            "a condition with count is about the whole change, so it does not go with --split"
        );
        ensure!(self.split != Some(0), "--split needs a size above 0");
        Ok(self.split.or((self.runs_git() && !counts).then_some(USUAL_SPLIT)))
    }
}

/// Its spaces may be part of a name.
fn pattern(text: &str) -> Result<String, &'static str> {
    word(text).map(|_| text.to_owned())
}

fn range(text: &str) -> Result<String, &'static str> {
    word(text).and_then(|range| if range.starts_with('-') { Err("it must not start with -") } else { Ok(range) })
}
