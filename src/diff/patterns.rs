//! `--include` and `--exclude`, whose patterns are lines of a `.gitignore`.

use gix_glob::Pattern;
use gix_glob::pattern::Case;
use gix_glob::wildmatch::Mode;

use super::kind::{Hidden, names_media};
use super::model::{File, LONGEST_PATH};

pub struct Patterns {
    /// None if every file is included.
    includes: Option<Vec<Pattern>>,
    excludes: Vec<Pattern>,
}

impl Patterns {
    pub fn new(includes: &[String], excludes: &[String]) -> Self {
        Self { includes: (!includes.is_empty()).then(|| parse(includes)), excludes: parse(excludes) }
    }

    pub fn is_empty(&self) -> bool {
        self.includes.is_none() && self.excludes.is_empty()
    }

    /// A renamed file is left out only if both of its names are, or a change could move a file out of sight.
    pub fn leave_out(&self, file: &File) -> Option<Hidden> {
        let new = self.leave_out_path(&file.path, file.is_submodule)?;
        if file.old_path == file.path {
            return Some(new);
        }
        let old = self.leave_out_path(&file.old_path, file.is_submodule)?;
        Some(if old == new { new } else { Hidden::Excluded })
    }

    /// Under its old name no review saw the file, and a diff of the rename would not show it either.
    pub fn is_renamed_into_view(&self, file: &File) -> bool {
        let is_out_of_view = |path: &[u8]| names_media(path) || self.leave_out_path(path, false).is_some();
        file.is_renamed && !file.is_submodule && is_out_of_view(&file.old_path) && !is_out_of_view(&file.path)
    }

    pub fn leave_out_path(&self, path: &[u8], is_folder: bool) -> Option<Hidden> {
        let matches = |patterns: &[Pattern]| !patterns.is_empty() && matches(patterns, path, is_folder);
        if path.len() > LONGEST_PATH {
            None
        } else if self.includes.as_deref().is_some_and(|includes| !matches(includes)) {
            Some(Hidden::NotIncluded)
        } else {
            matches(&self.excludes).then_some(Hidden::Excluded)
        }
    }
}

fn parse(lines: &[String]) -> Vec<Pattern> {
    let lines = lines.iter().filter(|line| !line.starts_with('#'));
    lines
        .filter_map(|line| Pattern::from_bytes(without_trailing_spaces(line.trim_end_matches('\r')).as_bytes()))
        .collect()
}

/// A backslash keeps the space after it.
fn without_trailing_spaces(line: &str) -> &str {
    let trimmed = line.trim_end_matches(' ');
    let backslashes = trimmed.len() - trimmed.trim_end_matches('\\').len();
    &line[..line.len().min(trimmed.len() + backslashes % 2)]
}

/// The last pattern that matches decides, and nothing inside a folder that matches can be taken out again.
fn matches(patterns: &[Pattern], path: &[u8], is_folder: bool) -> bool {
    // A diff from another tool may have absolute paths.
    let path = &path[path.iter().take_while(|&&byte| byte == b'/').count()..];
    let folders = memchr::memchr_iter(b'/', path).map(|slash| (&path[..slash], true));
    folders.chain([(path, is_folder)]).any(|(path, is_folder)| {
        let name_start = memchr::memrchr(b'/', path).map(|slash| slash + 1);
        let applies = |pattern: &&Pattern| {
            pattern.matches_repo_relative_path(
                path.into(),
                name_start,
                Some(is_folder),
                Case::Sensitive,
                Mode::NO_MATCH_SLASH_LITERAL,
            )
        };
        patterns.iter().rfind(applies).is_some_and(|pattern| !pattern.is_negative())
    })
}
