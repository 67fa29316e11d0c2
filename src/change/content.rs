//! Reads the two sides of a changed file, to see what it holds.

use std::fs;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8};

use super::git::{Git, WorkingTree};
use crate::diff::{File, is_binary_start};
use crate::problem::Problem;
use crate::text::os_string;

/// How much of a file shows whether it is text.
const SAMPLE: u64 = 1 << 20;

/// A file is of the last kind that one of its sides has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Text,
    Utf16,
    Binary,
}

pub fn of(file: &File, git: &Git) -> Result<Content, Problem> {
    let kind = |start: Vec<u8>| match utf_16(&start) {
        Some(_) if !file.is_media() => Content::Utf16,
        _ if is_binary_start(file, &start, start.len() as u64 > SAMPLE) => Content::Binary,
        _ => Content::Text,
    };
    let new = kind(new_side(file, SAMPLE, git)?);
    if new != Content::Text && !file.is_media() && has_filter(file, git)? {
        // What is committed is the filter's output, such as a pointer of Git LFS, and only git's diff has that.
        return Ok(Content::Text);
    }
    Ok(if new == Content::Binary { new } else { new.max(kind(old_side(file, SAMPLE, git)?)) })
}

/// The encoding that its byte order mark names.
pub fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_bom(bytes).map(|(encoding, _)| encoding).filter(|&encoding| encoding != UTF_8)
}

/// Each side is longer than `max_bytes` if there is more of it.
pub fn old_side(file: &File, max_bytes: u64, git: &Git) -> Result<Vec<u8>, Problem> {
    match &file.blobs {
        Some((old, _)) if !file.is_new => git.start_of_blob(old, max_bytes),
        _ => Ok(Vec::new()),
    }
}

pub fn new_side(file: &File, max_bytes: u64, git: &Git) -> Result<Vec<u8>, Problem> {
    let Some((_, new)) = file.blobs.as_ref().filter(|_| !file.is_deleted) else { return Ok(Vec::new()) };
    match git.working_tree.as_ref().map(|WorkingTree { root, .. }| root.join(os_string(file.path.clone()))) {
        // The text of a link is where it leads, and never what is there.
        Some(path) if path.is_symlink() => Ok(Vec::new()),
        // A sparse checkout lacks some files.
        Some(path) if path.exists() => {
            let mut start = Vec::new();
            let read =
                fs::File::open(path).and_then(|file| file.take(max_bytes.saturating_add(1)).read_to_end(&mut start));
            read.map(|_| start).map_err(Problem::cannot_read)
        }
        _ => git.start_of_blob(new, max_bytes),
    }
}

/// Whether git passes the file on disk through a filter.
fn has_filter(file: &File, git: &Git) -> Result<bool, Problem> {
    let Some(WorkingTree { root, .. }) = &git.working_tree else { return Ok(false) };
    let path = os_string(file.path.clone());
    let root = dunce::simplified(root);
    let arguments = ["-C".as_ref(), root.as_os_str(), "check-attr".as_ref(), "filter".as_ref(), "--".as_ref(), &path];
    let output = git.output_of(arguments)?;
    Ok(!output.ends_with(b": unspecified\n") && !output.ends_with(b": unset\n"))
}
