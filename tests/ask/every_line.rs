//! Each changed line of a real repository can be put together again from the parts.

use std::collections::BTreeMap;
use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::Shell;
use crate::support::random::{Often, for_all, one_of};
use crate::support::repository::{material_in, not_shown, repository, take_messages};

const NAMES: [&str; 8] = ["a.py", "b c.py", "é.py", "d\"q.py", "e\tf", "g b/h", "-i", "j\nk"];
#[rustfmt::skip]
const LINES: [&str; 13] = [
    "x = 1\n", "y = 2\n", "\n", "crlf\r\n", "diff --git a/x b/x\n", "-- a/x\n", "++ b/x\n", "@@ -1 +1 @@\n", "café où\n",
    "\\ No newline at end of file\n", "Binary files a and b differ\n", "nul\0\n", "a much longer line, so that sizes differ\n",
];

const PIECE_NOTE: &str = "\\ This line is cut into pieces, and this is piece ";

#[derive(Debug, Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Latin1,
    Utf16,
}

#[derive(Debug, Clone)]
struct Edit {
    /// Each line, and whether the old and the new file have it.
    lines: Vec<(&'static str, u8)>,
    /// One of the lines may be longer than a part: its index, and the word that it repeats.
    long_line: Option<(usize, &'static str)>,
    encoding: Encoding,
    /// A shell command on the new file, `$1`.
    then: &'static str,
    ends_bare: [bool; 2],
}

fn edit() -> impl Strategy<Value = Edit> {
    let line = |sides: BoxedStrategy<u8>| (one_of(&LINES), sides);
    let lines = prop_oneof![
        vec(line((1..4_u8).boxed()), 0..60),
        vec(line(prop_oneof![30 => Just(3), 1 => 1..3_u8].boxed()), 80..160)
    ];
    let then = one_of(&[
        ":",
        ":",
        ":",
        "chmod +x \"$1\"",
        "rm \"$1\"",
        "mv \"$1\" \"$1 moved\"",
        ": > \"$1\"",
        "cp \"$1\" \"$1.new\"",
    ]);
    let long_line = proptest::option::of((0..30_usize, one_of(&["abcdef", "é é é ", "éééééé"])));
    let encoding = select(vec![Encoding::Utf8, Encoding::Utf8, Encoding::Latin1, Encoding::Utf16]);
    (lines, long_line, encoding, then, any::<[bool; 2]>())
        .prop_map(|(lines, long_line, encoding, then, ends_bare)| Edit { lines, long_line, encoding, then, ends_bare })
}

impl Edit {
    /// What the file holds on one side, and the text that the agent is to get for that.
    fn side(&self, side: usize) -> (Vec<u8>, String) {
        let lines = self.lines.iter().enumerate().filter(|(_, (_, sides))| sides & (1 << side) != 0);
        let line = |(index, (line, _)): (usize, &(&str, u8))| match self.long_line {
            Some((at, word)) if at == index => word.repeat(500) + line,
            _ => (*line).to_owned(),
        };
        // Beside another encoding, a NUL would make the file binary.
        let text =
            String::from_iter(lines.map(line)).replace('\0', if self.encoding == Encoding::Utf8 { "\0" } else { "" });
        let text = if self.ends_bare[side] { text.trim_end_matches('\n') } else { &text };
        match self.encoding {
            Encoding::Utf8 => (text.into(), text.to_owned()),
            Encoding::Latin1 => {
                (text.chars().map(|letter| letter as u8).collect(), text.replace('é', r"\xE9").replace('ù', r"\xF9"))
            }
            Encoding::Utf16 => {
                ([0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect(), text.to_owned())
            }
        }
    }
}

/// By its sign and its number.
type ChangedLines = BTreeMap<(char, usize), Vec<(usize, String)>>;

/// For each pair of hashes in an `index` line, the pieces of each line that the hunks change. A line of context must be
/// that of both files, or the start of it.
fn read_part(part: &str, texts: &BTreeMap<String, String>, files: &mut BTreeMap<String, ([String; 2], ChangedLines)>) {
    let mut lines = part.split_inclusive('\n').peekable();
    let mut file = "";
    while let Some(line) = lines.next() {
        if line.starts_with("diff --git ") {
            file = line;
        } else if let Some(hashes) = line.strip_prefix("index ") {
            let sides = [&hashes[..12], &hashes[14..26]].map(|hash| texts.get(hash).cloned().unwrap_or_default());
            files.entry(file.to_owned()).or_insert((sides, ChangedLines::new()));
        } else if let Some(ranges) = line.strip_prefix("@@ -") {
            let range = |text: &str| {
                let (start, count) = text.trim_start_matches('+').split_once(',').unwrap_or((text, "1"));
                let start = start.parse::<usize>().unwrap();
                start..start + count.parse::<usize>().unwrap()
            };
            let mut left: Vec<_> = ranges.split(' ').take(2).map(range).collect();
            let (sides, changed) = files.get_mut(file).unwrap();
            while left.iter().any(|range| !range.is_empty()) {
                let (sign, text) = lines.next().unwrap().split_at(1);
                let notes = Vec::from_iter(std::iter::from_fn(|| lines.next_if(|line| line.starts_with('\\'))));
                let piece = notes
                    .iter()
                    .find_map(|note| note.strip_prefix(PIECE_NOTE)?.trim_end_matches(".\n").split_once(" of "));
                let ends_line = notes.len() == usize::from(piece.is_some_and(|(number, count)| number == count));
                let text = if ends_line { text } else { &text[..text.len() - 1] };
                for side in [0, 1].into_iter().filter(|&side| sign != ["+", "-"][side]) {
                    let number = left[side].next().unwrap();
                    if sign == " " {
                        assert!(
                            sides[side].split_inclusive('\n').nth(number - 1).unwrap().contains(text),
                            "{line} in {part}"
                        );
                    } else {
                        let piece = (piece.map_or(1, |(number, _)| number.parse().unwrap()), text.to_owned());
                        changed.entry((sign.chars().next().unwrap(), number)).or_default().push(piece);
                    }
                }
            }
        }
    }
}

/// Without its changed lines, which must be the pieces put together.
fn unchanged<'a>(text: &'a str, sign: char, changed: &mut ChangedLines) -> Vec<&'a str> {
    let is_unchanged = |(line, number): &(&str, usize)| {
        let Some(mut pieces) = changed.remove(&(sign, *number)) else { return true };
        pieces.sort();
        assert_eq!(String::from_iter(pieces.into_iter().map(|(_, piece)| piece)), *line);
        false
    };
    text.split_inclusive('\n').zip(1..).filter(is_unchanged).map(|(line, _)| line).collect()
}

/// Also notes the text for the hash of each file.
fn write_side(shell: &Shell, edits: &[Edit], side: usize, texts: &mut BTreeMap<String, String>) {
    fs::create_dir_all(shell.path("g b")).unwrap();
    for (edit, name) in edits.iter().zip(NAMES) {
        let (bytes, text) = edit.side(side);
        fs::write(shell.path(name), bytes).unwrap();
        texts.insert(shell.run(&format!("git hash-object './{name}'")).stdout[..12].to_owned(), text);
    }
}

#[test]
fn each_changed_line_can_be_put_together_from_the_parts_under_true_headers() {
    let [cuts_a_line, decodes, escapes] = [(); 3].map(|()| Often::default());
    for_all(30, (vec(edit(), 1..=NAMES.len()), 1500..3500_usize), |(edits, size)| {
        let shell = repository();
        let mut texts = BTreeMap::from([(
            shell.run("echo new | git hash-object --stdin").stdout[..12].to_owned(),
            "new\n".to_owned(),
        )]);
        write_side(&shell, &edits, 0, &mut texts);
        shell.run("commit; git push -q origin main").exits(0);
        write_side(&shell, &edits, 1, &mut texts);
        let actions = edits.iter().zip(NAMES).map(|(edit, name)| format!("set -- './{name}'; {}\n", edit.then));
        shell.run(&format!("{}echo new > new; commit", String::from_iter(actions))).exits(0);

        let result = not_shown(&shell, &format!("verdict ask --diff origin/main... --split {size} --json -- keeper"));
        let messages = take_messages(&shell);
        if messages.is_empty() {
            shell
                .run(&format!("verdict ask --diff origin/main... --split {size} -- keeper"))
                .says("more than 32 parts");
            return [&cuts_a_line, &decodes, &escapes].iter().for_each(|often| often.note(false));
        }
        assert_eq!(result, (0, Vec::new()));
        let mut files = BTreeMap::new();
        for material in messages.iter().map(|message| material_in(message)) {
            assert!(material.len() <= size, "{material}");
            assert_eq!(material.starts_with("Files in the other parts:"), messages.len() > 1);
            read_part(material, &texts, &mut files);
        }
        assert_eq!(format!("{}\n", files.len()), shell.run("git diff -M HEAD^ HEAD | grep -ac '^index '").stdout);
        for ([old, new], changed) in files.values_mut() {
            assert_eq!(unchanged(old, '-', changed), unchanged(new, '+', changed));
            assert!(changed.is_empty(), "{changed:?}");
        }
        for (often, sign) in [(&cuts_a_line, PIECE_NOTE), (&decodes, "is shown decoded"), (&escapes, r"\xE9")] {
            often.note(messages.concat().contains(sign));
        }
    });
    [cuts_a_line, decodes, escapes].iter().for_each(|often| often.held_in_one_of(4));
}
