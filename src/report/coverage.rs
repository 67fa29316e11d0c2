//! What `verdict` knows that a review did not cover, in words.

use crate::decide::Outcome;
use crate::diff::Hidden;
use crate::token::Token;

pub const NOT_SHOWN: &str = "Not shown to the agent";
pub const OUTSIDE: &str = "not in this change";

/// Its name in `--json`, and its words for people.
pub fn describe(hidden: Hidden) -> (&'static str, &'static str) {
    match hidden {
        Hidden::Media => ("media", "a picture, font, sound, video or PDF"),
        Hidden::DeletedBinary => ("deleted-binary", "a deleted binary file"),
        Hidden::Submodule => ("submodule", "a submodule, of which it saw only the commit"),
        Hidden::LfsPointer => ("lfs", "a file in Git LFS, of which it saw only the pointer"),
        Hidden::Excluded => ("excluded", "excluded on purpose"),
        Hidden::Binary => ("binary", "a binary file"),
        Hidden::Cut => ("cut", "the rest of its diff, which is cut off"),
    }
}

/// A failure hides that another part has yet to be reviewed.
pub fn undecided_parts(outcome: &Outcome) -> Option<String> {
    let (undecided, all) = (outcome.coverage.undecided_parts, outcome.coverage.parts);
    (undecided > 0 && outcome.decision.token == Token::Fail)
        .then(|| format!("{undecided} of the {all} parts reached no verdict, so there may be more to find."))
}
