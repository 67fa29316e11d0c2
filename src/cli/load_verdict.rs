//! `verdict load-verdict`

use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;

use super::console::{Console, Out, Status};
use super::options::{Common, items, word};
use crate::contract::Contract;
use crate::fallback::Fallback;
use crate::json::{self, Document, Field};
use crate::words::Token;

const NAME: &str = "load-verdict";

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  verdict load-verdict --required-fields verdict,summary --allowed-verdicts committed,blocked verdict.json")]
pub struct Args {
    /// One JSON object [default: standard input]
    file: Option<PathBuf>,
    /// Fields that must be present (null counts)
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    required_fields: Vec<String>,
    /// The exact values that `verdict` may have [default: any known word, printed as its token]
    #[arg(long, value_name = "X,Y", value_delimiter = ',', value_parser = word)]
    allowed_verdicts: Vec<String>,
    /// Fields that must be boolean, null or absent
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "lint_passed,build_passed,tests_passed")]
    bool_fields: Vec<String>,
    /// Fields that must be arrays, null or absent; a string becomes an array of one
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        default_value = "files_changed,risks,blockers,observations"
    )]
    list_fields: Vec<String>,
    /// What warnings call this file
    #[arg(long, default_value = "verdict")]
    name: String,
    /// What to print if the file is missing or not valid
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true, default_value = Token::Insufficient.name())]
    default: String,
    /// Print the validated object, or {}
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        let fields = |names: &[String]| items(names).map(Field::new).collect();
        let contract = Contract {
            required: fields(&self.required_fields),
            allowed: self.allowed_verdicts,
            booleans: fields(&self.bool_fields),
            lists: fields(&self.list_fields),
        };
        let document = console.open(self.file.as_deref(), &self.common).and_then(Document::read);
        let (valid, document) = match document.and_then(|document| Ok((contract.validate(&document)?, document))) {
            Ok(loaded) => loaded,
            Err(fallback) => {
                let fallback = Fallback { detail: format!("{}: {}", self.name, fallback.detail), ..fallback };
                return console.fall_back(NAME, &self.common, &fallback, if self.json { "{}" } else { &self.default });
            }
        };
        if !valid.coerced.is_empty() {
            let fields: Vec<String> = valid.coerced.iter().map(Field::to_string).collect();
            let warning = format!("{}: read the string in {} as a list of one", self.name, fields.join(" and "));
            console.warn(NAME, &self.common, &warning);
        }
        if !self.json {
            return console.print_line(&valid.verdict);
        }
        console.print(|out| write_coerced(&document, &valid.strings_to_wrap, out)).map(|()| Status::Success)
    }
}

fn write_coerced(document: &Document, strings: &[Range<usize>], out: &mut Out) -> io::Result<()> {
    let Range { start: mut at, end } = document.range_of(document.object().bytes());
    for string in strings {
        json::write_compact(document.slice(at..string.start), out)?;
        out.write_all(b"[")?;
        json::write_compact(document.slice(string.clone()), out)?;
        out.write_all(b"]")?;
        at = string.end;
    }
    json::write_compact(document.slice(at..end), out)
}
