//! `verdict gate`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::NonEmptyStringValueParser;

use super::console::{Console, Out, Status};
use super::options::{ChoiceOptions, Common, SeverityOptions, word};
use super::reports::ReportOptions;
use crate::condition::Condition;
use crate::extract::is_tag_byte;
use crate::fallback::Cause;
use crate::findings::Review;
use crate::gate::Gate;
use crate::json;
use crate::outcome::Outcome;
use crate::report::Report;
use crate::words::Token;

const NAME: &str = "gate";

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  claude -p \"$PROMPT\" --output-format json | verdict gate --repair --require 'confidence >= 0.7'

Prints WORK_VERIFIED (exit 0), HOLLOW_SUCCESS (exit 1) or INSUFFICIENT_EVIDENCE (exit 3).")]
pub struct Args {
    /// Agent output; of several, the worst result wins [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    choice: ChoiceOptions,
    /// Also take a whole line `KEY: word` as an answer
    #[arg(long, value_name = "KEY", value_parser = line_key)]
    line: Option<String>,
    /// Also take `<NAME>word</NAME>`, alone on its lines, as an answer
    #[arg(long, value_name = "NAME", value_parser = tag_name)]
    tag: Option<String>,
    /// A condition, as in test-condition, that the answer must meet (repeats)
    #[arg(long, value_name = "EXPR")]
    require: Vec<Condition>,
    /// Text that the answer must hold (repeats)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    require_text: Vec<String>,
    /// Text that fails the gate (repeats)
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    forbid_text: Vec<String>,
    #[command(flatten)]
    severities: SeverityOptions,
    /// Exit 0, not 3, on INSUFFICIENT_EVIDENCE
    #[arg(long)]
    allow_insufficient: bool,
    /// Print the token, the cause and the chosen object as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reports: ReportOptions,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        let (common, reports) = (&self.common, &self.reports);
        let mut extractor = self.choice.extractor(true)?;
        let rules = &mut extractor.rules;
        (rules.reads_prose, rules.reads_findings) = (true, true);
        rules.reads_text = !self.require_text.is_empty() || !self.forbid_text.is_empty();
        (rules.line_key, rules.tag) = (self.line, self.tag);
        let explains = extractor.explain;
        let gate = Gate {
            extractor,
            severities: self.severities.severities()?,
            conditions: self.require,
            required_text: self.require_text,
            forbidden_text: self.forbid_text,
            keep: reports.findings_needed(explains),
        };
        let (outcome, inputs) = judge_all(&gate, &self.files, common, console);

        let token = outcome.decision.token;
        let on_fallback =
            outcome.decision.fallback.as_ref().map(|fallback| console.warn_of(NAME, common, fallback, token.name()));
        if let Some(warning) = outcome.review.dropped.warning().filter(|_| gate.keep > 0 && on_fallback.is_none()) {
            console.warn(NAME, common, &warning);
        }
        let printed = console
            .print(|out| if self.json { write_json(&outcome, out) } else { out.write_all(token.name().as_bytes()) });
        printed.and(reports.write(
            &Report { command: NAME, outcome: &outcome, inputs: &inputs },
            explains,
            common,
            console,
        ))?;
        Ok(match token {
            Token::Pass => Status::Success,
            Token::Fail => Status::Failed,
            Token::Insufficient if self.allow_insufficient => on_fallback.unwrap_or(Status::Success),
            Token::Insufficient => Status::Insufficient,
        })
    }
}

/// The worst outcome, with the findings of all; and each file's token, if there are several.
fn judge_all(
    gate: &Gate,
    files: &[PathBuf],
    common: &Common,
    console: &mut Console,
) -> (Outcome, Vec<(String, Token)>) {
    let (mut review, mut inputs) = (Review::default(), Vec::new());
    let mut judge = |file: Option<&Path>| {
        let mut outcome = console.open(file, common).map_or_else(Outcome::from, |input| gate.judge(input));
        review.merge(std::mem::take(&mut outcome.review));
        if let Some(name) = file.filter(|_| files.len() > 1).map(|path| path.display().to_string()) {
            name_input(&mut outcome, &name);
            inputs.push((name, outcome.decision.token));
        }
        outcome
    };
    // A fallback is worse than an agent's own "inconclusive", so that it is not hidden from `--strict`.
    let badness = |outcome: &Outcome| (outcome.decision.token, outcome.decision.fallback.is_some());
    let mut worst = judge(files.first().map(PathBuf::as_path));
    for file in files.iter().skip(1) {
        let outcome = judge(Some(file));
        if badness(&outcome) > badness(&worst) {
            worst = outcome;
        }
    }
    review.sort();
    (Outcome { review, ..worst }, inputs)
}

fn name_input(outcome: &mut Outcome, name: &str) {
    let decision = &mut outcome.decision;
    if decision
        .fallback
        .as_ref()
        .is_some_and(|fallback| fallback.cause == Cause::Unreadable && fallback.detail.contains(name))
    {
        return;
    }
    decision.reason = format!("in {name}, {}", decision.reason);
    if let Some(fallback) = &mut decision.fallback {
        fallback.detail.clone_from(&decision.reason);
    }
}

fn write_json(outcome: &Outcome, out: &mut Out) -> io::Result<()> {
    let cause = serde_json::to_string(&outcome.decision.cause())?;
    write!(out, r#"{{"verdict":"{}","cause":{cause},"answer":"#, outcome.decision.token.name())?;
    json::write_compact(outcome.answer.as_deref().unwrap_or(b"null"), out)?;
    out.write_all(b"}")
}

fn line_key(text: &str) -> Result<String, &'static str> {
    word(text.trim().trim_end_matches(':'))
}

fn tag_name(text: &str) -> Result<String, &'static str> {
    let name = word(text.trim_matches(['<', '>']))?;
    if name.bytes().all(is_tag_byte) { Ok(name) } else { Err("expected letters, digits, '_', '-' and '.'") }
}
