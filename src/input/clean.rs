//! Drops colour codes, and turns every line ending into LF.

const ESCAPE: u8 = 0x1b;
const LONGEST_PARAMETERS: usize = 96;

/// Works in the text's own memory.
pub fn clean(text: String) -> String {
    let Some(first) = memchr::memchr2(ESCAPE, b'\r', text.as_bytes()) else { return text };
    let mut bytes = text.into_bytes();
    let (mut read, mut write, mut follows_return) = (first, first, false);
    while let Some(&byte) = bytes.get(read) {
        if let Some(length) = colour_code(&bytes[read..]) {
            read += length;
        } else if std::mem::replace(&mut follows_return, byte == b'\r') && byte == b'\n' {
            read += 1;
        } else if byte == b'\r' {
            bytes[write] = b'\n';
            (read, write) = (read + 1, write + 1);
        } else {
            let end = memchr::memchr2(ESCAPE, b'\r', &bytes[read + 1..]).map_or(bytes.len(), |gap| read + 1 + gap);
            bytes.copy_within(read..end, write);
            (read, write) = (end, write + end - read);
        }
    }
    bytes.truncate(write);
    String::from_utf8(bytes).expect("only ASCII was changed")
}

/// Only `m`, and the `K` that grep and gcc send with it: any other final byte could be the `{` of an answer.
fn colour_code(bytes: &[u8]) -> Option<usize> {
    let parameters = bytes.strip_prefix(&[ESCAPE, b'['])?;
    let length = parameters.iter().take(LONGEST_PARAMETERS).take_while(|byte| matches!(byte, b'0'..=b';')).count();
    matches!(parameters.get(length), Some(b'm' | b'K')).then_some(length + 3)
}
