//! Puts into git's diff the text that git leaves out: that of a file renamed into view, or which git only calls binary.

use std::collections::HashMap;

use super::content::{self, Content};
use super::git::{Git, pathspec};
use super::utf16::Decoder;
use crate::diff::{Diff, File, Patterns};
use crate::input::{Material, check_size};
use crate::problem::Problem;
use crate::text::range_in;

/// Few enough for any command line.
const FILES_AT_ONCE: usize = 50;

/// A file of the diff, and what is to stand in its place.
type Replacement<'a> = (&'a File<'a>, Material);

pub fn reveal(material: Material, git: &Git, patterns: &Patterns) -> Result<Material, Problem> {
    let material = with_whole_renames(&material, git, patterns)?.unwrap_or(material);
    Ok(with_hidden_texts(&material, git, patterns)?.unwrap_or(material))
}

/// Each is shown as a deleted file and a new one. None if there is no such file.
fn with_whole_renames(material: &Material, git: &Git, patterns: &Patterns) -> Result<Option<Material>, Problem> {
    let Some(diff) = Diff::parse(&material.text)? else { return Ok(None) };
    let renamed = Vec::from_iter(diff.files.iter().filter(|file| patterns.is_renamed_into_view(file)));
    replaced(material, shown_again(&renamed, &["--no-renames"], git)?, git)
}

/// Any file that this finds no text for stays binary, so nothing is lost unseen.
fn with_hidden_texts(material: &Material, git: &Git, patterns: &Patterns) -> Result<Option<Material>, Problem> {
    let Some(diff) = Diff::parse(&material.text)? else { return Ok(None) };
    let mut texts = Vec::new();
    let mut replacements = Vec::new();
    let mut decoder = Decoder::new(git);
    // An attribute can make git show UTF-16 as it is.
    let may_hide_text = |file: &&File| file.is_binary_to_git || file.body.contains('\0');
    for file in diff.files.iter().filter(may_hide_text).filter(|file| patterns.leave_out(file).is_none()) {
        match content::of(file, git)? {
            Content::Text if file.is_binary_to_git => texts.push(file),
            Content::Utf16 => replacements.extend(decoder.diff(file)?.map(|decoded| (file, decoded))),
            Content::Text | Content::Binary => {}
        }
    }
    let (renamed, others): (Vec<_>, Vec<_>) = texts.into_iter().partition(|file| file.old_path != file.path);
    replacements.extend(shown_again(&renamed, &["--text"], git)?);
    replacements.extend(shown_again(&others, &["--text", "--no-renames"], git)?);
    replaced(material, replacements, git)
}

/// What git shows of each of `files` under `options`.
fn shown_again<'a>(files: &[&'a File<'a>], options: &[&str], git: &Git) -> Result<Vec<Replacement<'a>>, Problem> {
    let mut replacements = Vec::new();
    let mut length = 0;
    for files in files.chunks(FILES_AT_ONCE) {
        let paths = files.iter().flat_map(|file| [&file.old_path, &file.path]);
        let shown = git.diff(options, &Vec::from_iter(paths.map(|path| pathspec("", path))))?;
        length += shown.text.len();
        check_size(length as u64, git.supervisor.limits.max_bytes)?;
        let diff = Diff::parse(&shown.text)?;
        let by_identity: HashMap<_, _> =
            diff.iter().flat_map(|diff| &diff.files).map(|file| (identity(file), file)).collect();
        for &file in files {
            let as_two = || {
                let deleted = by_identity.get(&(&file.old_path[..], &file.old_path[..], true))?;
                Some(vec![deleted, by_identity.get(&(&file.path[..], &file.path[..], false))?])
            };
            let Some(entries) = by_identity.get(&identity(file)).map(|entry| vec![entry]).or_else(as_two) else {
                continue;
            };
            let text = entries.iter().flat_map(|entry| [&entry.header, entry.body]).collect();
            replacements.push((file, Material { text, has_escapes: shown.has_escapes }));
        }
    }
    Ok(replacements)
}

/// A file that changes its type stands twice under one name, as deleted and as new.
fn identity<'a>(file: &'a File) -> (&'a [u8], &'a [u8], bool) {
    (&file.old_path, &file.path, file.is_deleted)
}

/// None if there is nothing to replace.
fn replaced(material: &Material, mut replacements: Vec<Replacement>, git: &Git) -> Result<Option<Material>, Problem> {
    if replacements.is_empty() {
        return Ok(None);
    }
    let start_of = |file: &File| range_in(&material.text, &file.header).start;
    replacements.sort_by_key(|(file, _)| start_of(file));
    let mut whole = Material { text: String::new(), has_escapes: material.has_escapes };
    let mut copied = 0;
    for (file, replacement) in replacements {
        whole.text.extend([&material.text[copied..start_of(file)], &replacement.text]);
        whole.has_escapes |= replacement.has_escapes;
        copied = start_of(file) + file.length();
    }
    whole.text += &material.text[copied..];
    check_size(whole.text.len() as u64, git.supervisor.limits.max_bytes).map(|()| Some(whole))
}
