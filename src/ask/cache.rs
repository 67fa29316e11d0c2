//! `--cache`: keeps each part's reply, so that the same question is never asked twice.
//!
//! A question has one file for each token, and the worst that is there speaks. So no pass can replace a failure, however
//! many runs share the folder.

use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::message::Question;
use super::plan::Plan;
use crate::change::is_in_working_tree;
use crate::token::Token;

pub const FORMAT: u32 = 1;
const WORST_FIRST: [Token; 3] = [Token::Fail, Token::Insufficient, Token::Pass];

pub struct Cache(PathBuf);

/// The files of one question.
pub struct Slot<'a> {
    folder: &'a Path,
    key: String,
}

/// A reply, and what is needed to decide on it as the run did that got it.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub format: u32,
    pub nonce: String,
    pub reply: String,
    /// Otherwise only a failure in the reply counts.
    pub has_ended_well: bool,
    /// The start of an earlier reply that may have been a complaint.
    pub complaint: Option<String>,
    /// An earlier reply kept `--allow-insufficient` from covering this one.
    pub follows_objection: bool,
}

impl Cache {
    /// It fails before the agent is paid if the folder cannot serve. `root` is that of the working tree.
    pub fn open(folder: &Path, root: Option<&Path>) -> anyhow::Result<Self> {
        let check = || {
            ensure!(
                root.is_none_or(|root| !is_in_working_tree(folder, root)),
                "--cache {} is in the working tree, where a change could bring its own entries; use .git/verdict",
                folder.display()
            );
            Ok(())
        };
        check()?;
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let probe = builder.recursive(true).create(folder).and_then(|()| NamedTempFile::new_in(folder));
        probe.with_context(|| format!("cannot write to --cache {}", folder.display()))?;
        // Only now is it known where `new/../repository` leads.
        check().map(|()| Self(folder.to_owned()))
    }

    /// The key leaves out what differs between two runs on one change.
    pub fn slot(&self, question: &Question, plan: &Plan) -> Slot<'_> {
        let lines = question.material.split_inclusive('\n').filter(|line| !line.starts_with("index "));
        let mut settings = question.settings.clone();
        settings.scan.nonce = Some(String::new());
        let material = String::from_iter(lines).into();
        let message =
            Question { material, nonce: "", boundary: "", today: "", settings: &settings, ..question.clone() }
                .message(None);

        let name = plan.agent.map_or("", |agent| agent.name).as_bytes();
        let words = plan.words.iter().map(|word| word.as_encoded_bytes());
        let mut hash = Sha256::new();
        for piece in [name].into_iter().chain(message.iter().map(|piece| piece.as_bytes())).chain(words) {
            hash.update((piece.len() as u64).to_le_bytes());
            hash.update(piece);
        }
        Slot { folder: &self.0, key: hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect() }
    }
}

impl Slot<'_> {
    /// The worst entry that is worse than `above`, if that is given. `warn` is told of each file that cannot be read.
    pub fn worst(&self, above: Option<Token>, warn: impl Fn(&Path)) -> Option<Entry> {
        WORST_FIRST.into_iter().take_while(|&token| Some(token) != above).find_map(|token| {
            let path = self.path(token);
            let bytes = fs::read(&path);
            if bytes.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
                return None;
            }
            let entry = bytes
                .ok()
                .and_then(|bytes| serde_json::from_slice::<Entry>(&bytes).ok())
                .filter(|entry| entry.format == FORMAT);
            if entry.is_none() {
                warn(&path);
            }
            entry
        })
    }

    /// Only this user can read the file, and a reader sees all of it or nothing.
    pub fn keep(&self, token: Token, entry: &Entry) -> io::Result<()> {
        let mut file = NamedTempFile::new_in(self.folder)?;
        file.write_all(&serde_json::to_vec(entry)?)?;
        file.persist(self.path(token)).map(drop).map_err(io::Error::from)
    }

    fn path(&self, token: Token) -> PathBuf {
        let ending = match token {
            Token::Fail => "fail",
            Token::Insufficient => "undecided",
            Token::Pass => "pass",
        };
        self.folder.join(&self.key).with_extension(ending)
    }
}
