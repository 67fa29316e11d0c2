//! Reads bytes a piece at a time, within the size limit, as clean UTF-8.

use std::io::{ErrorKind, Read};

use super::clean::Cleaner;
use super::reserve::make_room;
use crate::fallback::{Cause, Fallback};

/// Small enough that a short reply touches few pages.
const FIRST_PIECE: usize = 4 << 10;
/// Small enough to stay in the processor's cache while it is scanned.
const LARGEST_PIECE: usize = 128 << 10;
const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";

pub struct Input<'a> {
    pub reader: Box<dyn Read + 'a>,
    pub max_bytes: u64,
    /// How many bytes are to come, where the system can tell.
    pub length: Option<u64>,
}

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub struct Decoder<'a> {
    input: Input<'a>,
    taken: u64,
    piece: usize,
    encoding: Option<Encoding>,
    /// Half a UTF-16 unit, or half a surrogate pair.
    undecoded: Vec<u8>,
    cleaner: Cleaner,
    pub ended: bool,
    pub fault: Option<Fallback>,
}

impl<'a> Decoder<'a> {
    pub fn new(input: Input<'a>) -> Self {
        let mut decoder = Self {
            input,
            taken: 0,
            piece: FIRST_PIECE,
            encoding: None,
            undecoded: Vec::new(),
            cleaner: Cleaner::default(),
            ended: false,
            fault: None,
        };
        decoder.check_size(decoder.input.length.unwrap_or(0));
        decoder
    }

    /// Appends the next piece of text to `out`. It can be empty before the input has `ended`.
    pub fn fill(&mut self, out: &mut Vec<u8>) {
        let from = out.len();
        let to_come = self.input.length.and_then(|length| length.checked_sub(self.taken)?.try_into().ok());
        if make_room(out, self.piece, to_come).is_err() {
            return self.stop(Cause::TooLarge.because("the input does not fit in memory"));
        }
        // Three bytes show a byte order mark.
        self.read_piece(out, if self.encoding.is_none() { UTF8_BOM.len() } else { 1 });
        if let Encoding::Utf16(unit) = *self.encoding.get_or_insert_with(|| take_byte_order_mark(out, from)) {
            self.transcode(out, from, unit);
        }
        self.cleaner.clean(out, from, self.ended);
    }

    fn read_piece(&mut self, out: &mut Vec<u8>, at_least: usize) {
        let mut filled = out.len();
        let enough = filled + at_least;
        out.resize(filled + self.piece, 0);
        // A second read after a short one finds the end of a file along with its last bytes.
        let mut reads = 0;
        while !self.ended && filled < out.len() && (filled < enough || reads < 2) {
            match self.input.reader.read(&mut out[filled..]) {
                Ok(count) => {
                    self.ended = count == 0;
                    self.taken += count as u64;
                    self.check_size(self.taken);
                    filled += count;
                    reads += 1;
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => self.stop(Cause::Unreadable.because(format!("the input cannot be read: {error}"))),
            }
        }
        if filled == out.len() {
            self.piece = LARGEST_PIECE.min(self.piece * 2);
        }
        out.truncate(filled);
    }

    fn check_size(&mut self, size: u64) {
        let limit = self.input.max_bytes;
        if size > limit {
            self.stop(
                Cause::TooLarge.because(format!("the input is longer than {limit} bytes")).remedy("raise --max-bytes"),
            );
        }
    }

    fn stop(&mut self, fault: Fallback) {
        self.fault = Some(fault);
        self.ended = true;
    }

    fn transcode(&mut self, out: &mut Vec<u8>, from: usize, unit: fn([u8; 2]) -> u16) {
        self.undecoded.extend(out.drain(from..));
        let mut units: Vec<u16> = self.undecoded.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        if !self.ended {
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
        }
        self.undecoded.drain(..units.len() * 2);
        out.extend_from_slice(String::from_utf16_lossy(&units).as_bytes());
        // A shell that appends a one-byte newline to UTF-16 has lost nothing.
        if self.ended && !self.undecoded.trim_ascii().is_empty() {
            out.extend_from_slice("\u{fffd}".as_bytes());
        }
    }
}

fn take_byte_order_mark(out: &mut Vec<u8>, from: usize) -> Encoding {
    let (encoding, length) = match &out[from..] {
        [0xff, 0xfe, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
        [0xfe, 0xff, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
        start if start.starts_with(UTF8_BOM) => (Encoding::Utf8, UTF8_BOM.len()),
        _ => return Encoding::Utf8,
    };
    out.drain(from..from + length);
    encoding
}
