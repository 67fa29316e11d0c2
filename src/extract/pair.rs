//! Reads `key: value` in loose text, outwards from its colon.
//!
//! Starting at the colon means that no stray quote earlier in the text can hide a vote.

use std::borrow::Cow;

use super::vote::is_template;
use super::{Hint, LIST_KEYS, Rules, Source};
use crate::json::{Str, number, string};
use crate::text::{first_line, is_indent, is_name_byte, is_space, run_length, trim_end, trim_start};
use crate::words::{Token, Words};

/// The text on either side of a colon, as far as the scan looks.
pub struct Around<'a> {
    pub before: &'a [u8],
    pub after: &'a [u8],
    /// Whether `before` reaches back to where the text starts.
    pub from_start: bool,
    /// Whether a whole line can be an answer here.
    pub can_answer: bool,
    pub in_damage: bool,
    pub wants_hints: bool,
}

pub enum Reading<'a> {
    /// `word` is none if it cannot be read.
    Vote {
        word: Option<Cow<'a, str>>,
        source: Source,
    },
    List,
    Severity(Cow<'a, str>),
    Hint(Hint),
}

/// What the pair says, and where in `around.before` its key starts.
pub fn read<'a>(around: &Around<'a>, rules: &Rules) -> Option<(usize, Reading<'a>)> {
    let key = Key::ending(around.before);
    let line = rules.line_key.as_deref().and_then(|name| key.start_if(name));
    let field =
        rules.field.as_ref().and_then(|field| key.start_if(field.last_key()).or_else(|| key.start_if(field.name())));
    let vote = |start: usize, word, source| Some((start, Reading::Vote { word, source }));

    if let Some(start) = line
        && let Some(value) = whole_line(around, &key, start)
    {
        match word_in_prose(around.after, &rules.words) {
            // `VERDICT: FAIL, two tests are red` says more than a word, so it votes but is not the answer.
            Some(word) if word.len() < value.len() => {
                return vote(start, Some(String::from_utf8_lossy(word)), Source::Mention);
            }
            _ if is_alternatives(around.after, &rules.words) => return None,
            _ => return vote(start, Some(String::from_utf8_lossy(value)), Source::Line),
        }
    }
    if let Some(start) = field
        && let Some(word) = json_value(&key, around, &rules.words)
    {
        return vote(start, word, Source::Pair);
    }
    if let Some(start) = line.or(field.filter(|_| rules.reads_prose))
        && let Some(word) = word_in_prose(around.after, &rules.words).map(String::from_utf8_lossy)
        && (line.is_some() || rules.words.meaning(&word) == Some(Token::Fail))
    {
        return vote(start, Some(word), Source::Mention);
    }
    let clue = if rules.reads_findings { clue(&key, around) } else { None };
    clue.or_else(|| line_hint(around, &key, field, rules))
}

struct Key<'a> {
    /// The text up to the key's end.
    text: &'a [u8],
    /// Where its opening quote is, if it has quotes.
    quote: Option<usize>,
}

impl<'a> Key<'a> {
    fn ending(before: &'a [u8]) -> Self {
        let text = trim_end(before, |byte| is_space(byte) || is_emphasis(byte));
        match text.split_last() {
            Some((&quote @ (b'"' | b'\''), inside)) => Self { text, quote: memchr::memrchr(quote, inside) },
            _ => Self { text: trim_end(before, |byte| is_indent(byte) || is_emphasis(byte)), quote: None },
        }
    }

    /// Where the key starts, if it is `name`.
    fn start_if(&self, name: &str) -> Option<usize> {
        if let Some(start) = self.quote {
            return Str(&self.text[start + 1..self.text.len() - 1]).is_in_any_case(name).then_some(start);
        }
        let (before, key) = self.text.split_at(self.text.len().checked_sub(name.len())?);
        let is_whole_word = || !trim_end(before, |byte| byte == b'_').last().is_some_and(u8::is_ascii_alphanumeric);
        (key.eq_ignore_ascii_case(name.as_bytes()) && is_whole_word()).then_some(before.len())
    }
}

fn is_emphasis(byte: u8) -> bool {
    matches!(byte, b'*' | b'_' | b'`')
}

/// The value of `"key": value` or `key: "value"`: none if it does not vote, `Some(None)` if it cannot be read.
fn json_value<'a>(key: &Key, around: &Around<'a>, words: &Words) -> Option<Option<Cow<'a, str>>> {
    let is_quoted = key.quote.is_some();
    let value = trim_start(around.after, if is_quoted { is_space } else { is_indent });
    match *value.first()? {
        quote @ (b'"' | b'\'') => match string::quoted_length(value) {
            Some(length) if matches!(after_bar(&value[length..]), Some([b'"' | b'\'', ..])) => None,
            Some(length) => Some(Some(Str(&value[1..length - 1]).text())),
            None => (is_quoted && (quote == b'"' || around.in_damage)).then_some(None),
        },
        _ if !is_quoted => None,
        b'{' | b'[' => Some(None),
        _ => {
            let word = &value[..run_length(value, |byte| is_name_byte(byte) || matches!(byte, b'.' | b'+'))];
            let literal = match word {
                b"None" => Some(&b"null"[..]),
                b"true" | b"false" | b"null" | b"True" | b"False" => Some(word),
                _ if number::is_number(word) => Some(word),
                _ => word_in_prose(value, words),
            };
            literal.map(|word| Some(String::from_utf8_lossy(word)))
        }
    }
}

