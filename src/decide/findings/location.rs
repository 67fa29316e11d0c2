//! Where a finding is, however the agent wrote that.

use std::borrow::Cow;

use super::model::{Finding, LineNumber, Review};
use crate::diff::Places;

impl Review {
    /// Gives each finding the path that its file has in the diff, and marks those whose place the diff does not show.
    pub fn match_to_diff(&mut self, places: &Places, roots: &[String]) {
        for finding in self.findings.iter_mut().chain(&mut self.unrated) {
            let (Some(written), Some(usual)) = (&finding.path, finding.usual_path(roots)) else { continue };
            let line = finding.any_line().filter(|&line| line > 0);
            // git's quoting has backslashes, which the usual form takes for those of Windows.
            let found = places.find(&usual, line).or_else(|| places.find(split_line(written).0, line));
            finding.is_outside_change = found.as_ref().is_none_or(|(_, is_shown)| !is_shown);
            if let Some((name, _)) = found {
                finding.line = finding.canonical_line().map_or(finding.line, LineNumber::Canonical);
                finding.path = Some(name.into());
                finding.is_file_in_change = true;
            }
        }
    }
}

impl Finding {
    /// From the repository's root, with forward slashes. `roots` are the folders where the repository may be.
    pub fn usual_path(&self, roots: &[String]) -> Option<Cow<'_, str>> {
        let (path, _) = split_line(self.path.as_deref()?);
        let path = path.strip_prefix("file://").unwrap_or(path);
        let relative = roots.iter().find_map(|root| strip_root(path, root)).unwrap_or(path);
        let relative = relative.trim_start_matches("./").trim_start_matches(".\\");
        let slashed = if relative.contains('\\') { relative.replace('\\', "/").into() } else { Cow::from(relative) };
        Some(slashed).filter(|path| !path.is_empty())
    }

    pub fn any_line(&self) -> Option<u32> {
        self.canonical_line().or(self.line.other())
    }

    /// It may have been written as `path:12`. Only this line has a say in a fingerprint.
    pub fn canonical_line(&self) -> Option<u32> {
        self.line.canonical().or_else(|| split_line(self.path.as_deref()?).1)
    }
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
