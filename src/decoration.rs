//! Decoration: the marks around a key or a word that do not change what it says.

use crate::text::{head, is_one_of, skip, strip_prefix_in_any_case};

/// Not `del`, `s` or `strike`, which take a word back.
const HTML: [&str; 32] = [
    "a", "b", "big", "br", "center", "code", "details", "div", "em", "font", "h1", "h2", "h3", "h4", "h5", "h6", "i",
    "kbd", "li", "mark", "p", "pre", "span", "strong", "summary", "table", "td", "th", "tr", "tt", "u", "ul",
];
const CROSSES: [&str; 9] = ["❌", "✗", "✘", "✖", "❎", "⛔", "🚫", ":x:", ":no_entry:"];
const EMPTY_BOXES: [&str; 5] = ["[ ]", "[]", "( )", "☐", "⬜"];
const TICKS: [&str; 9] = ["[x]", "[X]", "(x)", "(X)", "☑", "☒", "✅", "✔", "✓"];
/// What opens and closes text that is taken back.
pub const STRIKES: [(&str, &str); 4] = [("~~", "~~"), ("<del", "</del>"), ("<s", "</s>"), ("<strike", "</strike>")];
const LONGEST_MARK: usize = 200;

pub fn is_emoji(character: char) -> bool {
    matches!(character, '\u{2300}'..='\u{23ff}' | '\u{25a0}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
        || matches!(character, '\u{fe0f}' | '\u{200d}' | '\u{20e3}' | '\u{2139}' | '\u{203c}')
}

pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}')
}

pub fn has_cross(text: &str) -> bool {
    find_cross(text).is_some()
}

pub fn find_cross(text: &str) -> Option<usize> {
    find_any(text, &CROSSES)
}

pub fn has_empty_box(text: &str) -> bool {
    find_any(text, &EMPTY_BOXES).is_some()
}

pub fn strip_empty_box(text: &str) -> Option<&str> {
    EMPTY_BOXES.iter().find_map(|empty| text.strip_prefix(empty))
}

pub fn find_tick(text: &str) -> Option<usize> {
    find_any(text, &TICKS)
}

fn find_any(text: &str, marks: &[&str]) -> Option<usize> {
    (0..text.len()).find(|&at| marks.iter().any(|mark| text.as_bytes()[at..].starts_with(mark.as_bytes())))
}

fn is_mark(character: char) -> bool {
    match character {
        '*' | '_' | '`' | '"' | '\'' | '[' | ']' | '(' | ')' | ' ' | '\t' => true,
        '‘' | '’' | '“' | '”' | '«' | '»' | '【' | '】' | '「' | '」' | '（' | '）' => true,
        _ => !character.is_ascii() && (character.is_whitespace() || is_emoji(character) || is_invisible(character)),
    }
}

/// The length of the one piece of decoration that starts `text`.
pub fn piece(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    match first {
        // An empty box is an option that was not taken.
        '[' | '(' | '☐' | '⬜' if strip_empty_box(text).is_some() => None,
        '[' | '(' if TICKS.iter().any(|tick| text.starts_with(tick)) => Some(3),
        '<' if text.starts_with("<!--") => Some(4),
        '<' => html_tag(text),
        '-' => text.starts_with("-->").then_some(3),
        '&' => text.starts_with("&nbsp;").then_some(6),
        ':' => shortcode(text),
        _ => is_mark(first).then(|| first.len_utf8()),
    }
}

/// Also the `<|end|>` kind of token that some models leave in their text.
fn html_tag(text: &str) -> Option<usize> {
    let name = text[1..].trim_start_matches('/');
    let (name, rest) = name.split_at(skip(name, 0, |byte| byte.is_ascii_alphanumeric()));
    let is_known = text.starts_with("<|") || (is_one_of(name, &HTML) && rest.starts_with(['>', ' ', '/']));
    if !is_known {
        return None;
    }
    let inside = head(&text[1..], LONGEST_MARK);
    inside.find(['>', '<', '\n']).filter(|&end| inside[end..].starts_with('>')).map(|end| end + 2)
}

