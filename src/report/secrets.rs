//! Masks secrets. `inert` calls it for every text that is shown, so that no report can forget to.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

use crate::text::{byte_at, byte_before, is_name_byte, is_one_of, range_in, skip, skip_back};

pub const MASK: &str = "***";
/// A shorter value is no secret, and a shorter piece of a secret may be shown.
const SHORTEST: usize = 12;
/// Each prefix, and the fewest characters that follow it in a real token.
#[rustfmt::skip]
const PREFIXES: [(&str, usize); 11] = [
    ("sk-", 20), ("ghp_", 30), ("gho_", 30), ("ghr_", 30), ("ghs_", 30), ("ghu_", 30), ("github_pat_", 40),
    ("glpat-", 18), ("xoxb-", 20), ("AKIA", 16), ("AIza", 30),
];
/// The stages before this one keep only the start of a long text. None of them cuts before this many bytes.
const EARLIEST_CUT: usize = 128;
/// A token that starts this far from the end of a text is there in full.
const LONGEST_TOKEN: usize = 512;
/// Room for `BEGIN ENCRYPTED PRIVATE KEY` and the like.
const LONGEST_LABEL: usize = 40;

thread_local! {
    /// The environment is read when the first text is shown.
    static VARIABLES: RefCell<Option<Variables>> = const { RefCell::new(None) };
}

/// A program that calls the library may have changed its environment since the last call.
pub fn forget_variables() {
    VARIABLES.set(None);
}

pub fn mask(text: &str) -> Cow<'_, str> {
    Masker::default().mask(text)
}

/// Masks a text that comes in pieces.
#[derive(Default)]
pub struct Masker {
    is_in_private_key: bool,
}

impl Masker {
    pub fn mask<'a>(&mut self, text: &'a str) -> Cow<'a, str> {
        let mut secrets = single_secrets(text);
        self.add_private_keys(text, &mut secrets);
        if secrets.is_empty() {
            return text.into();
        }
        let (mut masked, mut shown_to) = (String::new(), 0);
        for secret in joined(secrets) {
            masked.extend([&text[shown_to..secret.start], MASK]);
            shown_to = secret.end;
        }
        (masked + &text[shown_to..]).into()
    }

    /// A key that has no end is cut off, or is only named. So only what looks like its data is masked.
    fn add_private_keys(&mut self, text: &str, secrets: &mut Vec<Range<usize>>) {
        let mut start = self.is_in_private_key.then_some(0);
        for (is_opening, marker) in private_key_markers(text) {
            if is_opening {
                start.get_or_insert(marker.start);
            } else {
                secrets.extend(start.take().map(|start| start..marker.end));
            }
        }
        self.is_in_private_key = start.is_some();
        let rest = &text[start.unwrap_or(text.len())..];
        let runs = rest.split(|character: char| !character.is_ascii_alphanumeric() && !"+/=".contains(character));
        secrets.extend(runs.filter(|run| run.len() >= SHORTEST && !is_word(run)).map(|run| range_in(text, run)));
    }
}

/// A place near the end of `text` that is inside no secret. The rest of a secret may follow `text`.
pub fn place_to_break(text: &str) -> usize {
    let near_end = whole_characters(text, text.len().saturating_sub(LONGEST_TOKEN)..text.len()).start;
    joined(single_secrets(text)).iter().find(|secret| secret.contains(&near_end)).map_or(near_end, |secret| secret.end)
}

fn single_secrets(text: &str) -> Vec<Range<usize>> {
    if text.len() < SHORTEST {
        return Vec::new();
    }
    let mut secrets = VARIABLES.with_borrow_mut(|variables| variables.get_or_insert_with(Variables::read).find(text));
    for (prefix, length) in PREFIXES {
        add_tokens(text, prefix, length, &mut secrets);
    }
    secrets
}

/// In order, with those that touch as one.
fn joined(mut secrets: Vec<Range<usize>>) -> Vec<Range<usize>> {
    secrets.sort_by_key(|secret| secret.start);
    secrets.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    secrets
}

