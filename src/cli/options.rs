//! Options that several commands share.

use anyhow::bail;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};

use crate::answer::Extractor;
use crate::envelope::Wrapping;
use crate::extract::{Pick, Rules};
use crate::findings::Severities;
use crate::json::Field;
use crate::words::Words;

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Exit 3 when falling back to the safe default
    #[arg(long)]
    pub strict: bool,
    /// Print no warnings
    #[arg(long, short)]
    pub quiet: bool,
    /// Fall back on input longer than this (K, M and G are powers of 1024)
    #[arg(long, value_name = "SIZE", default_value = "256M", value_parser = size, value_hint = ValueHint::Other)]
    pub max_bytes: u64,
}

#[derive(Args)]
pub struct WordOptions {
    /// The only words or phrases that pass
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = word)]
    pass: Vec<String>,
    /// More words or phrases that fail
    #[arg(long, value_name = "C,D", value_delimiter = ',', value_parser = word)]
    fail: Vec<String>,
}

impl WordOptions {
    pub fn words(&self, with_review_words: bool) -> anyhow::Result<Words> {
        check_disjoint(&self.pass, &self.fail, "--pass and --fail")?;
        Ok(Words::new(&self.pass, &self.fail, with_review_words))
    }
}

#[derive(Args)]
pub struct SeverityOptions {
    /// More severities that block
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = word)]
    fail_on: Vec<String>,
    /// More severities that do not block
    #[arg(long, value_name = "C,D", value_delimiter = ',', value_parser = word)]
    advisory: Vec<String>,
}

impl SeverityOptions {
    pub fn severities(self) -> anyhow::Result<Severities> {
        check_disjoint(&self.fail_on, &self.advisory, "--fail-on and --advisory")?;
        Ok(Severities { fail_on: self.fail_on, advisory: self.advisory })
    }
}

#[derive(Args)]
pub struct TextOptions {
    /// Unwrap the final answer from an agent's or API's output
    #[arg(long, value_name = "FORMAT", default_value = "auto", value_parser = wrapping())]
    pub from: Wrapping,
    /// Mend trailing commas, comments, single quotes and the like; never complete a cut answer
    #[arg(long)]
    pub repair: bool,
    /// Say on standard error what was found and which rule decided
    #[arg(long)]
    pub explain: bool,
}

#[derive(Args)]
pub struct ChoiceOptions {
    /// The decision field: a key or a dotted path
    #[arg(long, default_value = "verdict", value_parser = word)]
    field: String,
    #[command(flatten)]
    words: WordOptions,
    /// Take the first or last answer without a vote, even if another fails
    #[arg(long, value_name = "WHICH", value_parser = pick())]
    pick: Option<Pick>,
    /// Accept an answer only if it ends the text
    #[arg(long)]
    at_end: bool,
    #[command(flatten)]
    pub text: TextOptions,
}

impl ChoiceOptions {
    pub fn extractor(&self, with_review_words: bool) -> anyhow::Result<Extractor> {
        let field = Field::new(&self.field);
        let rules = Rules::new(Some(field.clone()), self.words.words(with_review_words)?);
        let rules = Rules { repair: self.text.repair, at_end: self.at_end, ..rules };
        Ok(Extractor { wrapping: self.text.from, field, rules, pick: self.pick, explain: self.text.explain })
    }
}

/// An empty word is nearly always an unset variable, and would match what it should not.
pub fn word(text: &str) -> Result<String, &'static str> {
    Some(text.trim()).filter(|word| !word.is_empty()).map(str::to_owned).ok_or("it must not be empty")
}

/// The items of a list that may be empty.
pub fn items(list: &[String]) -> impl Iterator<Item = &str> {
    list.iter().map(|item| item.trim()).filter(|item| !item.is_empty())
}

fn check_disjoint(first: &[String], second: &[String], flags: &str) -> anyhow::Result<()> {
    match first.iter().find(|word| second.iter().any(|other| other.eq_ignore_ascii_case(word))) {
        Some(word) => bail!("'{word}' is in both {flags}"),
        None => Ok(()),
    }
}

fn wrapping() -> impl TypedValueParser<Value = Wrapping> {
    PossibleValuesParser::new(Wrapping::names()).try_map(|name| Wrapping::named(&name).ok_or("unknown format"))
}

fn pick() -> impl TypedValueParser<Value = Pick> {
    PossibleValuesParser::new(["first", "last"]).map(|name| if name == "first" { Pick::First } else { Pick::Last })
}

fn size(text: &str) -> Result<u64, &'static str> {
    let (digits, unit) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()));
    let power =
        ["", "K", "M", "G"].iter().zip(0..).find(|(name, _)| name.eq_ignore_ascii_case(unit)).map(|(_, power)| power);
    let bytes = digits.parse::<u64>().ok().zip(power).and_then(|(count, power)| count.checked_mul(1024_u64.pow(power)));
    bytes.ok_or("expected a number of bytes, such as 4096, 64K, 10M or 1G")
}
