//! What each file of a diff is, where the agent cannot simply read it.

use super::model::File;
use super::parse::{plain, sides};
use crate::input::holds_escape;
use crate::text::is_one_of;

#[rustfmt::skip]
const MEDIA: [&str; 39] = [
    "apng", "avif", "bmp", "gif", "heic", "heif", "icns", "ico", "jpeg", "jpg", "jxl", "png", "tif", "tiff", "webp",
    "eot", "otf", "ttc", "ttf", "woff", "woff2",
    "aac", "aiff", "flac", "m4a", "mp3", "oga", "ogg", "opus", "wav",
    "avi", "m4v", "mkv", "mov", "mp4", "mpeg", "mpg", "webm",
    "pdf",
];
const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/";
/// A pointer is under 1 KiB, and a diff may hold two.
const LONGEST_POINTERS: usize = 2 << 10;

/// Why the agent does not see all of a file's change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hidden {
    Media,
    DeletedBinary,
    Submodule,
    LfsPointer,
    Excluded,
    NotIncluded,
    Deleted,
    Binary,
    Cut,
    /// Only in a piped diff. From git, the file is shown whole.
    RenamedIntoView,
    UntrackedEnv,
}

impl Hidden {
    pub fn named(name: &str) -> Option<Self> {
        #[rustfmt::skip]
        let all = [
            Self::Media, Self::DeletedBinary, Self::Submodule, Self::LfsPointer, Self::Excluded, Self::Deleted, Self::Binary,
            Self::Cut, Self::RenamedIntoView, Self::UntrackedEnv,
        ];
        all.into_iter().find(|hidden| hidden.name() == name)
    }

    /// Its `reason` in `--json`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Media => "media",
            Self::DeletedBinary => "deleted-binary",
            Self::Submodule => "submodule",
            Self::LfsPointer => "lfs",
            Self::Excluded | Self::NotIncluded => "excluded",
            Self::Binary => "binary",
            Self::Cut => "cut",
            Self::Deleted => "deleted",
            Self::RenamedIntoView => "renamed",
            Self::UntrackedEnv => "untracked-env",
        }
    }

    pub fn is_by_pattern(self) -> bool {
        matches!(self, Self::Excluded | Self::NotIncluded)
    }

    pub fn stops_pass(self) -> bool {
        match self {
            Self::Binary | Self::Cut | Self::RenamedIntoView | Self::UntrackedEnv => true,
            Self::Deleted => false,
            Self::Media
            | Self::DeletedBinary
            | Self::Submodule
            | Self::LfsPointer
            | Self::Excluded
            | Self::NotIncluded => false,
        }
    }
}

impl File<'_> {
    /// `has_escapes` says that the diff had bytes that are not UTF-8.
    pub(super) fn hidden(&self, has_escapes: bool) -> Option<Hidden> {
        let is_utf8 = !(has_escapes && holds_escape(self.body));
        if self.is_binary_to_git || (!is_utf8 && (self.is_media() || self.body.contains('\0'))) {
            let kind = if self.is_media() { Hidden::Media } else { Hidden::Binary };
            return Some(if self.is_deleted { Hidden::DeletedBinary } else { kind });
        }
        (self.is_submodule || self.is_edited_submodule())
            .then_some(Hidden::Submodule)
            .or(self.is_lfs_pointer().then_some(Hidden::LfsPointer))
    }

    pub fn is_media(&self) -> bool {
        names_media(&self.path)
    }

    /// A submodule with changes that are not committed has no `index` line to show its mode.
    fn is_edited_submodule(&self) -> bool {
        let mut lines = self.hunks.iter().flat_map(|hunk| hunk.body.lines());
        self.blobs.is_none() && lines.next().is_some_and(|line| plain(line).starts_with("-Subproject commit "))
    }

    fn is_lfs_pointer(&self) -> bool {
        let [hunk] = &self.hunks[..] else { return false };
        let is_on_last_side =
            |line: &&str| sides(line).is_some_and(|(old, new)| if self.is_deleted { old } else { new });
        let first_line = || hunk.body.lines().find(is_on_last_side).map(plain);
        hunk.body.len() <= LONGEST_POINTERS
            && first_line().is_some_and(|line| line.get(1..).is_some_and(|text| text.starts_with(LFS_POINTER)))
    }
}

pub(super) fn names_media(path: &[u8]) -> bool {
    String::from_utf8_lossy(path).rsplit_once('.').is_some_and(|(_, ending)| is_one_of(ending, &MEDIA))
}

/// Whether the start of a file's content shows it to be binary. `goes_on` says that there is more.
pub fn is_binary_start(file: &File, start: &[u8], goes_on: bool) -> bool {
    let is_utf8 = str::from_utf8(start).err().is_none_or(|error| goes_on && error.error_len().is_none());
    let has_nul = start.contains(&0);
    // A long video may well open with nothing but zeros, which are valid UTF-8.
    if file.is_media() { !is_utf8 || (has_nul && goes_on) } else { !is_utf8 && has_nul }
}
