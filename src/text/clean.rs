//! Drops colour codes and turns every line ending into LF, in place and across reads.

use super::run_length;

const ESCAPE: u8 = 0x1b;
const LONGEST_PARAMETERS: usize = 96;

#[derive(Default)]
pub struct Cleaner {
    /// The start of a colour code whose end has not arrived.
    held: Vec<u8>,
    after_carriage_return: bool,
}

enum Code {
    Complete(usize),
    Unfinished,
    Other,
}

impl Cleaner {
    /// Cleans `buffer[from..]`. Unless this is the `last` piece, a few bytes may be held for the next.
    pub fn clean(&mut self, buffer: &mut Vec<u8>, from: usize, last: bool) {
        if !self.held.is_empty() {
            buffer.splice(from..from, self.held.drain(..));
        }
        let (mut read, mut write) = (from, from);
        while let Some(&byte) = buffer.get(read) {
            if byte == ESCAPE {
                match colour_code(&buffer[read..]) {
                    Code::Complete(length) => {
                        read += length;
                        continue;
                    }
                    Code::Unfinished if !last => {
                        self.held.extend_from_slice(&buffer[read..]);
                        break;
                    }
                    Code::Unfinished | Code::Other => {}
                }
            }
            let follows_return = std::mem::replace(&mut self.after_carriage_return, byte == b'\r');
            if follows_return && byte == b'\n' {
                read += 1;
                continue;
            }
            let end = if byte == b'\r' {
                buffer[read] = b'\n';
                read + 1
            } else {
                memchr::memchr2(ESCAPE, b'\r', &buffer[read + 1..]).map_or(buffer.len(), |gap| read + 1 + gap)
            };
            if read != write {
                buffer.copy_within(read..end, write);
            }
            write += end - read;
            read = end;
        }
        buffer.truncate(write);
    }
}

/// Only `m`, and the `K` that grep and gcc send with it: any other final byte could be the `{` of an answer.
fn colour_code(bytes: &[u8]) -> Code {
    let parameters = match bytes {
        [_] => return Code::Unfinished,
        [_, b'[', rest @ ..] => rest,
        _ => return Code::Other,
    };
    let length =
        run_length(&parameters[..parameters.len().min(LONGEST_PARAMETERS)], |byte| matches!(byte, b'0'..=b';'));
    match parameters.get(length) {
        Some(b'm' | b'K') => Code::Complete(length + 3),
        Some(_) => Code::Other,
        None => Code::Unfinished,
    }
}
