//! What `verdict` knows that a review did not cover, in words.

use crate::decide::Outcome;
use crate::diff::{Coverage, Hidden, Origin};
use crate::token::Token;

pub const NOT_SHOWN: &str = "Not shown to the agent";
pub const UNEXAMINED: &str = "Not examined, by the agent's own account";
pub const OUTSIDE: &str = "not in this change";
const FILES_LISTED: usize = 10;

/// The lines of the list of files that are not shown. `as_code` sets a name.
pub fn not_shown(coverage: &Coverage, as_code: impl Fn(&str) -> String) -> Vec<String> {
    let (outside, named): (Vec<_>, Vec<_>) =
        coverage.not_shown.iter().partition(|file| file.why == Hidden::NotIncluded);
    let listed = named.iter().take(FILES_LISTED).map(|file| format!("{}: {}", as_code(&file.path), describe(file.why)));
    let more = (named.len() > FILES_LISTED).then(|| format!("and {} more", named.len() - FILES_LISTED));
    let outside =
        (!outside.is_empty()).then(|| format!("{} outside {}", counted(outside.len(), "file"), as_code("--include")));
    listed.chain(more).chain(outside).collect()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn describe(hidden: Hidden) -> &'static str {
    match hidden {
        Hidden::Media => "a picture, font, sound, video or PDF",
        Hidden::DeletedBinary => "a deleted binary file",
        Hidden::Submodule => "a submodule, of which it saw only the commit",
        Hidden::LfsPointer => "a file in Git LFS, of which it saw only the pointer",
        Hidden::Excluded | Hidden::NotIncluded => "excluded on purpose",
        Hidden::Deleted => "a large deleted file, of which it saw only the name",
        Hidden::RenamedIntoView => "renamed from a name that is left out",
        Hidden::UntrackedEnv => "an untracked file that may hold secrets",
        Hidden::Binary => "a binary file",
        Hidden::Cut => "the rest of its diff, which is cut off",
    }
}

/// None unless a diff was sent. `as_code` sets the range.
pub fn change(outcome: &Outcome, as_code: impl Fn(&str) -> String) -> Option<String> {
    let coverage = &outcome.coverage;
    let cached =
        if outcome.cached_parts > 0 { format!(", {} from the cache", outcome.cached_parts) } else { String::new() };
    let origin = match &coverage.origin {
        Origin::StandardInput => "a diff on standard input".to_owned(),
        Origin::Range(range) => as_code(range),
        Origin::Staged => "what is staged".to_owned(),
    };
    (coverage.files > 0 && coverage.parts > 0).then(|| {
        let untracked =
            if coverage.untracked > 0 { format!(" ({} untracked)", coverage.untracked) } else { String::new() };
        format!(
            "Change: {origin}, {}{untracked} in {}{cached}.",
            counted(coverage.files, "file"),
            counted(coverage.parts, "part")
        )
    })
}

/// A failure hides that another part has yet to be reviewed.
pub fn undecided_parts(outcome: &Outcome) -> Option<String> {
    let undecided = outcome.undecided_parts;
    let all = outcome.coverage.parts;
    (undecided > 0 && outcome.decision.token == Token::Fail)
        .then(|| format!("{undecided} of the {all} parts reached no verdict, so there may be more to find."))
}
