//! `verdict normalise-verdict`

use std::path::PathBuf;

use super::console::{Console, Status};
use super::options::{Common, WordOptions};
use crate::text::Window;
use crate::words::{Token, unknown_word};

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
        let words = self.words.words(false)?;
        let normalise = |text: Vec<u8>| {
            let word = str::from_utf8(&text).ok();
            let start = || String::from_utf8_lossy(text.trim_ascii().chunks(256).next().unwrap_or_default());
            word.and_then(|word| words.meaning(word)).ok_or_else(|| unknown_word("the input", &start()))
        };
        match console.open(self.file.as_deref(), &self.common).and_then(|input| Window::read_whole(input, normalise)) {
            Ok(token) => console.print_line(token.name()),
            Err(fallback) => console.fall_back(NAME, &self.common, &fallback, Token::Insufficient.name()),
        }
    }
}
