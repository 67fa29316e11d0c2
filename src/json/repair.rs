//! Repairs the slips that have only one reading. No bracket is ever added, and the strict checker has the last word.

use std::collections::TryReserveError;

use super::check::Checker;
use super::error::JsonErrorKind;
use super::lenient::{BreaksOff, Lexeme, Lexer, Quoting, Stop};
use super::string;

pub enum Repaired {
    /// Strict JSON with the same meaning.
    Whole(String),
    /// It was on the way to that when the text ended.
    Cut,
    Refused,
}

/// Repairs the span that opens at `start`, and says how far it read.
pub fn repair(
    text: &str,
    start: usize,
    breaks_off: BreaksOff,
    quoting: Quoting,
) -> Result<(Repaired, usize), TryReserveError> {
    let mut lexer = Lexer::new(text, start, breaks_off, quoting);
    let (mut json, mut follows_value, mut owes_comma) = (String::new(), false, false);
    loop {
        let lexeme = match lexer.read() {
            Ok(Lexeme::Stray) | Err(Stop::BrokenOff) => return Ok((Repaired::Refused, lexer.at)),
            Ok(Lexeme::String(spelling, b'`')) if holds_key(spelling) => return Ok((Repaired::Refused, lexer.at)),
            Ok(lexeme) => lexeme,
            Err(Stop::Cut | Stop::CutInString) => {
                let is_cut = Checker::default().check(&json, 0).is_err_and(|error| error.kind == JsonErrorKind::Cut);
                return Ok((if is_cut { Repaired::Cut } else { Repaired::Refused }, lexer.at));
            }
        };
        if lexeme == Lexeme::Mark(b',') && follows_value {
            (follows_value, owes_comma) = (false, true);
            continue;
        }
        let is_closer = matches!(lexeme, Lexeme::Mark(b'}' | b']'));
        let is_key = || matches!(lexeme, Lexeme::String(..)) && lexer.rest().trim_ascii_start().starts_with(':');
        if (owes_comma && !is_closer) || (follows_value && is_key()) {
            push(&mut json, ",")?;
        }
        write(lexeme, &mut json)?;
        (follows_value, owes_comma) = (is_closer || !matches!(lexeme, Lexeme::Mark(_)), false);
        if lexer.is_closed() {
            let is_strict = Checker::default().check(&json, 0) == Ok(json.len());
            return Ok((if is_strict { Repaired::Whole(json) } else { Repaired::Refused }, lexer.at));
        }
    }
}

fn holds_key(spelling: &str) -> bool {
    spelling.split('"').skip(2).any(|after_quote| after_quote.trim_ascii_start().starts_with(':'))
}

fn write(lexeme: Lexeme, json: &mut String) -> Result<(), TryReserveError> {
    match lexeme {
        // `"a" + "b"` is one string.
        Lexeme::String(spelling, quote) if json.ends_with("\"+") => {
            json.truncate(json.len() - 2);
            write_content(spelling, quote, json)
        }
        Lexeme::Mark(mark) => push(json, char::from(mark).encode_utf8(&mut [0; 4])),
        Lexeme::Literal(word) => push(json, word),
        Lexeme::BareKey(key) => write_string(key, b'"', json),
        Lexeme::String(spelling, quote) => write_string(spelling, quote, json),
        Lexeme::Stray => Ok(()),
    }
}

fn write_string(spelling: &str, quote: u8, json: &mut String) -> Result<(), TryReserveError> {
    push(json, "\"").and_then(|()| write_content(spelling, quote, json))
}

/// Also writes the closing quote.
fn write_content(mut spelling: &str, quote: u8, json: &mut String) -> Result<(), TryReserveError> {
    while let Some(plain) = spelling.bytes().position(|byte| matches!(byte, b'"' | b'\\' | b'\n' | b'\t')) {
        push(json, &spelling[..plain])?;
        let rest = &spelling[plain..];
        let (repaired, length) = match rest.as_bytes() {
            [b'"', ..] => ("\\\"", 1),
            [b'\n', ..] => ("\\n", 1),
            [b'\t', ..] => ("\\t", 1),
            [_, next, ..] if *next == quote && quote != b'"' => (&rest[1..2], 2),
            escape => string::escape_length(escape, b'"').map_or(("\\\\", 1), |length| (&rest[..length], length)),
        };
        push(json, repaired)?;
        spelling = &rest[length..];
    }
    push(json, spelling).and_then(|()| push(json, "\""))
}

fn push(json: &mut String, piece: &str) -> Result<(), TryReserveError> {
    json.try_reserve(piece.len()).map(|()| json.push_str(piece))
}
