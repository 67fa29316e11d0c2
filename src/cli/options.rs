//! Options that several commands share.

use anyhow::bail;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};

use crate::condition::Condition;
use crate::decide::{Pick, Settings, Severities, Task};
use crate::envelope::Wrapping;
use crate::json::Field;
use crate::lexicon::Vocabulary;
use crate::report::syntax;
use crate::scan::{ScanOptions, is_tag_byte};
use crate::words::Words;

pub const READING: &str = "Finding the answer";
pub const DECIDING: &str = "Deciding";
pub const REPORTING: &str = "Reporting";

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Exit 3 when falling back to the safe default
    #[arg(long, hide_short_help = true)]
    pub strict: bool,
    /// Print no warnings; in `ask`, also hide the review
    #[arg(long, short, hide_short_help = true)]
    pub quiet: bool,
    /// Fall back on input longer than this (K, M and G are powers of 1024)
    #[arg(long, value_name = "SIZE", default_value = "256M", value_parser = size, value_hint = ValueHint::Other, hide_short_help = true)]
    pub max_bytes: u64,
}

#[derive(Args)]
pub struct WordOptions {
    /// The only words or phrases that pass
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = word)]
    pub pass: Vec<String>,
    /// More words or phrases that fail
    #[arg(long, value_name = "C,D", value_delimiter = ',', value_parser = word)]
    fail: Vec<String>,
}

impl WordOptions {
    pub fn words(&self, vocabulary: Vocabulary) -> anyhow::Result<Words> {
        check_disjoint(&self.pass, &self.fail, "--pass and --fail")?;
        Ok(Words::new(&self.pass, &self.fail, vocabulary))
    }
}

#[derive(Args)]
pub struct SeverityOptions {
    /// More severities that block, with all that are worse
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = word, hide_short_help = true)]
    fail_on: Vec<String>,
    /// More severities that do not block
    #[arg(long, value_name = "C,D", value_delimiter = ',', value_parser = word, hide_short_help = true)]
    advisory: Vec<String>,
}

impl SeverityOptions {
    pub fn severities(&self) -> anyhow::Result<Severities> {
        check_disjoint(&self.fail_on, &self.advisory, "--fail-on and --advisory")?;
        Ok(Severities::new(self.fail_on.clone(), self.advisory.clone()))
    }
}

#[derive(Args)]
pub struct EnvelopeOptions {
    /// Unwrap this agent's or API's output
    #[arg(long, value_name = "FORMAT", value_parser = wrapping(), hide_possible_values = true, long_help = formats_help())]
    from: Option<Wrapping>,
    /// Take the arguments of calls to this tool as the answer
    #[arg(long, value_name = "NAME", value_parser = word, hide_short_help = true)]
    pub tool: Option<String>,
}

impl EnvelopeOptions {
    pub fn are_given(&self) -> bool {
        self.from.is_some() || self.tool.is_some()
    }

    pub fn wrapping(&self, default: Wrapping) -> anyhow::Result<Wrapping> {
        match (self.from, &self.tool) {
            (Some(Wrapping::Text), Some(_)) => bail!("--tool reads an API's records, which --from text leaves wrapped"),
            (None, Some(_)) => Ok(Wrapping::Auto),
            (from, _) => Ok(from.unwrap_or(default)),
        }
    }
}

#[derive(Args)]
pub struct TextOptions {
    #[command(flatten)]
    pub envelope: EnvelopeOptions,
    /// Repair slips in JSON; never complete a cut answer
    #[arg(long)]
    repair: bool,
    /// Say on standard error what decided, and why
    #[arg(long)]
    pub explain: bool,
}

impl TextOptions {
    pub fn add_to(&self, settings: &mut Settings) -> anyhow::Result<()> {
        settings.wrapping = self.envelope.wrapping(settings.wrapping)?;
        settings.tool = self.envelope.tool.clone();
        (settings.scan.repair, settings.keep.trace) = (self.repair, self.explain);
        Ok(())
    }
}

#[derive(Args)]
pub struct ChoiceOptions {
    /// The decision field, or its path [default: verdict]
    #[arg(long, value_parser = word)]
    pub field: Option<String>,
    #[command(flatten)]
    pub text: TextOptions,
    /// Take the first or last answer, even if another fails
    #[arg(long, value_name = "WHICH", value_parser = pick(), hide_short_help = true)]
    pick: Option<Pick>,
    /// Accept an answer only if it ends the text
    #[arg(long, hide_short_help = true)]
    at_end: bool,
}

