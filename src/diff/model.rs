//! The pieces of a diff. In order, they are its whole text.

use std::borrow::Cow;
use std::collections::HashSet;

/// No real path is longer.
pub const LONGEST_PATH: usize = 4096;

pub struct Diff<'a> {
    /// What stands before the first file.
    pub opening: &'a str,
    pub files: Vec<File<'a>>,
}

#[derive(Default)]
pub struct File<'a> {
    /// From `diff --git` to the first hunk.
    pub header: Cow<'a, str>,
    /// The text of the hunks, or git's encoding of a binary file.
    pub body: &'a str,
    /// What stands between it and the next file, such as the next commit's message.
    pub after: &'a str,
    pub hunks: Vec<Hunk<'a>>,
    /// As bytes, since a name need not be UTF-8. The two differ only for a rename or a copy.
    pub old_path: Vec<u8>,
    pub path: Vec<u8>,
    /// The two hashes of its `index` line.
    pub blobs: Option<(String, String)>,
    pub is_new: bool,
    pub is_deleted: bool,
    pub is_submodule: bool,
    pub is_binary_to_git: bool,
    /// Its header has lines such as `rename from`. Without them, two names are those of `git diff --no-index`.
    pub is_renamed: bool,
    /// A note of ours in its header says how it is shown.
    pub has_note: bool,
    /// Some of its changes are missing.
    pub is_cut: bool,
}

pub struct Hunk<'a> {
    pub header: &'a str,
    pub body: &'a str,
    pub old: Lines,
    pub new: Lines,
}

/// The lines that a hunk holds of one side.
#[derive(Clone, Copy, Default)]
pub struct Lines {
    /// With no lines, the number that the next one would have.
    pub first: u64,
    pub count: u64,
}

impl Diff<'_> {
    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        [self.opening].into_iter().chain(self.files.iter().flat_map(|file| [&file.header, file.body, file.after]))
    }

    /// What stands outside its files.
    pub fn loose_texts(&self) -> impl Iterator<Item = &str> {
        [self.opening].into_iter().chain(self.files.iter().map(|file| file.after))
    }

    pub fn length(&self) -> usize {
        self.pieces().map(str::len).sum()
    }

    /// Of the files that the agent hears of. A file stands twice if its type changes, or if several commits change it.
    pub fn file_count(&self) -> usize {
        self.files
            .iter()
            .filter(|file| !file.header.is_empty())
            .map(|file| &file.path[..])
            .collect::<HashSet<_>>()
            .len()
    }
}

impl File<'_> {
    pub fn name(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.path)
    }

    pub fn length(&self) -> usize {
        self.header.len() + self.body.len()
    }
}

impl Lines {
    pub fn end(self) -> u64 {
        self.first + self.count
    }
}
