//! Bytes in, clean text out; and untrusted text made safe to print.
//!
//! Text stays bytes until it is compared or shown, so invalid UTF-8 costs nothing to pass over.

pub mod block;
mod clean;
mod decode;
mod excerpt;
pub mod inert;
mod place;
mod reserve;
mod window;

pub use decode::Input;
pub use excerpt::Excerpt;
pub use place::Place;
pub use window::{LOOKBACK, Window};

pub const SAVE_AS_UTF8: &str = "it looks like UTF-16 with no byte order mark, or UTF-32: save it as UTF-8";

/// Whether text starts as ASCII does in an encoding of two or four bytes a character.
pub fn looks_wide(text: &[u8]) -> bool {
    text.iter().take(2).any(|&byte| byte == 0)
}

/// The four characters that JSON allows between tokens.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\t' | b'\r')
}

/// White space within a line.
pub fn is_indent(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

/// What keys, tag names and single words are made of.
pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

/// How many bytes at the start of `bytes` are `wanted`.
pub fn run_length(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !wanted(byte)).unwrap_or(bytes.len())
}

pub fn trim_start(bytes: &[u8], unwanted: impl Fn(u8) -> bool) -> &[u8] {
    &bytes[run_length(bytes, unwanted)..]
}

pub fn trim_end(bytes: &[u8], unwanted: impl Fn(u8) -> bool) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| !unwanted(byte)).map_or(0, |last| last + 1)]
}

pub fn first_line(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr(b'\n', bytes).unwrap_or(bytes.len())]
}
