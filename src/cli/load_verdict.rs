//! `verdict load-verdict`

use std::path::PathBuf;

use super::console::{Console, Status};
use super::options::{Common, items, word};
use crate::decide::contract::{Contract, Valid};
use crate::decide::document;
use crate::json::Field;
use crate::problem::{Problem, ProblemKind};
use crate::report::json;
use crate::token::Token;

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
            allowed: self.allowed_verdicts.clone(),
            booleans: fields(&self.bool_fields),
            lists: fields(&self.list_fields),
        };
        let printed = console.read(self.file.as_deref(), &self.common).and_then(|text| {
            let object = document::parse(&text)?;
            let valid = contract.validate(&object)?;
            let token = if self.json { None } else { Some(valid.token(&object)?) };
            Ok(self.print(&object.json, token, &valid, console))
        });
        printed.unwrap_or_else(|problem| {
            let problem = Problem::from(ProblemKind::Named(self.name.clone(), problem));
            console.fall_back(NAME, &self.common, problem, if self.json { "{}" } else { &self.default })
        })
    }

    /// With no `token`, it prints the object.
    fn print(&self, object: &str, token: Option<&str>, valid: &Valid, console: &mut Console) -> anyhow::Result<Status> {
        let (fields, strings): (Vec<String>, Vec<_>) =
            valid.coerced.iter().map(|(field, string)| (field.to_string(), *string)).unzip();
        if !fields.is_empty() {
            console.warn(
                NAME,
                &self.common,
                &format!("{}: read the string in {} as a list of one", self.name, fields.join(" and ")),
            );
        }
        if let Some(token) = token {
            return console.print_line(token);
        }
        console.print(|out| json::write_with_lists(object, strings, out)).map(|()| Status::Success)
    }
}
