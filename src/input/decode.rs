//! Reads text in UTF-8, or in UTF-16 with a byte order mark.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use super::clean::clean;
use crate::problem::{Problem, ProblemKind};
use crate::text::{is_blank, with_room};

/// Large enough that system calls cost little, and small enough that a short reply touches few pages.
const READ_SIZE: usize = 8 << 10;
const PIECE_SIZE: usize = 4 << 10;

pub struct Input<'a> {
    pub reader: Box<dyn Read + 'a>,
    pub max_bytes: u64,
    /// How many bytes are to come, where the system can tell.
    pub length: Option<u64>,
}

pub fn read(input: Input) -> Result<String, Problem> {
    let text = clean(decode(input)?);
    if is_blank(&text) { Err(ProblemKind::Blank.into()) } else { Ok(text) }
}

pub fn check_size(size: u64, max_bytes: u64) -> Result<(), Problem> {
    if size > max_bytes { Err(ProblemKind::TooLong(max_bytes).into()) } else { Ok(()) }
}

/// Both the bytes and the text are held to the limit, as invalid UTF-8 triples when it is decoded.
pub(super) fn decode(Input { reader, max_bytes, length }: Input) -> Result<String, Problem> {
    check_size(length.unwrap_or(0), max_bytes)?;
    let mut text = with_room(usize::try_from(length.unwrap_or(0)).unwrap_or(usize::MAX))?;
    let (mut reader, mut decoder) = (BufReader::with_capacity(READ_SIZE, reader), encoding_rs::UTF_8.new_decoder());
    // The decoder touches all the room that it is given, so it writes to a small string.
    let (mut piece, mut taken, mut ends_line) = (String::with_capacity(PIECE_SIZE), 0, false);
    loop {
        let bytes = match reader.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            bytes => bytes.map_err(Problem::cannot_read)?,
        };
        let has_ended = bytes.is_empty();
        // A shell may append a one-byte newline to UTF-16. That half character is dropped, and not read as damage.
        let (_, read, _) = decoder.decode_to_string(bytes, &mut piece, has_ended && !ends_line);
        taken += read;
        ends_line = bytes.ends_with(b"\n");
        reader.consume(read);
        check_size(taken.max(text.len() + piece.len()) as u64, max_bytes)?;
        text.try_reserve(piece.len())?;
        text.push_str(&piece);
        piece.clear();
        if has_ended {
            text.shrink_to_fit();
            return Ok(text);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Cause;

    fn decoded(bytes: &[u8], max_bytes: u64) -> Result<String, Cause> {
        read(Input { reader: Box::new(bytes), max_bytes, length: None }).map_err(|problem| problem.cause())
    }

    #[test]
    fn a_byte_order_mark_chooses_the_encoding() {
        for bytes in
            [&b"\xef\xbb\xbfa\r\n"[..], b"\xff\xfea\0\r\0\n\0", b"\xfe\xff\0a\0\n", b"\xff\xfea\0\n\0\n", b"a\r"]
        {
            assert_eq!(decoded(bytes, 99), Ok("a\n".to_owned()));
        }
    }

    #[test]
    fn the_limit_holds_for_the_bytes_and_for_the_text() {
        assert_eq!(decoded(b"\xff", 3), Ok("\u{fffd}".to_owned()));
        assert_eq!(decoded(b"a\xff", 3), Err(Cause::TooLarge));
        assert_eq!(decoded(b"\xff\xfea\0", 3), Err(Cause::TooLarge));
    }
}
