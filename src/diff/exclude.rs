//! Patterns as in `.gitignore`. The `ignore` crate has them, but its regular expressions slow the start of every command.

use glob::{MatchOptions, Pattern, PatternError};

use super::model::{File, LONGEST_PATH};

const AS_GIT: MatchOptions =
    MatchOptions { case_sensitive: true, require_literal_separator: true, require_literal_leading_dot: false };

pub struct Excludes(Vec<Rule>);

struct Rule {
    pattern: Pattern,
    is_negated: bool,
    is_for_folders: bool,
}

impl Excludes {
    pub fn new(patterns: &[String]) -> Result<Self, PatternError> {
        patterns.iter().map(|pattern| Rule::new(pattern)).collect::<Result<_, _>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A renamed file needs both of its names to match, or a change could move a file out of sight.
    pub fn has(&self, file: &File) -> bool {
        let matches = |path: &[u8]| path.len() <= LONGEST_PATH && self.has_path(&String::from_utf8_lossy(path));
        !self.is_empty() && matches(&file.path) && matches(&file.old_path)
    }

    /// The last rule that matches decides, and nothing inside an excluded folder comes back.
    fn has_path(&self, path: &str) -> bool {
        let folders = path.match_indices('/').map(|(slash, _)| (&path[..slash], true));
        folders.chain([(path, false)]).any(|(path, is_folder)| {
            let applies = |rule: &&Rule| (is_folder || !rule.is_for_folders) && rule.pattern.matches_with(path, AS_GIT);
            self.0.iter().rfind(applies).is_some_and(|rule| !rule.is_negated)
        })
    }
}

impl Rule {
    fn new(written: &str) -> Result<Self, PatternError> {
        let unnegated = written.strip_prefix('!').unwrap_or(written);
        let name = unnegated.trim_end_matches('/');
        // With no slash before its end, a pattern matches at any depth.
        let mut pattern = String::from(if name.contains('/') { "" } else { "**/" });
        let mut characters = name.trim_start_matches('/').chars();
        while let Some(character) = characters.next() {
            match character {
                '\\' => pattern += &Pattern::escape(&String::from_iter(characters.next())),
                '^' if pattern.ends_with('[') => pattern.push('!'),
                _ => pattern.push(character),
            }
        }
        let (is_negated, is_for_folders) = (unnegated.len() < written.len(), name.len() < unnegated.len());
        Ok(Self { pattern: Pattern::new(&pattern)?, is_negated, is_for_folders })
    }
}
