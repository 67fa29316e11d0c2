//! Text that a terminal does not show: white space, control characters and control sequences.

use crate::decoration::is_invisible;
use crate::text::skip;

/// What tells a terminal that a frame of an animation starts, and that it ends.
const FRAME: (&str, &str) = ("\x1b[?2026h", "\x1b[?2026l");

/// From the first character that can be seen.
pub fn strip_start(mut text: &str) -> &str {
    loop {
        let rest = text.trim_start_matches(|character: char| character != '\x1b' && is_unseen(character));
        match rest.strip_prefix('\x1b') {
            Some(sequence) => text = strip_sequence(sequence).unwrap_or(sequence),
            None => return rest,
        }
    }
}

pub fn fills(text: &str) -> bool {
    strip_start(text).is_empty()
}

fn is_unseen(character: char) -> bool {
    let is_direction_mark = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_whitespace() || character.is_control() || is_invisible(character) || is_direction_mark
}

/// What follows the ECMA-48 sequence whose escape character stood before `text`.
fn strip_sequence(text: &str) -> Option<&str> {
    if let Some(command) = text.strip_prefix(']') {
        let end = command.find(char::is_control)?;
        return command[end..].starts_with(['\x07', '\x1b']).then(|| &command[end..]);
    }
    let parameters_end = if text.starts_with('[') { skip(text, 1, |byte| matches!(byte, b'0'..=b'?')) } else { 0 };
    let last = skip(text, parameters_end, |byte| matches!(byte, b' '..=b'/'));
    text[last..].strip_prefix(|character| matches!(character, '0'..='~'))
}

/// Ollama draws its spinner even into a pipe. Once escaped, each second of it would fill ten lines of the screen.
pub fn without_spinner(line: &str) -> String {
    let Some((before, frames)) = line.split_once(FRAME.0) else { return line.to_owned() };
    let after = frames.rsplit_once(FRAME.1).map_or(frames, |(_, after)| after);
    format!("{before}{}", strip_start(after))
}