fn whole_characters(text: &str, mut range: Range<usize>) -> Range<usize> {
    while !text.is_char_boundary(range.start) {
        range.start -= 1;
    }
    while !text.is_char_boundary(range.end) {
        range.end += 1;
    }
    range
}

/// The secrets in the environment.
#[derive(Default)]
struct Variables {
    values: Vec<String>,
    /// A piece is masked too, as a value may have been cut, escaped or spread over lines before it got here.
    pieces: HashSet<[u8; SHORTEST]>,
}

impl Variables {
    fn read() -> Self {
        let mut variables = Self::default();
        for (name, value) in std::env::vars_os() {
            let value = value.to_string_lossy();
            if !names_secret(&name.to_string_lossy()) || value.trim().chars().count() < SHORTEST {
                continue;
            }
            // The path of a key file shares its folders with the paths that a review is about.
            if !Path::new(&*value).exists() {
                variables.pieces.extend(value.lines().flat_map(|line| pieces(line.trim())));
            }
            variables.values.push(value.trim().to_owned());
        }
        variables
    }

    fn find(&self, text: &str) -> Vec<Range<usize>> {
        let whole = self.values.iter().flat_map(|value| text.matches(value.as_str()));
        let mut found: Vec<_> = whole.map(|value| range_in(text, value)).collect();
        if !self.pieces.is_empty() {
            let starts = pieces(text).enumerate().filter(|(_, piece)| self.pieces.contains(piece));
            found.extend(starts.map(|(start, _)| whole_characters(text, start..start + SHORTEST)));
        }
        found
    }
}

fn pieces(text: &str) -> impl Iterator<Item = [u8; SHORTEST]> {
    text.as_bytes().windows(SHORTEST).flat_map(<[u8; SHORTEST]>::try_from)
}

/// `API_KEY`, `apiKey`, `PGPASSWORD` and `TOKENS_2` do. `MONKEY` and `TOKENIZER` do not.
fn names_secret(name: &str) -> bool {
    name.split(|character: char| !character.is_ascii_alphabetic()).any(|word| {
        let word = word.strip_suffix(['S', 's']).unwrap_or(word);
        let capitals = word.to_ascii_uppercase();
        is_one_of(word, &["KEY", "APIKEY"])
            || word.ends_with("Key")
            || ["TOKEN", "SECRET", "PASSWORD", "CREDENTIAL"].iter().any(|ending| capitals.ends_with(ending))
    })
}

fn add_tokens(text: &str, prefix: &str, usual_length: usize, secrets: &mut Vec<Range<usize>>) {
    let mut end = 0;
    for (start, _) in text.match_indices(prefix) {
        if start < end {
            continue;
        }
        end = skip(text, start, is_name_byte);
        let body = &text[start + prefix.len()..end];
        let is_cut = end >= EARLIEST_CUT && end - start >= SHORTEST && matches!(byte_at(text, end), None | Some(b'\n'));
        // As in `task-with-a-long-descriptive-name`.
        let is_prose = byte_before(text, start).is_some_and(|byte| byte.is_ascii_alphabetic())
            && prefix.ends_with(['-', '_'])
            && body.split(['-', '_']).all(|word| word.len() <= 4 || is_word(word));
        if (body.len() >= usual_length || is_cut) && !is_prose {
            secrets.push(start..end);
        }
    }
}

/// Whether a person could have written it.
fn is_word(text: &str) -> bool {
    text.len() <= 20 && text.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
}

/// Each line such as `-----BEGIN RSA PRIVATE KEY-----`, and whether it opens a key or ends one.
fn private_key_markers(text: &str) -> impl Iterator<Item = (bool, Range<usize>)> {
    let labels = text.split('-').filter(|label| label.len() <= LONGEST_LABEL && label.contains(" PRIVATE KEY"));
    labels.filter_map(move |label| {
        let Range { start, end } = range_in(text, label);
        let is_dash = |byte| byte == b'-';
        let is_opening = label.starts_with("BEGIN ");
        (is_opening || label.starts_with("END "))
            .then(|| (is_opening, skip_back(text, start, is_dash)..skip(text, end, is_dash)))
    })
}
