//! Diffs in other forms than git's, such as that of `diff -ru` or of a merge. They are sent as they are.

use super::kind::Hidden;
use super::leave_out::NotShown;
use super::names::unquote;
use super::parse::plain;
use super::patterns::Patterns;

/// The files that `text` only calls binary. It stands outside any file in git's form.
pub fn binary_files(text: &str, patterns: &Patterns) -> Vec<NotShown> {
    let mut files = Vec::new();
    let mut merged_file = String::new();
    for line in text.lines().map(plain) {
        if let Some(name) = ["diff --cc ", "diff --combined "].iter().find_map(|mark| line.strip_prefix(mark)) {
            merged_file = name.to_owned();
        }
        let Some(names) = line.strip_prefix("Binary files").and_then(|rest| rest.strip_suffix(" differ")) else {
            continue;
        };
        let new_name =
            names.rsplit_once(" and ").map(|(old, new)| if new == "/dev/null" { old.trim_start() } else { new });
        let path = unquote(new_name.unwrap_or(&merged_file));
        // `diff -ru old new` names the file from above the folder that it compares.
        let in_folder = new_name.and_then(|_| path.splitn(2, |&byte| byte == b'/').nth(1));
        let is_excluded = |path: &[u8]| patterns.leave_out_path(path, false) == Some(Hidden::Excluded);
        let why =
            if is_excluded(&path) || in_folder.is_some_and(is_excluded) { Hidden::Excluded } else { Hidden::Binary };
        files.push(NotShown { path: String::from_utf8_lossy(&path).into_owned(), why });
    }
    files
}
