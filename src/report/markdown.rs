//! Input text in Markdown. A word is plain only if it is known to be harmless, and any other goes into a code span:
//! escaping alone would not stop GitHub from linking URLs and `@mentions`. Unlike a code block, a span wraps on a narrow page.

use super::inert::{excerpt, shorten};
use crate::decoration::is_emoji;
use crate::lexicon::PUNCTUATED_WORDS;
use crate::scan::strip_fence;
use crate::text::strip_suffix_in_any_case;

const LINE_CHARACTERS: usize = 2000;
const MOST_LINES: usize = 30;
/// Two spaces keep a line break.
pub const LINE_BREAK: &str = "  \n";
/// GitHub links a commit by this many hexadecimal digits.
const SHORTEST_HASH: usize = 7;

/// On one line.
pub fn code(text: &str) -> String {
    // Parsers limit how long a code span's delimiter can be, so long runs of backticks are broken up.
    let text = excerpt(text, LINE_CHARACTERS).replace("````", "```\\u0060");
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let delimiter = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 || text.is_empty() { " " } else { "" };
    format!("{delimiter}{padding}{text}{padding}{delimiter}")
}

/// With its line breaks. Each further line starts with `margin`, which keeps it in its list item or quotation.
pub fn lines(text: &str, characters: usize, margin: &str) -> String {
    let (text, mut is_fenced) = (shorten(text, characters), false);
    let mut lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty()).filter_map(|line| {
        let is_fence = strip_fence(line.trim_start()).is_some_and(|label| label.chars().all(char::is_alphanumeric));
        is_fenced ^= is_fence;
        (!is_fence).then(|| if is_fenced { code(line) } else { prose(line) })
    });
    let shown: Vec<String> = lines.by_ref().take(MOST_LINES).collect();
    let ellipsis = if lines.next().is_some() { " …" } else { "" };
    shown.join(&format!("{LINE_BREAK}{margin}")) + ellipsis
}

/// On one line. What the agent itself put between backticks stays code.
pub fn prose(text: &str) -> String {
    let (text, mut line) = (excerpt(text.trim(), LINE_CHARACTERS), Line::default());
    let mut rest = &*text;
    while let Some((before, (span, after))) =
        rest.split_once('`').and_then(|(before, rest)| Some((before, rest.split_once('`')?)))
    {
        before.split_inclusive(' ').for_each(|word| line.add_word(word));
        // Dropping an empty span would join the words around it, and they may make a link.
        line.add_code(if span.trim().is_empty() { "``" } else { span });
        rest = after;
    }
    rest.split_inclusive(' ').for_each(|word| line.add_word(word));
    line.close_code();
    without_block_mark(line.text.trim())
}

#[derive(Default)]
struct Line {
    text: String,
    /// Code that follows code joins its span, as the backticks of two spans would run together.
    code: String,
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
        self.add_code(word);
        self.add_text(&bare[word.len()..]);
    }

    fn add_code(&mut self, code: &str) {
        self.code += code;
    }

    fn add_text(&mut self, text: &str) {
        if !self.code.is_empty() && text.trim_ascii().is_empty() {
            self.code += text;
        } else {
            self.close_code();
            self.text += text;
        }
    }

    fn close_code(&mut self) {
        let pending = std::mem::take(&mut self.code);
        let span = pending.trim_ascii_end();
        if !span.is_empty() {
            self.text += &code(span);
        }
        self.text += &pending[span.len()..];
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
