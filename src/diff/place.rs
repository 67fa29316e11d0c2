//! Finds the place that a finding names in a diff.

use std::collections::HashMap;

use super::model::{Diff, File, LONGEST_PATH, Lines};
use super::names::unquote;

/// By each path of a diff, old or new.
pub struct Places(HashMap<Vec<u8>, Shown>);

struct Shown {
    name: String,
    lines: Vec<Lines>,
}

impl Places {
    pub fn of(diff: &Diff) -> Self {
        let shown = |file: &File| Shown {
            name: file.name().into_owned(),
            lines: file.hunks.iter().map(|hunk| if file.is_deleted { hunk.old } else { hunk.new }).collect(),
        };
        let mut files: HashMap<Vec<u8>, Shown> = HashMap::new();
        for file in &diff.files {
            // A log of several commits may hold one file many times.
            files
                .entry(file.path.clone())
                .and_modify(|known| known.lines.extend(shown(file).lines))
                .or_insert_with(|| shown(file));
        }
        for file in diff.files.iter().filter(|file| file.old_path != file.path) {
            files.entry(file.old_path.clone()).or_insert_with(|| shown(file));
        }
        Self(files)
    }

    /// The file's name in the repository, and whether the diff shows that line of it. None if the diff lacks the file.
    pub fn find(&self, path: &str, line: Option<u32>) -> Option<(String, bool)> {
        // An agent may copy git's escapes without their quotes.
        let spellings = [path.into(), unquote(path), unquote(&format!("\"{path}\""))];
        let mut spellings = spellings.iter().filter(|path| path.len() <= LONGEST_PATH);
        let file = spellings.find_map(|path| endings(path).find_map(|path| self.0.get(path)))?;
        let is_shown = line.is_none_or(|line| file.lines.iter().any(|lines| shows(*lines, line.into())));
        Some((file.name.clone(), is_shown))
    }
}

/// The path, then without `a/` or `b/`; or each ending of an absolute path.
fn endings(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    let folders =
        if path.starts_with(b"/") { usize::MAX } else { usize::from(matches!(path, [b'a' | b'b', b'/', ..])) };
    [path].into_iter().chain(memchr::memchr_iter(b'/', path).take(folders).map(|slash| &path[slash + 1..]))
}

/// Where lines were only removed, the lines on both sides of the gap stand for them.
fn shows(lines: Lines, line: u64) -> bool {
    if lines.count == 0 {
        line + 1 == lines.first || line == lines.first
    } else {
        (lines.first..lines.end()).contains(&line)
    }
}
