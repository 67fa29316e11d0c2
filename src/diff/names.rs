//! The names of files, as git writes them.

/// Takes off git's quotes, as in `"caf\303\251.py"`. A name without them is given as it is.
pub fn unquote(name: &str) -> Vec<u8> {
    let Some(inside) = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')) else { return name.into() };
    let (mut rest, mut bytes) = (inside.as_bytes(), Vec::new());
    while let Some(&first) = rest.first() {
        let (byte, length) = match *rest {
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', ..] => {
                ((high - b'0') << 6 | (middle - b'0') << 3 | (low - b'0'), 4)
            }
            // `\a` to `\r` are the bytes 7 to 13.
            [b'\\', letter, ..] => {
                (b"abtnvfr".iter().position(|&known| known == letter).map_or(letter, |at| 7 + at as u8), 2)
            }
            _ => (first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes
}

/// `prefix` and `path` as one name, in git's quotes if it needs them.
pub fn quote(prefix: &str, path: &[u8]) -> String {
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
    let spelled = |&byte: &u8| if is_plain(byte) { char::from(byte).to_string() } else { format!("\\{byte:03o}") };
    let name = prefix.to_owned() + &String::from_iter(path.iter().map(spelled));
    if path.iter().copied().all(is_plain) { name } else { format!("\"{name}\"") }
}

/// The old and the new path in what follows `diff --git `. A rename has lines of its own that name them better.
pub fn in_header(names: &str) -> (Vec<u8>, Vec<u8>) {
    // A name may hold spaces, but unless the file is renamed, the two are the same.
    let halves = names.split_at_checked(names.len() / 2).and_then(|(old, new)| Some((old, new.strip_prefix(' ')?)));
    let (old, new) = halves.or_else(|| names.trim_end().rsplit_once(' ')).unwrap_or((names, names));
    let (old, new) = (unquote(old), unquote(new));
    if old == new { (old, new) } else { (without_prefix(old), without_prefix(new)) }
}

/// `a/` and `b/`, or whichever the user has set.
fn without_prefix(mut path: Vec<u8>) -> Vec<u8> {
    path.drain(..memchr::memchr(b'/', &path).map_or(0, |slash| slash + 1));
    path
}
