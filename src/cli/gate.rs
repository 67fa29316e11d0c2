//! `verdict gate`

use std::path::PathBuf;

use anyhow::{bail, ensure};
use clap::ValueEnum;
use clap::builder::NonEmptyStringValueParser;

use super::console::{Console, Status};
use super::files;
use super::options::{
    ChoiceOptions, Common, DECIDING, READING, REPORTING, SeverityOptions, StatementOptions, WordOptions, condition,
    first_twins,
};
use super::reports::{self, ReportOptions};
use crate::condition::Condition;
use crate::decide::{Gate, LONGEST_OUTPUT, Outcome, Output, Panel, Settings, Task};
use crate::json::Field;
use crate::report::{Report, hook, json, outputs, reasons};
use crate::scan::{Findings, is_tag_byte};
use crate::text::is_one_of;
use crate::words::{TABLE, Token, Vocabulary};

const NAME: &str = "gate";
const EXAMPLE: &str = "\
Example:
  claude -p 'Review this diff and end with your verdict' | verdict gate --prose

Prints WORK_VERIFIED (exit 0), HOLLOW_SUCCESS (exit 1) or INSUFFICIENT_EVIDENCE (exit 3).";
const WORDS_ON_A_LINE: usize = 6;
const SHORT_HELP: &str = "{usage-heading} {usage}\n\n{all-args}{after-help}";

#[derive(clap::Args)]
#[command(after_help = EXAMPLE, help_template = SHORT_HELP)]
pub struct Args {
    /// Agent output; of several, the worst result wins [default: standard input]
    #[arg(value_name = "FILE", hide_short_help = true)]
    files: Vec<PathBuf>,
    #[command(flatten, next_help_heading = READING)]
    statements: StatementOptions,
    #[command(flatten)]
    choice: ChoiceOptions,

    #[command(flatten, next_help_heading = DECIDING)]
    words: WordOptions,
    /// Decide by a condition, with no verdict word
    #[arg(long, value_name = "EXPR", value_parser = condition)]
    pass_if: Option<Condition>,
    /// A condition that a pass must also meet (repeats)
    #[arg(long, value_name = "EXPR", value_parser = condition)]
    require: Vec<Condition>,
    /// Text that the answer must hold (repeats)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new(), hide_short_help = true)]
    require_text: Vec<String>,
    /// Text that fails the gate (repeats)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new(), hide_short_help = true)]
    forbid_text: Vec<String>,
    #[command(flatten)]
    severities: SeverityOptions,
    /// Pass if at least N of the files pass
    #[arg(long, value_name = "N")]
    quorum: Option<usize>,
    /// Exit 0, not 3, on INSUFFICIENT_EVIDENCE
    #[arg(long, hide_short_help = true)]
    allow_insufficient: bool,

    #[command(flatten, next_help_heading = REPORTING)]
    reports: ReportOptions,
    /// Hand on a field, with --github, --dotenv or --json (repeats)
    #[arg(long, value_name = "FIELD", value_parser = output_field)]
    output: Vec<Field>,
    /// Write the Markdown summary, short enough for a comment
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Write VERDICT, VERDICT_CAUSE and each --output as variables
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    dotenv: Option<PathBuf>,
    /// Print the token, the cause and the chosen object as JSON
    #[arg(long, hide_short_help = true)]
    json: bool,
    /// Reply as a Stop hook that blocks `once` or `until-pass`
    #[arg(long, value_name = "MODE", hide_possible_values = true)]
    hook: Option<Hook>,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Hook {
    Once,
    UntilPass,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        self.check_combination()?;
        let (common, reports) = (&self.common, self.reports.with(self.summary.as_deref(), self.dotenv.as_deref()));
        reports.check(&self.files, console)?;
        let mut settings = self.settings()?;
        settings.keep.findings =
            reports.findings_needed(settings.keep.trace).max(self.hook.map_or(0, |_| hook::FINDINGS_SHOWN));
        let mut panel = Panel::default();
        for file in self.files.iter().map(|file| Some(file.as_path())).chain(self.files.is_empty().then_some(None)) {
            let name = file.filter(|_| self.files.len() > 1).map(|path| path.display().to_string());
            panel.add(name, console.decide(file, common, &settings));
        }
        let mut outcome = panel.decide(self.quorum);
        if outcome.outputs.is_empty() {
            outcome.outputs = self.output.iter().map(|field| (field.clone(), Output::Absent)).collect();
        }
        let status = self.warn(&outcome, settings.keep.findings > 0, console);
        let report = Report { command: NAME, outcome: &outcome, inputs: &panel.inputs, roots: &reports::roots() };
        let printed = match (self.hook, status) {
            (Some(_), Status::Success) => Ok(()),
            (Some(Hook::Once), _) if outcome.is_retry => Ok(()),
            (Some(_), _) => console.print(|out| hook::write_block(&report, &settings, out)),
            (None, _) if self.json => console.print(|out| json::write_gate(&report, out)),
            (None, _) => console.print_line(outcome.decision.token.name()).map(drop),
        };
        printed.and(reports.write(&report, settings.keep.trace, common, console))?;
        Ok(if self.hook.is_some() { Status::Success } else { status })
    }

