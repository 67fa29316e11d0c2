//! From the material to its parts.

use std::path::PathBuf;
use std::sync::Arc;

use super::git::Git;
use super::model::{Change, Refusal, Request, USUAL_SPLIT};
use super::reveal::reveal;
use super::task_files;
use super::working_tree::{Untracked, add_new_files};
use crate::diff::{Coverage, Diff, NotShown, Origin, Places, binary_files};
use crate::input::Material;
use crate::invisible;
use crate::problem::{Cause, Problem, ProblemKind};
use crate::process::Supervisor;

/// How much text of deleted files is sent of a change that is split.
const MOST_DELETED: usize = 128 << 10;
/// A line of context may take an eighth of a part.
const CONTEXT_SHARE: usize = 8;

pub fn from_git(request: &Request, supervisor: &Supervisor) -> Result<Change, Refusal> {
    let range = if let Origin::Range(range) = &request.origin { Some(range.as_str()) } else { None };
    let mut git = Git::open(range, supervisor)?;
    let untracked = if git.compares_working_tree()? { add_new_files(&mut git, request)? } else { Untracked::default() };
    let mut material = reveal(git.diff(&[], &untracked.pathspecs)?, &git, &request.patterns)?;
    material.text += &untracked.repositories;
    // A bare repository has no root, and no file that a change could have written.
    let root = git.root().ok().filter(|root| root.is_dir());
    let change = prepare(material, untracked, request, root.as_slice())?;
    Ok(Change { root, ..change })
}

pub fn from_pipe(material: Material, request: &Request) -> Result<Change, Refusal> {
    let folders = if request.sent_files().next().is_none() { Vec::new() } else { task_files::folders_of_pipe() };
    prepare(material, Untracked::default(), request, &folders)
}

/// `folders` are those that the paths of a diff may start from.
fn prepare(
    material: Material,
    untracked: Untracked,
    request: &Request,
    folders: &[PathBuf],
) -> Result<Change, Refusal> {
    let text = Arc::new(material.text);
    let mut diff = Diff::parse(&text)?;
    let mut not_shown =
        diff.as_mut().map(|diff| diff.leave_out(&request.patterns, material.has_escapes)).unwrap_or_default();
    let parts = match &mut diff {
        Some(diff) => parts_of(diff, &text, &mut not_shown, request),
        None if text.is_empty() => Err(ProblemKind::NoChange.into()),
        None => check_length(text.len(), request).map(|()| vec![text.clone()]),
    };
    let loose_texts = diff.as_ref().map_or(vec![&**text], |diff| diff.loose_texts().collect());
    not_shown.extend(loose_texts.into_iter().flat_map(|text| binary_files(text, &request.patterns)));
    not_shown.extend(untracked.withheld);
    // A report may show only the first of a long list.
    not_shown.sort_by_key(|file| !file.why.stops_pass());
    let coverage = Coverage {
        origin: request.origin.clone(),
        files: diff.as_ref().map_or(0, Diff::file_count),
        untracked: untracked.count,
        parts: parts.as_ref().map_or(0, Vec::len),
        not_shown,
    };
    let parts = match parts {
        Ok(parts) => parts,
        Err(problem) => {
            // Allowing an empty change must not allow one that is only withheld.
            let unseen = coverage.unseen().filter(|_| problem.cause() == Cause::NoInput);
            return Err(Refusal { problem: unseen.unwrap_or(problem), coverage: coverage.into() });
        }
    };
    let diff = diff.as_ref();
    Ok(Change {
        parts,
        root: None,
        coverage,
        places: diff.map(Places::of),
        has_escapes: material.has_escapes,
        is_only_diff: diff.is_some_and(|diff| invisible::fills(diff.opening)),
        is_large_and_whole: request.split.is_none() && diff.is_some_and(|diff| diff.length() as u64 > USUAL_SPLIT),
        changed_task: diff.map_or(Ok(None), |diff| task_files::check(request, diff, folders))?,
    })
}

/// `diff` is that of `text`, without what is left out.
fn parts_of(
    diff: &mut Diff,
    text: &Arc<String>,
    not_shown: &mut Vec<NotShown>,
    request: &Request,
) -> Result<Vec<Arc<String>>, Problem> {
    let left_out = not_shown.iter().filter(|file| file.why.is_by_pattern()).count();
    if left_out == diff.files.len() && left_out == not_shown.len() && diff.loose_texts().all(invisible::fills) {
        return Err(ProblemKind::AllExcluded.into());
    }
    let split = request.split.and_then(|size| usize::try_from(size).ok());
    let sent = match split.filter(|&size| diff.length() > size) {
        Some(size) => {
            not_shown.extend(diff.leave_out_deletions(MOST_DELETED));
            Arc::new(diff.with_short_context(size / CONTEXT_SHARE))
        }
        None if not_shown.is_empty() => text.clone(),
        None => Arc::new(diff.pieces().collect()),
    };
    check_length(sent.len(), request)?;
    let Some(size) = split.filter(|&size| sent.len() > size) else { return Ok(vec![sent]) };
    // Reading it anew leaves no trace of the files that are not included.
    match Diff::parse(&sent)? {
        Some(diff) => Ok(diff.parts(size)?.into_iter().map(Arc::new).collect()),
        None => Ok(vec![sent.clone()]),
    }
}

fn check_length(length: usize, request: &Request) -> Result<(), Problem> {
    match request.max_material {
        Some(limit) if length as u64 > limit => Err(ProblemKind::MaterialTooLong(limit).into()),
        _ => Ok(()),
    }
}
