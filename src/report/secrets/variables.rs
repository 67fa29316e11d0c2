//! The secrets in the environment, known by the names of their variables.

use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use super::tokens::{self, SHORTEST};
use crate::text::{is_one_of, range_in, strip_suffix_in_any_case, whole_characters};

/// A word of a name may be or end with one of these, as `PGPASSWORD` and `apiKey` do.
#[rustfmt::skip]
const SECRET_ENDINGS: [&str; 13] = [
    "KEY", "TOKEN", "SECRET", "PASSWORD", "CREDENTIAL", "PASS", "PASSWD", "PASSPHRASE", "PWD", "AUTH", "DSN", "WEBHOOK",
    "HEADERS",
];
/// Too many words end with this one.
const ACCESS_TOKEN: &str = "PAT";
const HARMLESS_WORDS: [&str; 8] = ["MONKEY", "DONKEY", "TURKEY", "HOTKEY", "VALKEY", "BYPASS", "COMPASS", "ASKPASS"];
const HARMLESS_NAMES: [&str; 2] = ["PWD", "OLDPWD"];

#[derive(Default)]
pub struct Variables {
    values: Vec<String>,
    /// A piece is masked too, as a value may have been cut, escaped or spread over lines before it got here.
    pieces: HashSet<[u8; SHORTEST]>,
}

impl Variables {
    pub fn read() -> Self {
        let mut variables = Self::default();
        for (name, value) in std::env::vars_os() {
            let name = name.to_string_lossy();
            let value = value.to_string_lossy();
            tokens::url_passwords(&value).for_each(|password| variables.add(&value[password]));
            if names_secret(&name) {
                variables.add(without_header_name(&name, &value).trim());
            }
        }
        variables
    }

    fn add(&mut self, value: &str) {
        let path = Path::new(value);
        if value.chars().count() < SHORTEST || (path.is_absolute() && path.is_dir()) {
            return;
        }
        // The path of a key file shares its folders with the paths that a review is about.
        let is_path = path.exists();
        for spelling in spellings(value) {
            if !is_path {
                self.pieces.extend(spelling.lines().flat_map(|line| pieces(line.trim())));
            }
            self.values.push(spelling);
        }
    }

    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        let whole = self.values.iter().flat_map(|value| text.matches(value.as_str()));
        let mut found: Vec<_> = whole.map(|value| range_in(text, value)).collect();
        if !self.pieces.is_empty() {
            let starts = pieces(text).enumerate().filter(|(_, piece)| self.pieces.contains(piece));
            found.extend(starts.map(|(start, _)| whole_characters(text, start..start + SHORTEST)));
        }
        found
    }
}

/// A list of headers opens with a name such as `Authorization`, which a review may well speak of.
fn without_header_name<'a>(variable: &str, value: &'a str) -> &'a str {
    let is_header = |(name, rest): &(&str, &str)| {
        name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-') && rest.len() > SHORTEST
    };
    let header = value.split_once([':', '=']).filter(|_| variable.to_ascii_uppercase().ends_with("HEADERS"));
    header.filter(is_header).map_or(value, |(_, rest)| rest)
}

/// As it is, and as the usual writers of JSON escape it.
fn spellings(value: &str) -> Vec<String> {
    let json = serde_json::Value::from(value).to_string();
    let escaped = &json[1..json.len() - 1];
    let in_ascii = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..0x80) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    let mut all = vec![
        value.to_owned(),
        escaped.to_owned(),
        escaped.encode_utf16().map(in_ascii).collect(),
        escaped.replace('/', "\\/"),
    ];
    all.dedup();
    all
}

fn pieces(text: &str) -> impl Iterator<Item = [u8; SHORTEST]> {
    text.as_bytes().windows(SHORTEST).flat_map(<[u8; SHORTEST]>::try_from)
}

/// `API_KEY`, `apiKey`, `PGPASSWORD` and `TOKENS_2` do. `MONKEY` and `TOKENIZER` do not.
fn names_secret(name: &str) -> bool {
    let is_secret = |word: &str| {
        let has_ending = SECRET_ENDINGS.iter().any(|ending| strip_suffix_in_any_case(word, ending).is_some());
        (has_ending && !is_one_of(word, &HARMLESS_WORDS)) || word.eq_ignore_ascii_case(ACCESS_TOKEN)
    };
    let mut words = name.split(|character: char| !character.is_ascii_alphabetic());
    !HARMLESS_NAMES.contains(&name)
        && words.any(|word| is_secret(word) || word.strip_suffix(['S', 's']).is_some_and(is_secret))
}
