//! Cuts a diff into parts: between files where it can, else between hunks, else between lines, else inside a line.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;

use super::long_lines;
use super::model::{Diff, File, Hunk, Lines};
use super::parse::sides;
use crate::problem::{Problem, ProblemKind};

pub const MOST_PARTS: usize = 32;
const LARGEST_NAMED: usize = 3;
const OTHER_FILES: &str = "Files in the other parts:";
/// Room for those words and for `and 123456 more`, and the most that the names may take.
const LIST_ROOM: Range<usize> = 48..4096;

/// Text that stays together.
struct Piece<'a> {
    text: Cow<'a, str>,
    /// The index of its file. Each part that has a piece of a file has the file's header.
    file: Option<usize>,
    /// For a line of a hunk that is cut: the hunk, and where the line is in the old and the new file.
    line: Option<(&'a Hunk<'a>, Lines, Lines)>,
    /// It goes on with the line of the piece before it, so it opens a part.
    continues_line: bool,
}

impl<'a> Piece<'a> {
    fn new(text: &'a str, file: Option<usize>) -> Self {
        Self { text: text.into(), file, line: None, continues_line: false }
    }
}

impl<'a> Diff<'a> {
    /// No part is longer than `size`, and each opens with the names of the files in the others.
    pub fn parts(&'a self, size: usize) -> Result<Vec<String>, Problem> {
        if self.length() > size.saturating_mul(MOST_PARTS) {
            return Err(self.too_many_parts());
        }
        let names: usize = self.files.iter().map(|file| listed(file).len()).sum();
        let list_room = (LIST_ROOM.start + names.min(size / 8)).min(LIST_ROOM.end);
        let room = size.saturating_sub(list_room);
        let mut pieces = Vec::new();
        for piece in self.pieces_within(room) {
            self.add_cut_to(room, piece, &mut pieces)?;
        }
        let fewest = self.fill(&pieces, room).len();
        if fewest > MOST_PARTS {
            return Err(self.too_many_parts());
        }
        // The least room that needs no more parts makes them near one size.
        let (mut too_little, mut enough) = (0, room);
        while enough - too_little > 1 + room / 256 {
            let middle = too_little.midpoint(enough);
            *(if self.fill(&pieces, middle).len() <= fewest { &mut enough } else { &mut too_little }) = middle;
        }
        let parts = self.fill(&pieces, enough).into_iter();
        Ok(parts.map(|part| self.other_files(&pieces, &part, list_room) + &self.write(&pieces[part])).collect())
    }

    fn too_many_parts(&self) -> Problem {
        let mut files: Vec<&File> = self.files.iter().collect();
        files.sort_by_key(|file| Reverse(file.length()));
        let largest = files.iter().take(LARGEST_NAMED).map(|file| (file.name().into_owned(), file.length()));
        ProblemKind::TooManyParts(largest.collect()).into()
    }

