//! Where a finding is, as people and CI services want it.

use std::borrow::Cow;

use super::inert::shorten;
use crate::decide::{Finding, LineNumber, Review};
use crate::diff::Places;

/// Gives each finding the path that its file has in the diff, and marks those whose place the diff does not show.
pub fn check(review: &mut Review, places: &Places, roots: &[String]) {
    for finding in review.findings.iter_mut().chain(&mut review.unrated) {
        let (Some(written), Some(usual)) = (&finding.path, path(finding, roots)) else { continue };
        let line = line(finding).filter(|&line| line > 0);
        // git's quoting has backslashes, which the usual form takes for those of Windows.
        let found = places.find(&usual, line).or_else(|| places.find(split_line(written).0, line));
        finding.is_outside_change = found.as_ref().is_none_or(|(_, is_shown)| !is_shown);
        if let Some((name, _)) = found {
            finding.line = canonical_line(finding).map_or(finding.line, LineNumber::Canonical);
            finding.path = Some(name.into());
            finding.is_file_in_change = true;
        }
    }
}

/// From the repository's root, with forward slashes.
pub fn path<'a>(finding: &'a Finding, roots: &[String]) -> Option<Cow<'a, str>> {
    let (path, _) = split_line(finding.path.as_deref()?);
    let path = path.strip_prefix("file://").unwrap_or(path);
    let relative = roots.iter().find_map(|root| strip_root(path, root)).unwrap_or(path);
    let relative = relative.trim_start_matches("./").trim_start_matches(".\\");
    let slashed = if relative.contains('\\') { relative.replace('\\', "/").into() } else { Cow::from(relative) };
    Some(slashed).filter(|path| !path.is_empty())
}

pub fn line(finding: &Finding) -> Option<u32> {
    canonical_line(finding).or(finding.line.other())
}

/// It may have been written as `path:12`. Only this line has a say in a fingerprint.
pub fn canonical_line(finding: &Finding) -> Option<u32> {
    finding.line.canonical().or_else(|| split_line(finding.path.as_deref()?).1)
}

/// Takes `:12`, `:12-15` or `:12:3` off a path.
fn split_line(path: &str) -> (&str, Option<u32>) {
    let name = path.trim_end_matches(|mark: char| mark.is_ascii_digit() || matches!(mark, ':' | '-'));
    let split = path[name.len()..].split_once(':').and_then(|(digits, numbers)| {
        Some((&path[..name.len() + digits.len()], numbers.split([':', '-']).next()?.parse().ok()?))
    });
    split.map_or((path, None), |(path, line)| (path, Some(line)))
}

fn strip_root<'a>(path: &'a str, root: &str) -> Option<&'a str> {
    let root = root.trim_end_matches(['/', '\\']);
    let (start, rest) = path.split_at_checked(root.len())?;
    rest.strip_prefix(['/', '\\']).filter(|_| !root.is_empty() && start.split(['/', '\\']).eq(root.split(['/', '\\'])))
}

/// As in `src/a.rs:3`, or empty.
pub fn shown(finding: &Finding, roots: &[String], characters: usize) -> String {
    match (path(finding, roots).map(|path| shorten(&path, characters)), line(finding)) {
        (Some(path), Some(line)) => format!("{path}:{line}"),
        (None, Some(line)) => format!("line {line}"),
        (path, None) => path.unwrap_or_default(),
    }
}
