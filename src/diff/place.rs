//! Finds the place that a finding names in a diff.

use std::collections::HashMap;

use super::model::{Diff, File, LONGEST_PATH};
use super::names::unquote;

/// A log of several commits may hold one file many times.
pub struct Places<'a>(HashMap<&'a [u8], Vec<&'a File<'a>>>);

impl<'a> Places<'a> {
    pub fn of(diff: &'a Diff<'a>) -> Self {
        let mut files: HashMap<&[u8], Vec<&File>> = HashMap::new();
        diff.files.iter().for_each(|file| files.entry(&file.path).or_default().push(file));
        for file in &diff.files {
            files.entry(&file.old_path).or_insert_with(|| vec![file]);
        }
        Self(files)
    }

    /// The file's name in the repository, and whether the diff shows that line of it. None if the diff lacks the file.
    pub fn find(&self, path: &str, line: Option<u32>) -> Option<(String, bool)> {
        // An agent may copy git's escapes without their quotes.
        let spellings = [path.into(), unquote(path), unquote(&format!("\"{path}\""))];
        let mut spellings = spellings.iter().filter(|path| path.len() <= LONGEST_PATH);
        let files = spellings.find_map(|path| endings(path).find_map(|path| self.0.get(path)))?;
        let is_shown = line.is_none_or(|line| files.iter().any(|file| file.shows(line.into())));
        Some((files[0].name().into_owned(), is_shown))
    }
}

/// The path, then without `a/` or `b/`; or each ending of an absolute path.
fn endings(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    let folders =
        if path.starts_with(b"/") { usize::MAX } else { usize::from(matches!(path, [b'a' | b'b', b'/', ..])) };
    [path].into_iter().chain(memchr::memchr_iter(b'/', path).take(folders).map(|slash| &path[slash + 1..]))
}

impl File<'_> {
    fn shows(&self, line: u64) -> bool {
        let mut ranges = self.hunks.iter().map(|hunk| if self.is_deleted { hunk.old } else { hunk.new });
        // Where lines were only removed, the lines on both sides of the gap stand for them.
        ranges.any(|lines| {
            if lines.count == 0 {
                line + 1 == lines.first || line == lines.first
            } else {
                (lines.first..lines.end()).contains(&line)
            }
        })
    }
}