    fn settings(&self) -> anyhow::Result<Settings> {
        let gate = Gate {
            severities: self.severities.severities()?,
            pass_if: self.pass_if.clone(),
            requirements: self.require.clone(),
        };
        let (vocabulary, findings) = if self.statements.prose {
            (Vocabulary::Prose, Findings::InJsonOrLists)
        } else {
            (Vocabulary::Review, Findings::InJson)
        };
        let mut settings = self.choice.settings(Task::Gate(gate), self.words.words(vocabulary)?)?;
        self.statements.add_to(&mut settings.rules);
        settings.rules.findings = findings;
        settings.rules.judged = self.pass_if.iter().flat_map(Condition::fields).collect();
        settings.rules.fields = self.pass_if.iter().chain(&self.require).flat_map(Condition::fields).collect();
        (settings.required_text, settings.forbidden_text) = (self.require_text.clone(), self.forbid_text.clone());
        (settings.keep.answer, settings.keep.outputs) = (self.json, self.output.clone());
        Ok(settings)
    }

    /// Gives the status that the decision calls for.
    fn warn(&self, outcome: &Outcome, shows_findings: bool, console: &mut Console) -> Status {
        let printed = if self.hook.is_some() { "the hook's reply" } else { outcome.decision.token.name() };
        let on_fallback = console.warn_of(NAME, &self.common, &outcome.decision, printed);
        if let Some(warning) =
            reasons::dropped(&outcome.review).filter(|_| shows_findings && outcome.decision.problem().is_none())
        {
            console.warn(NAME, &self.common, &warning);
        }
        for (field, _) in outcome.outputs.iter().filter(|(_, output)| matches!(output, Output::TooLong)) {
            let warning = format!("--output {field} is left empty, as it is longer than {} KiB", LONGEST_OUTPUT >> 10);
            console.warn(NAME, &self.common, &warning);
        }
        match outcome.decision.token {
            Token::Pass => Status::Success,
            Token::Fail => Status::Failed,
            Token::Insufficient if self.allow_insufficient => on_fallback,
            Token::Insufficient => Status::Insufficient,
        }
    }

    fn check_combination(&self) -> anyhow::Result<()> {
        ensure!(
            self.pass_if.is_none() || self.words.pass.is_empty(),
            "--pass-if decides with no verdict word, so --pass would do nothing"
        );
        ensure!(self.hook.is_none() || !self.json, "--hook and --json would both write to standard output");
        ensure!(self.hook.is_none() || self.files.len() < 2, "--hook answers for one agent, so it takes one input");
        let has_sink = self.reports.github || self.dotenv.is_some() || self.json;
        ensure!(self.output.is_empty() || has_sink, "--output needs somewhere to go: add --github, --dotenv or --json");
        if let Some((first, second)) =
            first_twins(&self.output, |left, right| outputs::dotenv_name(left) == outputs::dotenv_name(right))
        {
            bail!("--output {first} and --output {second} would set the same variable");
        }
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

fn output_field(text: &str) -> Result<Field, &'static str> {
    if text.is_empty() || !text.bytes().all(is_tag_byte) {
        Err("expected letters, digits, '_', '-' and '.', as it also names a variable")
    } else if is_one_of(text, &["verdict", "cause"]) {
        Err("verdict and cause are always written, and no field can replace them")
    } else {
        Ok(Field::new(text))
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
