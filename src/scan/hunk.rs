//! The lines of a diff, with or without a fence around it.

const HEADERS: [&str; 10] = [
    "index ",
    "new file",
    "deleted file",
    "old mode",
    "new mode",
    "similarity ",
    "rename ",
    "copy ",
    "Binary files ",
    "*** ",
];

#[derive(Default)]
pub struct Hunk {
    is_open: bool,
    /// How many more lines its `@@` header announces, old and new together, if it gave numbers.
    owed: Option<usize>,
    follows_blank: bool,
}

impl Hunk {
    /// Takes the next line, and says whether it is part of a diff.
    pub fn holds(&mut self, line: &str) -> bool {
        if line.starts_with("@@") || line.starts_with("diff --git") || line.starts_with("*** Begin Patch") {
            *self = Self { is_open: true, owed: promised_lines(line), follows_blank: false };
            return true;
        } else if !self.is_open {
            return false;
        }
        // Editors trim an unchanged empty line, and models miscount. So a hunk ends only at a blank line after its count is used up.
        let is_over = self.follows_blank && self.owed == Some(0);
        let (is_part, sides) = match line.as_bytes() {
            [] => (true, 2),
            [b' ', ..] => (!is_over, 2),
            [b'-', b' ', ..] => (!is_over, 1),
            [b'-' | b'+', ..] => (true, 1),
            _ => (line.starts_with('\\') || HEADERS.iter().any(|header| line.starts_with(header)), 0),
        };
        self.is_open = is_part && !line.starts_with("*** End Patch");
        (self.owed, self.follows_blank) = (self.owed.map(|owed| owed.saturating_sub(sides)), line.is_empty());
        is_part
    }
}

/// From `@@ -1,2 +1,3 @@`.
fn promised_lines(header: &str) -> Option<usize> {
    let mut sides = header.strip_prefix("@@ -")?.split(' ');
    let mut count = || sides.next()?.split_once(',').map_or(Some(1), |(_, count)| count.parse::<usize>().ok());
    count()?.checked_add(count()?)
}
