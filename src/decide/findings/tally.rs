//! All that a decision on findings may know. Actions and unexamined aspects have no way in.

use crate::decide::outcome::Reason;
use crate::problem::Problem;
use crate::scan::Sighting;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    /// Every entry must be a finding.
    LoadFindings,
    /// A verdict's `issues` may be plain notes; only an entry with a severity is a finding.
    Gate,
}

#[derive(Default)]
pub struct Tally<'a> {
    /// The first blocking finding.
    pub blocking: Option<Reason>,
    /// A failing verdict beside a list of findings, where no vote sees it.
    pub stated_failure: Option<Reason>,
    /// The first thing that could not be judged.
    pub doubt: Option<Problem>,
    /// Whether the agent's own words hold a list of findings.
    pub has_result: bool,
    /// The objects that hold findings, and how many each.
    pub results: Vec<(&'a Sighting<'a>, usize)>,
}
