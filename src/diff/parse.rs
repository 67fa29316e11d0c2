//! Reads a diff without losing a byte of it, also with CRLF or colour, and also if it is cut off.

use std::borrow::Cow;

use super::model::{Diff, File, Hunk, Lines};
use super::names::{in_header, unquote};
use crate::input::clean;
use crate::problem::{Problem, ProblemKind};
use crate::text::{line_end, most_items};

pub const FILE_MARK: &str = "diff --git ";
/// How a note of ours starts in the header of a file.
pub const NOTE_MARK: &str = "(This file ";

impl<'a> Diff<'a> {
    /// None if no line opens a file.
    pub fn parse(text: &'a str) -> Result<Option<Self>, Problem> {
        if !text.contains(FILE_MARK) {
            return Ok(None);
        }
        let mut parser = Parser { rest: text, room: most_items(text.len()) };
        let mut diff = Self { opening: parser.up_to_file(), files: Vec::new() };
        while !parser.rest.is_empty() {
            let file = parser.file().ok_or(ProblemKind::TooMany(most_items(text.len())))?;
            diff.files.push(file);
        }
        Ok(Some(diff).filter(|diff| !diff.files.is_empty()))
    }
}

/// Without its line ending, or git's colours.
pub fn plain(line: &str) -> Cow<'_, str> {
    let line = line.trim_end_matches(['\n', '\r']);
    if line.starts_with('\x1b') { clean(line.to_owned()).into() } else { line.into() }
}

/// Whether a line of a hunk is in the old file, and in the new. None if it cannot be a line of a hunk.
pub fn sides(line: &str) -> Option<(bool, bool)> {
    match plain(line).bytes().next() {
        // An editor or a setting may take the space off an empty line.
        Some(b' ') | None => Some((true, true)),
        Some(b'-') => Some((true, false)),
        Some(b'+') => Some((false, true)),
        // `\ No newline at end of file`
        Some(b'\\') => Some((false, false)),
        Some(_) => None,
    }
}

struct Parser<'a> {
    rest: &'a str,
    /// How many more files and hunks memory has room for.
    room: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a str> {
        (!self.rest.is_empty()).then(|| &self.rest[..self.rest.len().min(line_end(self.rest, 0) + 1)])
    }

    /// The lines for as long as `takes` says so.
    fn take_while(&mut self, mut takes: impl FnMut(&'a str) -> bool) -> &'a str {
        let start = self.rest;
        while let Some(line) = self.peek().filter(|&line| takes(line)) {
            self.rest = &self.rest[line.len()..];
        }
        self.since(start)
    }

    fn take_line(&mut self) -> &'a str {
        let line = self.peek().unwrap_or_default();
        self.rest = &self.rest[line.len()..];
        line
    }

    fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }

    fn up_to_file(&mut self) -> &'a str {
        self.take_while(|line| !plain(line).starts_with(FILE_MARK))
    }

    /// None if there is no room for it.
    fn file(&mut self) -> Option<File<'a>> {
        self.room = self.room.checked_sub(1)?;
        let start = self.rest;
        let (old_path, path) = in_header(&plain(self.take_line())[FILE_MARK.len()..]);
        let mut file = File { old_path, path, ..File::default() };
        let mut announces_hunks = false;
        self.take_while(|line| {
            let line = plain(line);
            // What follows the two names, or the note on a binary file, is no part of the header.
            let is_header = !file.is_binary_to_git && (!announces_hunks || line.starts_with("+++ "));
            announces_hunks |= is_header && line.starts_with("--- ");
            is_header && file.read_header_line(&line)
        });
        file.header = self.since(start).into();

        let start = self.rest;
        if file.header.trim_end().ends_with("GIT binary patch") {
            self.take_while(is_encoded);
        }
        while let Some((old, new)) =
            self.peek().and_then(|line| ranges(&plain(line))).filter(|_| !file.is_binary_to_git)
        {
            self.room = self.room.checked_sub(1)?;
            let (hunk, is_cut) = self.hunk(old, new);
            file.hunks.push(hunk);
            file.is_cut |= is_cut;
        }
        (file.body, file.after) = (self.since(start), self.up_to_file());
        let has_changed =
            announces_hunks || (file.blobs.is_some() && !file.is_new && !file.is_deleted && !file.has_note);
        let ends_in_header = file.hunks.is_empty() && !file.is_binary_to_git && "@@ -".starts_with(&*plain(file.after));
        file.is_cut |= has_changed && (ends_in_header || (plain(file.after).starts_with("@@") && self.rest.is_empty()));
        Some(file)
    }

    /// Also says whether it is cut off.
    fn hunk(&mut self, old: Lines, new: Lines) -> (Hunk<'a>, bool) {
        let header = self.take_line();
        let mut left = (old.count, new.count);
        let body = self.take_while(|line| {
            let Some((is_old, is_new)) = sides(line) else { return false };
            let after = left.0.checked_sub(is_old.into()).zip(left.1.checked_sub(is_new.into()));
            left = after.unwrap_or(left);
            after.is_some()
        });
        let old = Lines { count: old.count - left.0, ..old };
        let new = Lines { count: new.count - left.1, ..new };
        (Hunk { header, body, old, new }, left != (0, 0))
    }
}

impl File<'_> {
    /// False if it is no line of a header.
    fn read_header_line(&mut self, line: &str) -> bool {
        let after = |starts: &[&str]| starts.iter().find_map(|start| line.strip_prefix(start));
        if let Some(name) = after(&["rename from ", "copy from "]) {
            self.old_path = unquote(name);
            self.is_renamed = true;
        } else if let Some(name) = after(&["rename to ", "copy to "]) {
            self.path = unquote(name);
        } else if let Some(rest) = after(&["index ", "new file mode ", "deleted file mode "]) {
            self.is_new |= line.starts_with("new");
            self.is_deleted |= line.starts_with("deleted");
            self.is_submodule |= rest.rsplit(' ').next() == Some("160000");
            if let Some((old, new)) = rest.split(' ').next().and_then(|hashes| hashes.split_once("..")) {
                self.blobs = Some((old.to_owned(), new.to_owned()));
            }
        } else if after(&["Binary files ", "GIT binary patch"]).is_some() {
            self.is_binary_to_git = true;
        } else if line.starts_with(NOTE_MARK) {
            self.has_note = true;
        } else {
            return after(&["old mode ", "new mode ", "similarity index ", "dissimilarity index ", "--- ", "+++ "])
                .is_some();
        }
        true
    }
}

/// A line of `git diff --binary`: a length, and groups of five characters.
fn is_encoded(line: &str) -> bool {
    let line = plain(line);
    let is_data =
        line.len() % 5 == 1 && line.starts_with(|first: char| first.is_ascii_alphabetic()) && !line.contains(' ');
    is_data || line.is_empty() || ["literal ", "delta "].iter().any(|start| line.starts_with(start))
}

/// Those of `@@ -1,2 +1,3 @@`.
fn ranges(line: &str) -> Option<(Lines, Lines)> {
    let (old, rest) = line.strip_prefix("@@ -")?.split_once(" +")?;
    let range = |text: &str| {
        let (start, count) = text.split_once(',').unwrap_or((text, "1"));
        let start = u64::from(start.parse::<u32>().ok()?);
        let count = u64::from(count.parse::<u32>().ok()?);
        Some(Lines { first: start + u64::from(count == 0), count })
    };
    range(old).zip(range(rest.split_once(" @@")?.0))
}
