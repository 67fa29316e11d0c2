//! `verdict extract-field`

use std::path::PathBuf;

use super::console::{Console, Status, write_text};
use super::options::Common;
use crate::decide::document;
use crate::json::Field;
use crate::report::inert;

const NAME: &str = "extract-field";

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  verdict extract-json < reply.txt | verdict extract-field --field status --default unknown")]
pub struct Args {
    /// One JSON object [default: standard input]
    file: Option<PathBuf>,
    /// A top-level key, or a dotted path such as checks.0.name
    #[arg(long)]
    field: String,
    /// What to print if there is no usable value [default: an empty line]
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    default: Option<String>,
    /// Fall back unless the value is exactly one of these
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    one_of: Vec<String>,
    /// Print a string untouched, line breaks and control characters too
    #[arg(long)]
    raw: bool,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        let printed = console.read(self.file.as_deref(), &self.common).and_then(|text| {
            let object = document::parse(&text)?;
            let value = document::field(&object, &Field::new(&self.field), &self.one_of, self.raw)?;
            let printed = match value.string() {
                Some(string) if self.raw => self.print_text(&string.try_text()?, console),
                Some(string) => self.print_text(string.try_text()?.trim_end_matches(['\n', '\r']), console),
                None => console.print(|out| inert::write_json(value.0, out)),
            };
            Ok(printed.map(|()| Status::Success))
        });
        printed.unwrap_or_else(|problem| {
            let default = self.default.as_deref().unwrap_or_default();
            let status = console.warn_of(NAME, &self.common, &problem.into(), default);
            self.print_text(default, console).map(|()| status)
        })
    }

    fn print_text(&self, text: &str, console: &mut Console) -> anyhow::Result<()> {
        console.print(|out| write_text(text, self.raw, out))
    }
}
