//! Reads text that is not strict JSON as tokens, up to its matching bracket.

use super::check::closer;
use super::{number, quotes, string};
use crate::text::{byte_at, head, is_blank, is_indent, is_name_byte, is_space, line_end, skip};

/// How much of a comment is looked at to tell whether it is one.
const COMMENT_SAMPLE: usize = 1024;

/// Why a span stops before its matching bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    BrokenOff,
    Cut,
    CutInString,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lexeme<'a> {
    Mark(u8),
    /// Its spelling, and its kind of quote.
    String(&'a str, u8),
    BareKey(&'a str),
    /// A number, or `true`, `false` or `null` as JSON spells it.
    Literal(&'a str),
    Stray,
}

/// How strings may be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quoting {
    Plain,
    Backticks,
    /// Backticks too; and a quote may be left unescaped, or left out.
    Careless,
}

/// Says whether the line that starts a text breaks off a span.
pub type BreaksOff = fn(&str) -> bool;

pub struct Lexer<'a> {
    text: &'a str,
    pub at: usize,
    breaks_off: BreaksOff,
    quoting: Quoting,
    /// Only the first bracket's kind is counted, so a slip in the other kind does not move the end.
    opener: u8,
    depth: usize,
    /// False after the first stray word, when `#` and `//` are more likely prose than comments.
    is_plausible: bool,
    previous: Lexeme<'a>,
}

/// Where the span that opens at `start` ends, and why if not at its matching bracket.
pub fn extent(text: &str, start: usize, breaks_off: BreaksOff) -> (usize, Option<Stop>) {
    Lexer::new(text, start, breaks_off, Quoting::Plain).finish()
}

/// The same for an object whose `{` lies before `from`.
pub fn rest_of_object(text: &str, from: usize, breaks_off: BreaksOff) -> (usize, Option<Stop>) {
    Lexer { opener: b'{', depth: 1, ..Lexer::new(text, from, breaks_off, Quoting::Plain) }.finish()
}

/// How far the span that opens at `start` reads as JSON's tokens, and whether the text ends there.
pub fn plausible_extent(text: &str, start: usize, breaks_off: BreaksOff) -> (usize, bool) {
    let mut lexer = Lexer::new(text, start, breaks_off, Quoting::Plain);
    loop {
        match lexer.read() {
            Ok(_) if lexer.is_plausible && !lexer.is_closed() => {}
            read => return (lexer.at, matches!(read, Err(Stop::Cut | Stop::CutInString))),
        }
    }
}

