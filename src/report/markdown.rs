//! Input text in Markdown. A word is plain only if it is known to be harmless, and any other goes into a code span:
//! escaping alone would not stop GitHub from linking URLs and `@mentions`. Unlike a code block, a span wraps on a narrow page.

use super::inert::excerpt;
use crate::decoration::is_emoji;
use crate::lexicon::PUNCTUATED_WORDS;
use crate::text::{skip, strip_suffix_in_any_case};

const LINE_CHARACTERS: usize = 2000;
/// GitHub's parser knows no code span with more than 80 backticks at each end, so a longer run is broken up.
const LONGEST_DELIMITER: usize = 64;
/// Two spaces keep a line break.
pub const LINE_BREAK: &str = "  \n";
/// GitHub links a commit by this many hexadecimal digits.
const SHORTEST_HASH: usize = 7;

/// On one line.
pub fn code(text: &str) -> String {
    let text = excerpt(text, LINE_CHARACTERS);
    let longest = "`".repeat(LONGEST_DELIMITER);
    let text = text.replace(&longest, &format!("{}\\u0060", &longest[1..]));
    let delimiter = "`".repeat(longest_backticks(&text) + 1);
    // A parser takes one space off each end, if both have one.
    let needs_padding = text.contains('`') || text.is_empty() || (text.starts_with(' ') && text.ends_with(' '));
    let padding = if needs_padding { " " } else { "" };
    format!("{delimiter}{padding}{text}{padding}{delimiter}")
}

pub fn longest_backticks(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

/// On one line. What the agent itself put between backticks stays code.
pub fn prose(text: &str) -> String {
    let (text, mut line) = (excerpt(text.trim(), LINE_CHARACTERS), Line::default());
    let mut rest = &*text;
    while let Some((before, span, after)) = split_span(rest) {
        // In a word, as in :class:`Price`, the backticks are part of the text.
        let is_in_word = before.ends_with(|last: char| last.is_alphanumeric() || last == ':');
        let words = if is_in_word { &before[..before.rfind(' ').map_or(0, |space| space + 1)] } else { before };
        words.split_inclusive(' ').for_each(|word| line.add_word(word));
        line.add_span(if is_in_word { &rest[words.len()..rest.len() - after.len()] } else { span });
        rest = after;
    }
    rest.split_inclusive(' ').for_each(|word| line.add_word(word));
    line.close_code();
    without_block_mark(line.text.trim())
}

/// The text before the first code span, its content, and the text after it.
fn split_span(text: &str) -> Option<(&str, &str, &str)> {
    let starts = text.match_indices('`').map(|(at, _)| at).filter(|&at| !text[..at].ends_with('`'));
    let mut runs = starts.map(|at| at..skip(text, at, |byte| byte == b'`'));
    loop {
        let opener = runs.next()?;
        let Some(closer) = runs.clone().find(|run| run.len() == opener.len()) else { continue };
        let span = &text[opener.end..closer.start];
        let unpadded = span.strip_prefix(' ').and_then(|span| span.strip_suffix(' '));
        let span = unpadded.filter(|span| !span.trim().is_empty()).unwrap_or(span);
        return Some((&text[..opener.start], span, &text[closer.end..]));
    }
}

#[derive(Default)]
struct Line {
    text: String,
    /// Code that follows code joins its span, as the backticks of two spans would run together.
    code: String,
    /// The spaces after `code`. They go into its span if another word that must be code follows.
    spaces: String,
    has_agents_span: bool,
}

impl Line {
    fn add_word(&mut self, written: &str) {
        let bare = written.trim_start_matches(['(', '"', '\'']);
        let is_closer = |character| ".,;:!?\"' ".contains(character) || (character == ')' && !bare.contains('('));
        let word = bare.trim_end_matches(is_closer);
        if is_harmless(word) {
            return self.add_text(written);
        }
        self.add_text(&written[..written.len() - bare.len()]);
        self.code.extend([&std::mem::take(&mut self.spaces), word]);
        self.add_text(&bare[word.len()..]);
    }

    fn add_span(&mut self, span: &str) {
        if !self.spaces.is_empty() {
            self.close_code();
        }
        self.code += span;
        self.has_agents_span = true;
    }

    fn add_text(&mut self, text: &str) {
        if text.is_empty() || (!self.code.is_empty() && !self.has_agents_span && text.trim_ascii().is_empty()) {
            self.spaces += text;
        } else {
            self.close_code();
            self.text += text;
        }
    }

    fn close_code(&mut self) {
        if !self.code.is_empty() {
            self.text += &code(&std::mem::take(&mut self.code));
        }
        self.text += &std::mem::take(&mut self.spaces);
        self.has_agents_span = false;
    }
}

/// Whether it can be no link, mention, reference, markup or command, on GitHub or GitLab.
fn is_harmless(word: &str) -> bool {
    let is_symbol = |character: char| "—–…→“”‘’«»¿¡，。、：；！？（）「」".contains(character) || is_emoji(character);
    let is_plain = word.chars().all(|character| character.is_alphanumeric() || is_symbol(character));
    let is_joined = |marks: &[char], is_part: fn(char) -> bool| {
        word.trim_end_matches('%')
            .split(marks)
            .all(|part| !part.is_empty() && part.chars().all(|character| is_part(character) || is_symbol(character)))
    };
    let is_compound = is_joined(&['-', '\''], char::is_alphabetic)
        || ["-", "+", "=", "&"].contains(&word)
        || PUNCTUATED_WORDS.contains(&word);
    let is_number = is_joined(&['.', ',', '-'], |character| character.is_ascii_digit());
    let mut runs = word.split(|character: char| !character.is_ascii_alphanumeric());
    let holds_hash = runs.any(|run| run.len() >= SHORTEST_HASH && run.bytes().all(|byte| byte.is_ascii_hexdigit()));
    // After `www.`, GitHub links all up to the next space, the backtick that would open a code span too.
    let opens_link = strip_suffix_in_any_case(word, "www").is_some();
    (is_plain || is_compound || is_number) && !holds_hash && !opens_link
}

/// At the start of a line, `1.` or `-` would open a list, and `=` or `:` would change the line above.
fn without_block_mark(line: &str) -> String {
    let (number, rest) = line.split_at(line.find(|character: char| !character.is_ascii_digit()).unwrap_or(line.len()));
    let marks: &[char] = if number.is_empty() { &['-', '+', '=', ':', ';'] } else { &['.', ')'] };
    let is_decimal = !number.is_empty() && rest.chars().nth(1).is_some_and(|next| next != ' ');
    if rest.starts_with(marks) && !is_decimal { format!("{number}\\{rest}") } else { line.to_owned() }
}
