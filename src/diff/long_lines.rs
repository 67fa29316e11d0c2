//! Lines that are too long for a part. A note after one starts with a backslash, as git's own notes do.

use super::model::Diff;
use super::parse::{plain, sides};
use crate::text::{first_line, head};

/// As much of a long line of context as shows what it is.
const KEPT_CONTEXT: usize = 200;
const SHORTENED: &str = "\n\\ The rest of this long line is left out, as it has not changed.\n";
/// How far back a cut may move to keep a word whole.
const LONGEST_WORD: usize = 64;
/// With less room for a piece, the headers take nearly all of a part.
const LEAST_ROOM: usize = 32;

impl Diff<'_> {
    /// Its text, with each line of context shortened that is longer than `longest`.
    pub fn with_short_context(&self, longest: usize) -> String {
        let is_long =
            |line: &str| line.len() > longest.max(KEPT_CONTEXT + SHORTENED.len()) && sides(line) == Some((true, true));
        let mut text = self.opening.to_owned();
        for file in &self.files {
            text += &file.header;
            for line in file.body.split_inclusive('\n') {
                text.extend(if is_long(line) { [head(line, KEPT_CONTEXT), SHORTENED] } else { [line, ""] });
            }
            text += file.after;
        }
        text
    }
}

/// Pieces of at most `room` bytes, each with its note. Git's note may follow the line in `text`. None if there is no room.
pub fn cut(text: &str, is_in_hunk: bool, room: usize) -> Option<Vec<String>> {
    let line = first_line(text);
    let gits_note = text.get(line.len() + 1..).unwrap_or_default();
    let sign = if is_in_hunk { head(&plain(line), 1).to_owned() } else { String::new() };
    let note = |number: usize, count: usize| {
        format!("\n\\ This line is cut into pieces, and this is piece {number} of {count}.\n")
    };
    let room = room
        .checked_sub(sign.len() + note(line.len(), line.len()).len() + gits_note.len())
        .filter(|&room| room >= LEAST_ROOM)?;
    let slack = LONGEST_WORD.min(room / 4);
    let count = line.len().div_ceil(room - slack);
    let mut start = 0;
    let piece = |number: usize| {
        let is_last = number == count;
        let end = if is_last { line.len() } else { place_to_cut(line, line.len().div_ceil(count) * number, slack) }
            .max(start);
        let piece = &line[std::mem::replace(&mut start, end)..end];
        [if number > 1 { &sign } else { "" }, piece, &note(number, count), if is_last { gits_note } else { "" }]
            .concat()
    };
    Some((1..=count).map(piece).collect())
}

/// At most `slack` bytes before `latest`. It is before a mark where it can be, which also keeps `\xE0` whole.
fn place_to_cut(line: &str, latest: usize, slack: usize) -> usize {
    let latest = head(line, latest).len();
    let is_mark = |&at: &usize| {
        line.as_bytes().get(at).is_some_and(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && *byte != b'_')
    };
    (latest.saturating_sub(slack - 4).max(1)..=latest).rfind(is_mark).unwrap_or(latest)
}