/// What follows a `|` at the start of `text`.
fn after_bar(text: &[u8]) -> Option<&[u8]> {
    text.trim_ascii_start().strip_prefix(b"|").map(<[u8]>::trim_ascii_start)
}

/// The known word after a colon, past any emphasis or symbol. On a later line it must stand alone.
fn word_in_prose<'a>(after: &'a [u8], words: &Words) -> Option<&'a [u8]> {
    let (word, _) = split_word(after, words).or_else(|| {
        let below = trim_start(after, |byte| is_space(byte) || is_emphasis(byte));
        split_word(below, words).filter(|(_, rest)| trim_value(first_line(rest)).is_empty())
    })?;
    (!is_alternatives(after, words)).then_some(word)
}

/// The known word that starts `text`, and what follows it.
fn split_word<'a>(mut text: &'a [u8], words: &Words) -> Option<(&'a [u8], &'a [u8])> {
    loop {
        text =
            trim_start(text, |byte| is_indent(byte) || is_emphasis(byte) || matches!(byte, b'"' | b'\'' | b'[' | b'('));
        if let Some(length) = words.leading(text) {
            return Some(text.split_at(length));
        }
        // A no-break space, a curly quote, a cross or another emoji.
        text = match text {
            [0xc2, _, rest @ ..] | [0xe2 | 0xef, _, _, rest @ ..] | [0xf0, _, _, _, rest @ ..] => rest,
            _ => return None,
        };
    }
}

/// `PASS | FAIL`, but not a table's `FAIL | two tests are red |`.
fn is_alternatives(after: &[u8], words: &Words) -> bool {
    let line = first_line(after);
    let other = split_word(line, words)
        .and_then(|(_, rest)| after_bar(trim_start(rest, |byte| is_emphasis(byte) || matches!(byte, b'"' | b'\''))));
    other.is_some_and(|other| split_word(other, words).is_some() || is_template(trim_value(line)))
}

/// The value, if the key at `start` opens a line of its own that is not a quotation or part of a diff.
fn whole_line<'a>(around: &Around<'a>, key: &Key, start: usize) -> Option<&'a [u8]> {
    let before = &around.before[..start];
    let heading = trim_end(trim_end(trim_end(before, is_emphasis), is_indent), |byte| byte == b'#');
    let margin = trim_end(heading, is_indent);
    let starts_line = match margin.last() {
        // One space is how a diff marks an unchanged line.
        Some(b'\n') => {
            !matches!(&before[margin.len()..], [b' ', next, ..] if *next != b' ') && &before[margin.len()..] != b" "
        }
        Some(_) => false,
        None => around.from_start,
    };
    if !around.can_answer || key.quote.is_some() || !starts_line {
        return None;
    }
    let line = first_line(around.after);
    let is_json = matches!(line.trim_ascii_start(), [b'{', ..] | [b'[', b'{', ..] | [b'`', b'`', b'`', ..]);
    Some(trim_value(line)).filter(|value| !value.is_empty() && !is_json)
}

fn trim_value(line: &[u8]) -> &[u8] {
    let is_dress = |byte| is_indent(byte) || is_emphasis(byte) || matches!(byte, b'"' | b'\'');
    trim_end(trim_start(line, is_dress), |byte| is_dress(byte) || matches!(byte, b'.' | b'!'))
}

fn clue<'a>(key: &Key, around: &Around<'a>) -> Option<(usize, Reading<'a>)> {
    if let Some(start) = key.start_if("severity") {
        let value = around.after.trim_ascii_start();
        let length = string::quoted_length(value).filter(|_| matches!(value, [b'"' | b'\'', ..]))?;
        return Some((start, Reading::Severity(Str(&value[1..length - 1]).text())));
    }
    let start = LIST_KEYS.iter().find_map(|name| key.start_if(name))?;
    let holds_objects = around
        .after
        .trim_ascii_start()
        .strip_prefix(b"[")
        .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"{"));
    (holds_objects || (around.in_damage && key.quote.is_some())).then_some((start, Reading::List))
}

/// Suggests `--line` for a whole line that holds a known word.
fn line_hint<'a>(around: &Around, key: &Key, field: Option<usize>, rules: &Rules) -> Option<(usize, Reading<'a>)> {
    if !rules.reads_prose || (field.is_none() && !around.wants_hints) {
        return None;
    }
    let name_start = trim_end(key.text, |byte| is_name_byte(byte) || byte == b' ').len();
    let start = name_start + run_length(&key.text[name_start..], |byte| byte == b' ' || byte == b'_');
    let value = whole_line(around, key, start).filter(|_| (1..=40).contains(&(key.text.len() - start)))?;
    rules.words.meaning(str::from_utf8(value).ok()?)?;
    let name = String::from_utf8_lossy(&key.text[start..]).into_owned();
    Some((start, Reading::Hint(if field.is_some() { Hint::Line(name) } else { Hint::OtherLine(name) })))
}
