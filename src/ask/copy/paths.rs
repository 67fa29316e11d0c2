//! Turns the copy's paths, which are gone when the run ends, into the user's own.

use std::env;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use memchr::memmem;

use super::SourceCopy;
use super::files::is_repository;
use crate::decide::Review;
use crate::disk::is_plain_path;

/// A separator as it stands in plain text, in a string of JSON, and in JSON inside such a string.
const SEPARATORS: &[&str] = if cfg!(windows) { &[r"\\\\", r"\\", r"\", "/"] } else { &[r"\\/", r"\/", "/"] };

impl SourceCopy {
    /// `output` is what the agent's CLI printed.
    pub fn with_users_paths(&self, output: &[u8]) -> Vec<u8> {
        let folder = self.as_user_names_it();
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let mut output = output.to_vec();
        for separator in SEPARATORS {
            let copy = self.path.to_string_lossy().replace(MAIN_SEPARATOR, separator);
            output = replaced(&output, &format!("{copy}{separator}"), &prefix);
            output = replaced(&output, &copy, if folder.is_empty() { "." } else { &folder });
        }
        output
    }

    /// The agent may name a file from the copy's top, which is not the repository's if only a part was copied.
    pub fn complete_paths(&self, review: &mut Review) {
        let base = base();
        let folder = self.as_user_names_it();
        for finding in review.findings.iter_mut().chain(&mut review.unrated) {
            if let Some(path) = finding.path.as_deref()
                && is_plain_path(Path::new(path))
                && !base.join(path).exists()
                && self.path.join(path).is_file()
            {
                finding.path = Some(format!("{folder}/{path}").into());
            }
        }
    }

    /// As in a diff, if the folder is in the repository. It holds nothing that JSON would have to escape.
    fn as_user_names_it(&self) -> String {
        let folder = self.original.strip_prefix(base()).unwrap_or(&self.original);
        let needs_escape = |character: char| character.is_control() || matches!(character, '"' | '\\');
        folder.to_string_lossy().replace(MAIN_SEPARATOR, "/").replace(needs_escape, "?")
    }
}

/// The root of the current repository, or else the current folder.
fn base() -> PathBuf {
    let here = env::current_dir().and_then(dunce::canonicalize).unwrap_or_default();
    here.ancestors().find(|folder| is_repository(folder)).map_or(here.clone(), Path::to_owned)
}

fn replaced(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let mut result = Vec::with_capacity(bytes.len());
    let mut copied = 0;
    for start in memmem::find_iter(bytes, old) {
        result.extend(&bytes[copied..start]);
        result.extend(new.as_bytes());
        copied = start + old.len();
    }
    result.extend(&bytes[copied..]);
    result
}
