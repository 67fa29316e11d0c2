//! `verdict normalise-verdict`

use std::path::PathBuf;

use super::console::{Console, Status};
use super::options::{Common, WordOptions};
use crate::lexicon::Vocabulary;
use crate::problem::{Cited, Form, Problem, ProblemKind, QuotedVote, sample};
use crate::token::Token;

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
        let problem = match console.read(self.file.as_deref(), &self.common) {
            Ok(text) => {
                if let Some(token) = words.meaning(&text) {
                    return console.print_line(token.name());
                }
                let vote = QuotedVote::Word(sample(text.trim_ascii()));
                Problem::from(ProblemKind::UnknownWord(Cited { form: Form::Input, key: None, vote, at: None }))
            }
            Err(problem) => problem,
        };
        console.fall_back(NAME, &self.common, problem, Token::Insufficient.name())
    }
}