/// What an unquoted key is made of.
pub fn is_word_byte(byte: u8) -> bool {
    is_name_byte(byte) || matches!(byte, b'$' | b'.' | b'+') || !byte.is_ascii()
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, at: usize, breaks_off: BreaksOff, quoting: Quoting) -> Self {
        let opener = text.as_bytes()[at];
        Self { text, at, breaks_off, quoting, opener, depth: 0, is_plausible: true, previous: Lexeme::Mark(b':') }
    }

    pub fn is_closed(&self) -> bool {
        self.depth == 0
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn read(&mut self) -> Result<Lexeme<'a>, Stop> {
        let lexeme = loop {
            let byte = byte_at(self.text, self.at).ok_or(Stop::Cut)?;
            match (byte, self.previous) {
                (b'"', _) | (b'\'', Lexeme::Mark(b'{' | b'[' | b',' | b':')) => break self.string(byte)?,
                (b'`', Lexeme::Mark(b'[' | b',' | b':')) if self.quoting != Quoting::Plain => {
                    break self.string(byte)?;
                }
                (b'+', Lexeme::String(..))
                    if self.quoting != Quoting::Plain && self.rest()[1..].trim_ascii_start().starts_with('"') =>
                {
                    self.at += 1;
                    break Lexeme::Mark(byte);
                }
                (b'/' | b'#', _) if self.is_plausible && self.comment()? => {}
                (b'{' | b'[' | b'}' | b']' | b',' | b':', _) => {
                    self.at += 1;
                    self.depth =
                        self.depth + usize::from(byte == self.opener) - usize::from(byte == closer(self.opener));
                    break Lexeme::Mark(byte);
                }
                _ if is_space(byte) => self.step()?,
                _ => break self.word(),
            }
        };
        // The last lexeme may be only the start of a key, a literal or a comment.
        if lexeme == Lexeme::Stray && is_blank(self.rest()) {
            self.at = self.text.len();
            return Err(Stop::Cut);
        }
        self.is_plausible &= lexeme != Lexeme::Stray;
        self.previous = lexeme;
        Ok(lexeme)
    }

    fn finish(mut self) -> (usize, Option<Stop>) {
        loop {
            match self.read() {
                Ok(_) if !self.is_closed() => {}
                read => return (self.at, read.err()),
            }
        }
    }

    fn step(&mut self) -> Result<(), Stop> {
        self.at += 1;
        let is_broken_off = self.text.as_bytes()[self.at - 1] == b'\n' && (self.breaks_off)(self.rest());
        if is_broken_off { Err(Stop::BrokenOff) } else { Ok(()) }
    }

    fn string(&mut self, quote: u8) -> Result<Lexeme<'a>, Stop> {
        self.at += 1;
        let start = self.at;
        if self.quoting == Quoting::Careless && quote == b'"' && matches!(self.previous, Lexeme::Mark(b':' | b'+')) {
            let (spelling, length) = quotes::careless_value(self.rest(), self.breaks_off);
            self.at += length;
            return Ok(spelling.map_or(Lexeme::Stray, |spelling| Lexeme::String(spelling, quote)));
        }
        loop {
            let end = string::end_in_line(self.text.as_bytes(), self.at, quote);
            self.at = end.unwrap_or_else(|stop| stop);
            if end.is_err() && self.at == self.text.len() {
                return Err(Stop::CutInString);
            } else if end.is_err() {
                self.step()?;
            }
            // In stray prose a single quote is more likely an apostrophe, so its reach ends with the line.
            if end.is_ok() || (quote == b'\'' && !self.is_plausible) {
                return Ok(Lexeme::String(&self.text[start..self.at - 1], quote));
            }
        }
    }

    /// Skips the comment that starts here, if one does.
    fn comment(&mut self) -> Result<bool, Stop> {
        let terminator = match self.rest().as_bytes() {
            [b'/', b'*', ..] => "*/",
            // An unquoted `#fff` is a value gone wrong.
            [b'#', next, ..] if self.previous == Lexeme::Mark(b':') && !is_space(*next) => return Ok(false),
            [b'/', b'/', ..] | [b'#', ..] => "\n",
            _ => return Ok(false),
        };
        if matches!(self.previous, Lexeme::String(..)) && self.is_rest_of_string(terminator) {
            return Ok(false);
        }
        if terminator == "\n" {
            self.at = line_end(self.text, self.at);
            return Ok(true);
        }
        self.at += 2;
        while !self.text.as_bytes()[self.at..].starts_with(b"*/") {
            byte_at(self.text, self.at).ok_or(Stop::Cut)?;
            self.step()?;
        }
        self.at += 2;
        Ok(true)
    }

    /// In `"see "#12" too"` the string did not end where it seemed to, and dropping the "comment" would change its value.
    fn is_rest_of_string(&self, terminator: &str) -> bool {
        let comment = head(self.rest(), COMMENT_SAMPLE).split(terminator).next().unwrap_or_default();
        match self.text.as_bytes()[self.at - 1] {
            quote @ (b'"' | b'\'') => comment.contains(char::from(quote)),
            _ => comment.matches('"').count() % 2 == 1,
        }
    }

    fn word(&mut self) -> Lexeme<'a> {
        let end = skip(self.text, self.at, is_word_byte);
        let word = &self.text[self.at..end];
        self.at = end.max(self.at + 1);
        let has_colon = byte_at(self.text, skip(self.text, end, is_indent)) == Some(b':');
        match (word, self.previous) {
            ("", _) | (_, Lexeme::BareKey(_) | Lexeme::Literal(_)) => Lexeme::Stray,
            (_, Lexeme::Mark(b'{' | b',')) if has_colon => Lexeme::BareKey(word),
            ("True" | "true", _) => Lexeme::Literal("true"),
            ("False" | "false", _) => Lexeme::Literal("false"),
            ("None" | "null", _) => Lexeme::Literal("null"),
            _ if number::is_number(word) => Lexeme::Literal(word),
            _ => Lexeme::Stray,
        }
    }
}
