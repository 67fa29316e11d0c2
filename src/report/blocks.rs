//! Input text of several lines in Markdown, inside a list item or a quotation. A fenced block stays a code block.

use super::inert::{self, shorten};
use super::markdown::{LINE_BREAK, longest_backticks, prose};
use crate::scan::strip_fence;
use crate::text::is_one_of;

const MOST_LINES_OF_PROSE: usize = 30;
/// GitHub's parser takes 255 backticks for the end of any longer fence.
const LONGEST_FENCE: usize = 200;
/// Other labels may be live: `suggestion` offers a commit, and `mermaid` or `math` draws a picture.
#[rustfmt::skip]
const LANGUAGES: [&str; 32] = [
    "bash", "c", "cpp", "cs", "csharp", "css", "diff", "dockerfile", "go", "html", "java", "javascript", "js", "json", "jsx",
    "kotlin", "php", "py", "python", "rb", "rs", "ruby", "rust", "sh", "shell", "sql", "swift", "toml", "ts", "tsx",
    "typescript", "yaml",
];

pub struct Blocks {
    /// What each line after the first starts with.
    margin: &'static str,
    text: String,
    ends_in_code: bool,
}

struct Fence<'a> {
    indent: usize,
    marks: &'a str,
    label: &'a str,
}

impl Blocks {
    pub fn new(margin: &'static str) -> Self {
        Self { margin, text: String::new(), ends_in_code: false }
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// `line` is Markdown already.
    pub fn add_line(&mut self, line: &str) {
        if !line.trim().is_empty() {
            self.start(false);
            self.text += line.trim_end();
        }
    }

    /// `lead` is Markdown that opens the first line.
    pub fn add_input(&mut self, mut lead: &str, text: &str, characters: usize) {
        let text = shorten(text, characters);
        let (mut lines, mut lines_of_prose) = (text.lines().skip_while(|line| line.trim().is_empty()), 0);
        while let Some(line) = lines.next() {
            let (words, fence) = split_fence(line);
            lines_of_prose += usize::from(!words.trim().is_empty());
            if lines_of_prose > MOST_LINES_OF_PROSE {
                return self.add_line("…");
            }
            self.add_line(&format!("{}{}", std::mem::take(&mut lead), prose(words)));
            if let Some(fence) = fence {
                self.add_code(fence.label, &fence.content(&mut lines));
            }
        }
    }

    fn add_code(&mut self, label: &str, lines: &[&str]) {
        if lines.iter().all(|line| line.trim().is_empty()) {
            return;
        }
        self.start(true);
        let lines = Vec::from_iter(lines.iter().map(|line| inert::line(line)));
        let length = lines.iter().map(|line| longest_backticks(line) + 1).fold(3, usize::max);
        let (fence, margin) = ("`".repeat(length), self.margin);
        let label = if is_one_of(label, &LANGUAGES) { label } else { "" };
        self.text += &if length <= LONGEST_FENCE {
            format!("{fence}{label}\n{margin}{}\n{margin}{fence}", lines.join(&format!("\n{margin}")))
        } else {
            format!("    {}", lines.join(&format!("\n{margin}    ")))
        };
    }

    fn start(&mut self, is_code: bool) {
        let margin = self.margin;
        if !self.text.is_empty() {
            let is_new_block = is_code || self.ends_in_code;
            let gap = if is_new_block { format!("\n{}\n", margin.trim_end()) } else { LINE_BREAK.to_owned() };
            self.text.extend([&gap, margin]);
        }
        self.ends_in_code = is_code;
    }
}

/// The words of a line, and the fence that ends it, as in "Write: ```python".
fn split_fence(line: &str) -> (&str, Option<Fence<'_>>) {
    let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
    let start = if strip_fence(&line[indent..]).is_some() { indent } else { line.find("```").unwrap_or(line.len()) };
    let is_label =
        |rest: &&str| !rest.contains('`') && (start == indent || rest.trim_end().chars().all(char::is_alphanumeric));
    let Some(rest) = strip_fence(&line[start..]).filter(is_label) else { return (line, None) };
    let label = rest.split_whitespace().next().unwrap_or_default();
    (&line[..start], Some(Fence { indent, marks: &line[start..line.len() - rest.len()], label }))
}

impl Fence<'_> {
    /// Takes the lines up to its closing fence. An agent often nests a labelled block in one whose fence is no longer.
    fn content<'a>(&self, lines: &mut impl Iterator<Item = &'a str>) -> Vec<&'a str> {
        let mut depth = 1;
        let is_inside = |line: &&str| {
            if let ("", Some(fence)) = split_fence(line.trim_start())
                && fence.marks.starts_with(self.marks)
            {
                depth = if fence.label.is_empty() { depth - 1 } else { depth + 1 };
            }
            depth > 0
        };
        let without_indent = |line: &'a str| {
            let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
            &line[indent.min(self.indent)..]
        };
        lines.take_while(is_inside).map(without_indent).collect()
    }
}
