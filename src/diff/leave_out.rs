//! Takes out of a diff what the agent is not to get, and lists all that it does not see.

use std::cmp::Reverse;

use super::kind::Hidden;
use super::model::{Diff, File};
use super::parse::NOTE_MARK;
use super::patterns::Patterns;
use crate::text::first_line;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct NotShown {
    pub path: String,
    pub why: Hidden,
}

impl Diff<'_> {
    pub fn leave_out(&mut self, patterns: &Patterns, has_escapes: bool) -> Vec<NotShown> {
        let mut not_shown = Vec::new();
        for file in &mut self.files {
            let hidden = patterns.leave_out(file).or_else(|| file.hidden(has_escapes));
            let hidden = hidden.or_else(|| patterns.is_renamed_into_view(file).then_some(Hidden::RenamedIntoView));
            match hidden {
                Some(Hidden::NotIncluded) => file.keep_only(String::new()),
                Some(Hidden::Excluded) => {
                    file.keep_only(format!("{}\n{NOTE_MARK}is left out on purpose.)\n", first_line(&file.header)));
                }
                Some(Hidden::Media | Hidden::DeletedBinary | Hidden::Binary) if !file.body.is_empty() => {
                    file.keep_only(format!("{}Binary files differ\n", file.header));
                }
                _ => {}
            }
            // Whatever the file is, other files may have followed the cut.
            let reasons = hidden.into_iter().chain(file.is_cut.then_some(Hidden::Cut));
            not_shown.extend(reasons.map(|why| NotShown { path: file.name().into_owned(), why }));
        }
        not_shown
    }

    /// The largest deleted files give only their header, until the text of the others is within `most` bytes.
    pub fn leave_out_deletions(&mut self, most: usize) -> Vec<NotShown> {
        let mut deleted = Vec::from_iter(self.files.iter_mut().filter(|file| file.is_deleted));
        deleted.sort_by_key(|file| Reverse(file.body.len()));
        let mut length: usize = deleted.iter().map(|file| file.body.len()).sum();
        let mut not_shown = Vec::new();
        for file in deleted {
            if length <= most {
                break;
            }
            length -= file.body.len();
            let opening: String = file.header.split_inclusive('\n').take(2).collect();
            file.keep_only(format!("{opening}{NOTE_MARK}is not shown.)\n"));
            not_shown.push(NotShown { path: file.name().into_owned(), why: Hidden::Deleted });
        }
        not_shown
    }
}

impl File<'_> {
    fn keep_only(&mut self, header: String) {
        (self.header, self.body, self.hunks) = (header.into(), "", Vec::new());
    }
}
