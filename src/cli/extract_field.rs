//! `verdict extract-field`

use std::io::{self, Write};
use std::ops::Range;
use std::path::PathBuf;

use super::console::{Console, Out, Status};
use super::options::Common;
use crate::fallback::{Cause, Fallback};
use crate::json::{self, Document, Field, Kind};
use crate::text::{inert, trim_end};

const NAME: &str = "extract-field";
/// Enough of a value to quote it.
const QUOTED_BYTES: usize = 256;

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

enum Extracted {
    Text(Vec<u8>),
    Json(Document, Range<usize>),
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        let document = console.open(self.file.as_deref(), &self.common).and_then(Document::read);
        let (extracted, status) = match document.and_then(|document| self.extract(document)) {
            Ok(extracted) => (extracted, Status::Success),
            Err(fallback) => {
                let default = self.default.as_deref().unwrap_or_default();
                (Extracted::Text(default.into()), console.warn_of(NAME, &self.common, &fallback, default))
            }
        };
        console.print(|out| self.write(&extracted, out)).map(|()| status)
    }

    fn extract(&self, document: Document) -> Result<Extracted, Fallback> {
        let field = Field::new(&self.field);
        let value = field.read(document.object())?.ok_or_else(|| field.missing(document.object()))?;
        if value.kind() == Kind::Null {
            return Err(Cause::NoField.because(format!("the field {field} is null")));
        }
        let shown = inert::quote(&value.start(QUOTED_BYTES));
        let extracted = match value.string().map(|string| document.range_of(string.0)) {
            Some(spelling) => {
                let mut text = document.into_text(spelling);
                text.truncate(trim_end(&text, |byte| !self.raw && matches!(byte, b'\n' | b'\r')).len());
                Extracted::Text(text)
            }
            None => {
                let range = document.range_of(value.bytes());
                Extracted::Json(document, range)
            }
        };
        if self.one_of.is_empty() || self.one_of.iter().any(|allowed| extracted.is(allowed.trim())) {
            return Ok(extracted);
        }
        Err(Cause::Invalid.because(format!("the field {field} is {shown}, not one of {}", self.one_of.join(", "))))
    }

    fn write(&self, extracted: &Extracted, out: &mut Out) -> io::Result<()> {
        match extracted {
            Extracted::Text(text) if self.raw => out.write_all(String::from_utf8_lossy(text).as_bytes()),
            Extracted::Text(text) => inert::write_line(text, out),
            Extracted::Json(document, range) => json::write_compact(document.slice(range.clone()), out),
        }
    }
}

impl Extracted {
    fn is(&self, word: &str) -> bool {
        match self {
            Self::Text(text) => text == word.as_bytes(),
            Self::Json(document, range) => json::tokens(document.slice(range.clone())).flatten().eq(word.as_bytes()),
        }
    }
}
