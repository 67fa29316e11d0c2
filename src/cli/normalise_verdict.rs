//! `verdict normalise-verdict`

use std::path::PathBuf;

use super::console::{Console, Status};
use super::options::{Common, WordOptions};
use crate::problem::{Cited, Form, Kind, Problem, sample};
use crate::words::{Token, Vocabulary};

const NAME: &str = "normalise-verdict";

#[derive(clap::Args)]
#[command(after_help = "\
Example:
  echo approved | verdict normalise-verdict

Prints WORK_VERIFIED, HOLLOW_SUCCESS or INSUFFICIENT_EVIDENCE. Only a whole word counts.")]
pub struct Args {
    /// One word [default: standard input]
    file: Option<PathBuf>,
    #[command(flatten)]
    words: WordOptions,
    #[command(flatten)]
    common: Common,
}

impl Args {
    pub fn run(self, console: &mut Console) -> anyhow::Result<Status> {
        let words = self.words.words(Vocabulary::Common)?;
        let unknown = |text: &str| {
            Problem::from(Kind::UnknownWord(Cited {
                form: Form::Input,
                word: Some(sample(text.trim_ascii())),
                at: None,
            }))
        };
        match console
            .read(self.file.as_deref(), &self.common)
            .and_then(|text| words.meaning(&text).ok_or_else(|| unknown(&text)))
        {
            Ok(token) => console.print_line(token.name()),
            Err(problem) => console.fall_back(NAME, &self.common, problem, Token::Insufficient.name()),
        }
    }
}