impl ChoiceOptions {
    pub fn field(&self) -> Field {
        self.field.as_deref().map_or_else(Field::verdict, Field::new)
    }

    pub fn add_to(&self, settings: &mut Settings) -> anyhow::Result<()> {
        (settings.pick, settings.at_end) = (self.pick, self.at_end);
        self.text.add_to(settings)
    }

    pub fn settings(&self, task: Task, words: Words) -> anyhow::Result<Settings> {
        let mut settings = Settings::new(task, ScanOptions::new(self.field(), words));
        self.add_to(&mut settings)?;
        Ok(settings)
    }
}

#[derive(Args, Default)]
pub struct StatementOptions {
    /// Read a review in Markdown, YAML or plain text
    #[arg(long)]
    prose: bool,
    /// Take `KEY: word`, or that heading's word (repeats)
    #[arg(long, value_name = "KEY", value_parser = line_key)]
    line: Vec<String>,
    /// Take `<NAME>word</NAME>`
    #[arg(long, value_name = "NAME", value_parser = tag_name)]
    tag: Option<String>,
}

impl StatementOptions {
    pub fn add_to(&self, options: &mut ScanOptions) {
        (options.lines, options.tag) = (self.line.clone(), self.tag.clone());
        (options.lone_word, options.quotes_unfenced_code) = (true, true);
        if self.prose {
            options.read_prose();
        }
    }

    pub fn are_given(&self) -> bool {
        self.prose || !self.line.is_empty() || self.tag.is_some()
    }
}

/// An empty word is nearly always an unset variable, and would match what it should not.
pub fn word(text: &str) -> Result<String, &'static str> {
    match text.trim() {
        "" => Err("it must not be empty"),
        word => Ok(word.to_owned()),
    }
}

/// The items of a list that may be empty.
pub fn items(list: &[String]) -> impl Iterator<Item = &str> {
    list.iter().map(|item| item.trim()).filter(|item| !item.is_empty())
}

/// The first two items that are alike.
pub fn first_twins<Item>(items: &[Item], are_alike: impl Fn(&Item, &Item) -> bool) -> Option<(&Item, &Item)> {
    items
        .iter()
        .enumerate()
        .find_map(|(index, item)| Some((items[..index].iter().find(|other| are_alike(other, item))?, item)))
}

fn check_disjoint(first: &[String], second: &[String], flags: &str) -> anyhow::Result<()> {
    match first.iter().find(|word| second.iter().any(|other| other.eq_ignore_ascii_case(word))) {
        Some(word) => bail!("'{word}' is in both {flags}"),
        None => Ok(()),
    }
}

pub fn condition(source: &str) -> Result<Condition, String> {
    Condition::parse(source).map_err(|error| syntax::render(source, &error))
}

fn line_key(text: &str) -> Result<String, &'static str> {
    word(text.trim().trim_end_matches(':'))
}

fn tag_name(text: &str) -> Result<String, &'static str> {
    let name = word(text.trim_matches(['<', '>']))?;
    if name.bytes().all(is_tag_byte) { Ok(name) } else { Err("expected letters, digits, '_', '-' and '.'") }
}

fn formats_help() -> String {
    format!(
        "Take the answer out of this CLI's or API's JSON output, which must show that the run ended well. The default, \
         auto, knows a format by its first record; in extract-json it is text.\n\nOne of: {}",
        Wrapping::names().join(", ")
    )
}

fn wrapping() -> impl TypedValueParser<Value = Wrapping> {
    PossibleValuesParser::new(Wrapping::names()).try_map(|name| Wrapping::named(&name).ok_or("unknown format"))
}

fn pick() -> impl TypedValueParser<Value = Pick> {
    PossibleValuesParser::new(["first", "last"]).map(|name| if name == "first" { Pick::First } else { Pick::Last })
}

pub fn size(text: &str) -> Result<u64, &'static str> {
    let (digits, unit) = text.split_at(text.find(|character: char| !character.is_ascii_digit()).unwrap_or(text.len()));
    let power =
        ["", "K", "M", "G"].iter().zip(0..).find(|(name, _)| name.eq_ignore_ascii_case(unit)).map(|(_, power)| power);
    let bytes = digits.parse::<u64>().ok().zip(power).and_then(|(count, power)| count.checked_mul(1024_u64.pow(power)));
    bytes.ok_or("expected a number of bytes, such as 4096, 64K, 10M or 1G")
}
