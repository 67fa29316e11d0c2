//! `verdict gate`

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::console::{Console, Status};
use super::gating::GateOptions;
use super::hook::Hook;
use super::options::{DECIDING, READING, REPORTING, StatementOptions, first_twins};
use super::{files, reports};
use crate::decide::{Panel, Settings};
use crate::lexicon::{TABLE, Vocabulary};
use crate::problem::Cause;
use crate::report::explain::Shown;
use crate::report::{Report, json};
use crate::token::Token;

const NAME: &str = "gate";
const EXAMPLE: &str = "\
Example:
  verdict gate --prose review.md
Prints WORK_VERIFIED (exit 0), HOLLOW_SUCCESS (1) or INSUFFICIENT_EVIDENCE (3).";
const WORDS_ON_A_LINE: usize = 6;

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    /// Agent output; the worst file decides [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten, next_help_heading = READING)]
    statements: StatementOptions,
    #[command(flatten)]
    gate: GateOptions,
    /// Pass if at least N of the files pass
    #[arg(long, value_name = "N", hide_short_help = true, help_heading = DECIDING)]
    quorum: Option<usize>,
    /// Print each file's token, cause and name on a line
    #[arg(long, hide_short_help = true, help_heading = REPORTING)]
    each: bool,
    /// Reply as a Stop hook that blocks `once` or `until-pass`
    #[arg(long, value_name = "MODE", hide_possible_values = true, hide_short_help = true, help_heading = REPORTING)]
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
        let roots = reports::roots();
        let mut printed = Ok(());
        for file in self.files.iter().map(|file| Some(file.as_path())).chain(self.files.is_empty().then_some(None)) {
            let name = file.map_or("-".into(), Path::to_string_lossy);
            let mut outcome = self.gate.complete(console.decide(file, &self.gate.common, &settings));
            outcome.decision.input = (self.files.len() > 1).then(|| name.to_string());
            if self.each {
                let report = Report { command: NAME, outcome: &outcome, inputs: &[], roots: &roots };
                printed = printed.and(self.print_row(&name, &report, &settings, console));
            }
            panel.add(outcome);
        }
        let outcome = panel.decide(self.quorum);
        let report = Report { command: NAME, outcome: &outcome, inputs: &panel.inputs, roots: &roots };
        if !self.each {
            return self.gate.conclude(&report, &settings, Shown::default(), console);
        }
        printed.and(self.gate.write_reports(&report, &settings, console))?;
        Ok(self.gate.status(&outcome.decision))
    }

    fn print_row(&self, name: &str, report: &Report, settings: &Settings, console: &mut Console) -> anyhow::Result<()> {
        let token = report.outcome.decision.token.name();
        self.gate.warn(report, token, settings, console);
        if self.gate.json {
            return console.print(|out| json::write_gate(report, Some(name), out));
        }
        let cause = report.outcome.decision.cause().map_or("-", Cause::name);
        console.print_line(&format!("{token}\t{cause}\t{}", name.replace('\t', "\\t"))).map(drop)
    }

    fn check_combination(&self) -> anyhow::Result<()> {
        ensure!(self.hook.is_none() || !self.gate.json, "--hook and --json would both write to standard output");
        ensure!(self.hook.is_none() || !self.each, "--hook and --each would both write to standard output");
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
