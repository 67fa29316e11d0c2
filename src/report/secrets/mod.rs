//! Masks secrets. `inert` calls it for every text that is shown, so that no report can forget to.

mod tokens;
mod variables;

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::Range;

use tokens::{LONGEST_TOKEN, SHORTEST, is_word};
use variables::Variables;

use crate::text::{head, range_in, skip, skip_back, tail, whole_characters};

pub const MASK: &str = "***";
/// Room for `BEGIN ENCRYPTED PRIVATE KEY` and the like.
const LONGEST_LABEL: usize = 40;

thread_local! {
    /// The environment is read when the first text is shown.
    static VARIABLES: RefCell<Option<Variables>> = const { RefCell::new(None) };
    static REAL_PATHS: RefCell<HashSet<String>> = RefCell::default();
}

/// A program that calls the library may have changed its environment or its files since the last call.
pub fn forget() {
    VARIABLES.set(None);
    REAL_PATHS.take();
}

/// From now on `path` is shown as it is, if it would be masked and `is_real` says that there is such a file.
pub fn spare_path(path: &str, is_real: impl FnOnce() -> bool) {
    if mask(path) != path && is_real() {
        REAL_PATHS.with_borrow_mut(|paths| paths.insert(path.to_owned()));
    }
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
        let mut masked = String::new();
        let mut shown_to = 0;
        for secret in joined(secrets).into_iter().filter(|secret| !is_in_real_path(text, secret)) {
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
    secrets.extend(tokens::find(text));
    secrets
}

/// Whether the whole text or the word around `secret` is a spared path, with or without a line number.
fn is_in_real_path(text: &str, secret: &Range<usize>) -> bool {
    let ends_word = |character: char| character.is_whitespace() || "`'\",():".contains(character);
    let before = tail(&text[..secret.start], LONGEST_TOKEN).rsplit(ends_word).next().unwrap_or_default();
    let after = head(&text[secret.end..], LONGEST_TOKEN).split(ends_word).next().unwrap_or_default();
    let word = &text[secret.start - before.len()..secret.end + after.trim_end_matches('.').len()];
    let whole = head(text, LONGEST_TOKEN);
    let without_line = whole.trim_end_matches(|digit: char| digit.is_ascii_digit()).strip_suffix(':').unwrap_or(whole);
    REAL_PATHS
        .with_borrow(|paths| paths.contains(word) || (secret.end <= without_line.len() && paths.contains(without_line)))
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
