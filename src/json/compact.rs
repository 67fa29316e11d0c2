//! Prints checked JSON on one inert line, keeping key order and every spelling.

use std::io::{self, Write};

use super::string;
use crate::text::{inert, is_space, run_length};

/// `json` may be any piece of a checked value that starts and ends outside its strings.
pub fn write_compact(json: &[u8], out: &mut impl Write) -> io::Result<()> {
    tokens(json).try_for_each(|run| write_run(run, out))
}

/// The runs of `json` between its white space.
pub fn tokens(json: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at += run_length(&json[at..], is_space);
        let start = at;
        while let Some(&byte) = json.get(at).filter(|&&byte| !is_space(byte)) {
            at = if byte == b'"' { string::end(json, at) } else { at + 1 };
        }
        (at > start).then(|| &json[start..at])
    })
}

/// Lone surrogates become U+FFFD, as most readers of JSON reject them.
fn write_run(run: &[u8], out: &mut impl Write) -> io::Result<()> {
    let (mut written, mut at) = (0, 0);
    while let Some(gap) = memchr::memchr(b'\\', &run[at..]) {
        let (letter, length) = string::read_escape(&run[at + gap..]);
        if letter.is_none() {
            inert::write(&run[written..at + gap], out)?;
            out.write_all("\u{fffd}".as_bytes())?;
            written = at + gap + length;
        }
        at += gap + length;
    }
    inert::write(&run[written..], out)
}
