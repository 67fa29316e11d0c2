//! What is asked for, and what comes of it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::diff::{Coverage, Origin, Patterns, Places};
use crate::problem::Problem;

pub const USUAL_SPLIT: u64 = 128 << 10;

pub struct Request {
    pub origin: Origin,
    pub patterns: Patterns,
    /// The size of a part, if a diff is to be split.
    pub split: Option<u64>,
    pub max_material: Option<u64>,
    pub task_files: Vec<PathBuf>,
    pub context_files: Vec<PathBuf>,
    /// The files that `verdict` itself writes to, which are no part of a change in the working tree.
    pub own_files: Vec<PathBuf>,
}

pub struct Change {
    /// The material of each call.
    pub parts: Vec<Arc<String>>,
    /// That of the working tree, if git gave the change and has one.
    pub root: Option<PathBuf>,
    pub coverage: Coverage,
    /// None if the material is no diff.
    pub places: Option<Places>,
    /// Bytes that are not UTF-8 are written as in `\xE0`.
    pub has_escapes: bool,
    /// No words of the caller's stand before the diff.
    pub is_only_diff: bool,
    /// It is a diff that was not split, though `USUAL_SPLIT` would have split it.
    pub is_large_and_whole: bool,
    /// It stops a pass.
    pub changed_task: Option<Problem>,
}

/// Why the agent is not asked.
pub struct Refusal {
    pub problem: Problem,
    pub coverage: Box<Coverage>,
}

impl<Why: Into<Problem>> From<Why> for Refusal {
    fn from(why: Why) -> Self {
        Self { problem: why.into(), coverage: Box::default() }
    }
}

impl Request {
    /// The files that are sent beside the material.
    pub fn sent_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.task_files.iter().chain(&self.context_files)
    }
}