    fn pieces_within(&'a self, room: usize) -> Vec<Piece<'a>> {
        let loose = |text: &'a str| text.split_inclusive('\n').map(|text| Piece::new(text, None));
        let mut pieces = Vec::from_iter(loose(self.opening));
        for (index, file) in self.files.iter().enumerate() {
            let whole = |text| Piece::new(text, Some(index));
            if file.length() <= room || file.hunks.is_empty() {
                pieces.push(whole(file.body));
            } else {
                let mut rest = file.body;
                for hunk in &file.hunks {
                    let text;
                    (text, rest) = rest.split_at(hunk.header.len() + hunk.body.len());
                    if file.header.len() + text.len() <= room || hunk.body.is_empty() {
                        pieces.push(whole(text));
                    } else {
                        add_lines(hunk, index, &mut pieces);
                    }
                }
            }
            pieces.extend(loose(file.after));
        }
        pieces
    }

    fn add_cut_to(&self, room: usize, piece: Piece<'a>, pieces: &mut Vec<Piece<'a>>) -> Result<(), Problem> {
        let cost = self.cost(&piece, None);
        if cost <= room {
            pieces.push(piece);
            return Ok(());
        }
        let is_line = piece.line.is_some() || piece.file.is_none();
        let room = room.checked_sub(cost - piece.text.len()).filter(|_| is_line);
        let texts = room.and_then(|room| long_lines::cut(&piece.text, piece.line.is_some(), room));
        let texts = texts
            .ok_or_else(|| ProblemKind::NoRoomInPart(piece.file.map(|file| self.files[file].name().into_owned())))?;
        pieces.extend(texts.into_iter().enumerate().map(|(index, text)| Piece {
            text: text.into(),
            continues_line: index > 0,
            ..piece
        }));
        Ok(())
    }

    /// The most that `piece` adds to a part, with the headers that the piece before it has not brought.
    fn cost(&self, piece: &Piece, before: Option<&Piece>) -> usize {
        let file = piece.file.filter(|_| before.is_none_or(|before| before.file != piece.file));
        let hunk = piece.line.filter(|_| before.is_none_or(|before| !is_same_hunk(before, piece)));
        let digits = |lines: Lines| lines.end().checked_ilog10().unwrap_or(0) as usize + 1;
        let hunk_header =
            hunk.map_or(0, |(hunk, ..)| "@@ -, +, @@\n".len() + 2 * (digits(hunk.old) + digits(hunk.new)));
        file.map_or(0, |file| self.files[file].header.len()) + hunk_header + piece.text.len()
    }

    /// Starts a new part whenever one is full.
    fn fill(&self, pieces: &[Piece], room: usize) -> Vec<Range<usize>> {
        let (mut parts, mut used): (Vec<Range<usize>>, usize) = (Vec::new(), 0);
        for (index, piece) in pieces.iter().enumerate() {
            used += self.cost(piece, pieces[..index].last());
            match parts.last_mut() {
                Some(part) if used <= room && !piece.continues_line => part.end += 1,
                _ => {
                    used = self.cost(piece, None);
                    parts.push(index..index + 1);
                }
            }
        }
        parts
    }

    fn write(&self, pieces: &[Piece]) -> String {
        let mut text = String::new();
        for of_file in pieces.chunk_by(|left, right| left.file == right.file) {
            text.extend(of_file[0].file.map(|file| &*self.files[file].header));
            for of_hunk in of_file.chunk_by(is_same_hunk) {
                if let (Some((_, old, new)), Some((_, last_old, last_new))) =
                    (of_hunk[0].line, of_hunk[of_hunk.len() - 1].line)
                {
                    text +=
                        &format!("@@ -{} +{} @@\n", range(old.first, last_old.end()), range(new.first, last_new.end()));
                }
                text.extend(of_hunk.iter().map(|piece| &*piece.text));
            }
        }
        text
    }

    fn other_files(&self, pieces: &[Piece], part: &Range<usize>, room: usize) -> String {
        let mut files =
            Vec::from_iter(pieces[..part.start].iter().chain(&pieces[part.end..]).filter_map(|piece| piece.file));
        files.dedup();
        let (mut names, mut left) = (String::new(), files.len());
        for name in files.iter().map(|&file| listed(&self.files[file])) {
            if LIST_ROOM.start + names.len() + name.len() > room {
                break;
            }
            names += &name;
            left -= 1;
        }
        let more = if left > 0 { format!(" and {left} more") } else { String::new() };
        format!("{OTHER_FILES}{}{more}\n\n", names.trim_end_matches(','))
    }
}

/// On one line, so that no name can pass for a line of the diff.
fn listed(file: &File) -> String {
    format!(" {},", file.name().replace(char::is_control, "?"))
}

fn add_lines<'a>(hunk: &'a Hunk, file: usize, pieces: &mut Vec<Piece<'a>>) {
    let (mut old, mut new, mut start) = (Lines { count: 0, ..hunk.old }, Lines { count: 0, ..hunk.new }, 0);
    for line in hunk.body.split_inclusive('\n') {
        let (is_old, is_new) = sides(line).unwrap_or_default();
        match pieces.last_mut() {
            // `\ No newline at end of file` stays with its line.
            Some(last) if !is_old && !is_new && start > 0 => {
                last.text = hunk.body[start - last.text.len()..start + line.len()].into()
            }
            _ => {
                (old, new) = (
                    Lines { first: old.end(), count: is_old.into() },
                    Lines { first: new.end(), count: is_new.into() },
                );
                pieces.push(Piece { line: Some((hunk, old, new)), ..Piece::new(line, Some(file)) });
            }
        }
        start += line.len();
    }
}

fn is_same_hunk(left: &Piece, right: &Piece) -> bool {
    left.line.zip(right.line).is_some_and(|((left, ..), (right, ..))| std::ptr::eq(left, right))
}

/// A range with no lines is written with the number of the line before it.
fn range(first: u64, end: u64) -> String {
    format!("{},{}", first.saturating_sub(u64::from(first == end)), end - first)
}