fn shortcode(text: &str) -> Option<usize> {
    let end = skip(text, 1, |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'+' | b'-'));
    (end > 1 && text[end..].starts_with(':')).then_some(end + 1)
}

/// What follows `opener`, which is `~~` or the start of an element that may have attributes.
pub fn strip_opener<'a>(text: &'a str, opener: &str) -> Option<&'a str> {
    let rest = strip_prefix_in_any_case(text, opener)?;
    if !opener.starts_with('<') {
        return Some(rest);
    }
    if !rest.starts_with(['>', ' ']) {
        return None;
    }
    let end = head(rest, LONGEST_MARK).find(['>', '<', '\n'])?;
    rest[end..].strip_prefix('>')
}

pub fn strip_start(text: &str) -> &str {
    strip_start_until(text, &[])
}

/// Stops at any of `stops`, even though they are decoration.
pub fn strip_start_until<'a>(mut text: &'a str, stops: &[char]) -> &'a str {
    while let Some(length) = piece(text)
        && !text.starts_with(stops)
    {
        text = &text[length..];
    }
    text
}

/// `text` without the decoration, the last full stop or the YAML comment at its end.
pub fn strip_end(text: &str) -> &str {
    let text = &text[..text.len() - comment(text).len()];
    // Most texts end with a word and a few plain marks, and need not be read from their start.
    let before_marks = text.trim_end_matches(['.', '!', '*', '`', ' ']);
    if before_marks.ends_with(|last: char| last.is_ascii_alphanumeric()) { before_marks } else { up_to_last_word(text) }
}

/// It reads forwards, as only its start shows whether `<b>` or `:tada:` is decoration.
fn up_to_last_word(text: &str) -> &str {
    let (mut at, mut end) = (0, 0);
    while let Some(character) = text[at..].chars().next() {
        if character.is_ascii_alphanumeric() {
            at = skip(text, at, |byte| byte.is_ascii_alphanumeric());
            end = at;
            continue;
        }
        let decoration =
            if matches!(character, '.' | '!' | '。') { Some(character.len_utf8()) } else { piece(&text[at..]) };
        at += decoration.unwrap_or(character.len_utf8());
        end = if decoration.is_some() { end } else { at };
    }
    &text[..end]
}

/// The YAML comment that ends `text`, from its `#` on, or nothing. One that more lines follow does not end it.
pub fn comment(text: &str) -> &str {
    let last_line = memchr::memrchr(b'\n', text.trim_ascii_end().as_bytes()).map_or(text, |at| &text[at..]);
    let is_comment = |&at: &usize| last_line[..at].ends_with(' ') && last_line[at + 1..].starts_with(' ');
    &last_line[memchr::memchr_iter(b'#', last_line.as_bytes()).find(is_comment).unwrap_or(last_line.len())..]
}

/// `text` without its decoration, but with the bracket that closes one of its own.
pub fn strip(text: &str) -> &str {
    let text = strip_start(text);
    let end = strip_end(text).len();
    let closes = |(opener, closer): (char, char)| text[end..].starts_with(closer) && text[..end].contains(opener);
    &text[..end + usize::from([('(', ')'), ('[', ']')].into_iter().any(closes))]
}

/// Whether `text` holds nothing else.
pub fn fills(text: &str) -> bool {
    strip_start(strip_start(text).trim_start_matches(['.', '!', '。'])).is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_way_out_of_strip_end_changes_no_result() {
        let pieces = ["a", "é", " ", ".", "!", "*", "`", "<b", ">", ":", "[x", "]", "&nbsp", ";", "✅"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let text: String = (0..random.usize(..7)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            assert_eq!(strip_end(&text), up_to_last_word(&text), "{text:?}");
        }
    }
}
