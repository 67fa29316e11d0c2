//! The options that say what an answer must hold. `prompt` asks for that, and `gate` and `ask` check it.

use std::ffi::OsString;

use anyhow::{bail, ensure};
use clap::ValueHint;
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};

use super::options::{
    DECIDING, READING, REPORTING, SeverityOptions, StatementOptions, WordOptions, condition, first_twins,
};
use crate::condition::Condition;
use crate::decide::{Gate, Settings, Task};
use crate::json::Field;
use crate::lexicon::Vocabulary;
use crate::problem::Cause;
use crate::report::outputs;
use crate::scan::{FindingSearch, NONCE_KEY, ScanOptions, is_tag_byte};
use crate::text::{is_name_byte, is_one_of};
use crate::words::is_same_word;

#[derive(clap::Args)]
pub struct AnswerOptions {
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
    /// Exit 0, not 3, on INSUFFICIENT_EVIDENCE; with a list, only for those causes
    #[arg(long, value_name = "CAUSE", num_args = 0..=1, require_equals = true, value_delimiter = ',', value_parser = cause(), hide_short_help = true)]
    pub allow_insufficient: Option<Vec<Cause>>,
    /// Take only an object whose `nonce` is this value
    #[arg(long, value_name = "VALUE", value_parser = nonce, value_hint = ValueHint::Other, help_heading = READING)]
    nonce: Option<String>,
    /// Hand on a field, with --github, --dotenv or --json (repeats)
    #[arg(long, value_name = "FIELD", value_parser = output_field, hide_short_help = true, help_heading = REPORTING)]
    pub output: Vec<Field>,
}

impl AnswerOptions {
    pub fn settings(&self, field: Field, statements: &StatementOptions) -> anyhow::Result<Settings> {
        let severities = self.severities.severities()?;
        ensure!(
            self.pass_if.is_none() || self.words.pass.is_empty(),
            "--pass-if decides with no verdict word, so --pass would do nothing"
        );
        ensure!(
            self.nonce.is_none() || !statements.are_given(),
            "a nonce comes back in a JSON object, so --nonce does not go with --prose, --line or --tag"
        );
        let are_twins = |left: &Field, right: &Field| outputs::dotenv_name(left) == outputs::dotenv_name(right);
        if let Some((first, second)) = first_twins(&self.output, are_twins) {
            bail!("--output {first} and --output {second} would set the same variable");
        }
        let mut options = ScanOptions {
            judged: self.pass_if.iter().flat_map(Condition::fields).collect(),
            fields: self.pass_if.iter().chain(&self.require).flat_map(Condition::fields).collect(),
            nonce: self.nonce.clone(),
            findings: FindingSearch::InJson,
            severity_labels: severities.blocking.clone(),
            ..ScanOptions::new(field, self.words.words(Vocabulary::Review)?)
        };
        statements.add_to(&mut options);
        let gate = Gate { severities, pass_if: self.pass_if.clone(), requirements: self.require.clone() };
        let mut settings = Settings::new(Task::Gate(gate), options);
        settings.required_text = self.require_text.clone();
        settings.forbidden_text = self.forbid_text.clone();
        settings.keep.outputs = self.output.clone();
        settings.keep.objection =
            self.allow_insufficient.as_ref().is_some_and(|causes| causes.contains(&Cause::NoJson));
        Ok(settings)
    }
}

pub fn check_fits_nonce(settings: &Settings) -> anyhow::Result<()> {
    ensure!(
        !settings.scan.field.first_key().eq_ignore_ascii_case(NONCE_KEY),
        "the nonce has a field of its own, so --field cannot name it"
    );
    ensure!(settings.pick.is_none(), "the nonce says which object is the answer, so it does not go with --pick");
    Ok(())
}

/// With a space for its `=`, a cause would be taken for a file or a task, and every cause would be allowed.
pub fn check_causes_are_attached(args: &[OsString]) -> anyhow::Result<()> {
    let own: Vec<_> = args.iter().map(|arg| arg.to_string_lossy()).take_while(|arg| arg != "--").collect();
    for pair in own.windows(2).filter(|pair| pair[0] == "--allow-insufficient") {
        let list = pair[1].trim_start_matches('=');
        let is_cause = |word: &str| Cause::all().any(|cause| is_same_word(word.trim(), cause.name()));
        ensure!(
            pair[1] != "=" && !list.split(',').any(is_cause),
            "causes must follow an =, as in --allow-insufficient={}",
            if list.is_empty() { "no-input" } else { list }
        );
    }
    Ok(())
}

fn nonce(text: &str) -> Result<String, &'static str> {
    if (6..=64).contains(&text.len()) && text.bytes().all(is_name_byte) {
        Ok(text.to_owned())
    } else {
        Err("expected 6 to 64 letters, digits, '-' or '_'")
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

fn cause() -> impl TypedValueParser<Value = Cause> {
    PossibleValuesParser::new(Cause::all().map(Cause::name)).try_map(|name| Cause::named(&name).ok_or("unknown cause"))
}
