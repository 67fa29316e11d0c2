//! `verdict gate`

use std::path::PathBuf;

use anyhow::{bail, ensure};

use super::console::{Console, Status};
use super::gating::{GateOptions, SHORT_HELP};
use super::hook::Hook;
use super::options::{DECIDING, READING, REPORTING, StatementOptions, first_twins};
use super::{files, reports};
use crate::decide::Panel;
use crate::lexicon::TABLE;
use crate::report::Report;
use crate::words::{Token, Vocabulary};

const NAME: &str = "gate";
const EXAMPLE: &str = "\
Example:
  verdict gate --prose review.md

Prints WORK_VERIFIED (exit 0), HOLLOW_SUCCESS (exit 1) or INSUFFICIENT_EVIDENCE (exit 3).";
const WORDS_ON_A_LINE: usize = 6;

#[derive(clap::Args)]
#[command(after_help = EXAMPLE, help_template = SHORT_HELP)]
pub struct Args {
    /// Agent output; of several, the worst result wins [default: standard input]
    #[arg(value_name = "FILE", hide_short_help = true)]
    files: Vec<PathBuf>,
    #[command(flatten, next_help_heading = READING)]
    statements: StatementOptions,
    #[command(flatten)]
    gate: GateOptions,
    /// Pass if at least N of the files pass
    #[arg(long, value_name = "N", help_heading = DECIDING)]
    quorum: Option<usize>,
    /// Reply as a Stop hook that blocks `once` or `until-pass`
    #[arg(long, value_name = "MODE", hide_possible_values = true, help_heading = REPORTING)]
    hook: Option<Hook>,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        self.check_combination()?;
        self.gate.reports(None).check(&self.files, console)?;
        let settings = self.gate.settings(&self.statements)?;
        if let Some(hook) = self.hook {
            return hook.reply(self.files.first().map(PathBuf::as_path), &self.gate, settings, console);
        }
        let mut panel = Panel::default();
        for file in self.files.iter().map(|file| Some(file.as_path())).chain(self.files.is_empty().then_some(None)) {
            let name = file.filter(|_| self.files.len() > 1).map(|path| path.display().to_string());
            panel.add(name, console.decide(file, &self.gate.common, &settings));
        }
        let outcome = self.gate.complete(panel.decide(self.quorum));
        let report = Report { command: NAME, outcome: &outcome, inputs: &panel.inputs, roots: &reports::roots() };
        self.gate.conclude(&report, &settings, console)
    }

    fn check_combination(&self) -> anyhow::Result<()> {
        ensure!(self.hook.is_none() || !self.gate.json, "--hook and --json would both write to standard output");
        ensure!(self.hook.is_none() || self.files.len() < 2, "--hook answers for one agent, so it takes one input");
        let Some(quorum) = self.quorum else { return Ok(()) };
        let count = self.files.len().max(1);
        ensure!((1..=count).contains(&quorum), "--quorum must be from 1 to the number of files, which is {count}");
        let inputs: Vec<_> = self.files.iter().map(|path| (path, files::identity(path))).collect();
        match first_twins(&inputs, |(path, file), (other_path, other)| {
            path == other_path || (file.is_some() && file == other)
        }) {
            Some((_, (path, _))) => {
                bail!("{} is named twice, which would count it twice toward --quorum", path.display())
            }
            None => Ok(()),
        }
    }
}

pub fn long_help() -> String {
    let mut help = format!("{EXAMPLE}\n\nKnown words (letter case does not matter, and space, - and _ are alike):");
    for (heading, token) in [("pass", Token::Pass), ("fail", Token::Fail), ("undecided", Token::Insufficient)] {
        let words = |is_prose: bool| {
            let rows = TABLE
                .iter()
                .filter(|(vocabulary, own, _)| *own == token && (*vocabulary == Vocabulary::Prose) == is_prose);
            let words: Vec<&str> = rows.flat_map(|(_, _, words)| *words).copied().collect();
            words.chunks(WORDS_ON_A_LINE).map(|line| line.join(" ")).collect::<Vec<_>>().join("\n    ")
        };
        help += &format!("\n  {heading}\n    {}\n  {heading}, with --prose\n    {}", words(false), words(true));
    }
    help
}
