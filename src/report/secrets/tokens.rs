//! The secrets that are known by their form: tokens with a maker's prefix, and the password of a URL.

use std::ops::Range;

use crate::text::{byte_at, byte_before, head, is_name_byte, range_in, skip};

/// A shorter value is no secret, and a shorter piece of a secret may be shown.
pub const SHORTEST: usize = 12;
/// A token that starts this far from the end of a text is there in full.
pub const LONGEST_TOKEN: usize = 512;
/// The stages before this one keep only the start of a long text. None of them cuts before this many bytes.
const EARLIEST_CUT: usize = 128;
/// No word of a name or a path is this long, and also has digits and letters of both cases.
const RANDOM_RUN: usize = 15;

/// What follows the prefix in a real token.
#[derive(Clone, Copy)]
enum Body {
    /// Letters, digits, `-` and `_`, and these marks.
    With(&'static str),
    /// The same, opening with many letters and digits in a row. Names in code have such a prefix too, as `npm_config` has.
    Unbroken(&'static str),
    /// Everyday words end with the prefix, as in `task-12-add-login`.
    AfterWordEnding,
}

/// Each prefix, and the fewest characters that follow it.
#[rustfmt::skip]
const PREFIXES: [(&str, usize, Body); 24] = [
    ("sk-", 20, Body::AfterWordEnding), ("sk-ant-api", 20, Body::With("")), ("sk_live_", 16, Body::Unbroken("")),
    ("ghp_", 30, Body::With("")), ("gho_", 30, Body::With("")), ("ghr_", 30, Body::With("")), ("ghu_", 30, Body::With("")),
    ("ghs_", 30, Body::With(".")), ("github_pat_", 40, Body::With("")),
    ("glpat-", 18, Body::With(".")), ("glcbt-", 18, Body::With(".")), ("glrt-", 18, Body::With(".")), ("gldt-", 18, Body::With(".")),
    ("xoxb-", 20, Body::With("")), ("xoxp-", 20, Body::With("")), ("hooks.slack.com/", 30, Body::With("/")),
    ("AKIA", 16, Body::With("")), ("ASIA", 16, Body::Unbroken("")), ("ABSK", 20, Body::Unbroken("+/=")),
    ("AIza", 30, Body::With("")), ("npm_", 30, Body::Unbroken("")), ("pypi-", 30, Body::Unbroken("")),
    ("hf_", 30, Body::Unbroken("")),
    // A JWT, as `{"` in Base64.
    ("eyJ", 30, Body::Unbroken(".")),
];

pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut secrets = Vec::from_iter(url_passwords(text));
    for (prefix, usual_length, form) in PREFIXES {
        let marks = if let Body::With(marks) | Body::Unbroken(marks) = form { marks } else { "" };
        let mut end = 0;
        for (start, _) in text.match_indices(prefix) {
            let body_start = start + prefix.len();
            // Each of many prefixes in one long word would otherwise read to its end.
            if body_start > end {
                end = skip(text, body_start, |byte| is_name_byte(byte) || marks.contains(char::from(byte)));
            }
            let body = head(&text[body_start..end], LONGEST_TOKEN).trim_end_matches('.');
            let is_cut = is_cut_at(text, end) && end - start >= SHORTEST;
            let is_token = match form {
                Body::With(_) => true,
                Body::Unbroken(_) => head(body, RANDOM_RUN).bytes().all(|byte| byte.is_ascii_alphanumeric()),
                Body::AfterWordEnding => !follows_letter(text, start) || has_random_word(body, is_cut),
            };
            if is_token && (body.len() >= usual_length || is_cut) {
                secrets.push(start..end - usize::from(text[..end].ends_with('.')));
            }
        }
    }
    secrets
}

fn is_cut_at(text: &str, end: usize) -> bool {
    end >= EARLIEST_CUT && matches!(byte_at(text, end), None | Some(b'\n'))
}

/// The `n` of an escaped line break is no letter.
fn follows_letter(text: &str, at: usize) -> bool {
    byte_before(text, at).is_some_and(|byte| byte.is_ascii_alphabetic()) && byte_before(text, at - 1) != Some(b'\\')
}

fn has_random_word(body: &str, is_cut: bool) -> bool {
    let kinds = [u8::is_ascii_lowercase, u8::is_ascii_uppercase, u8::is_ascii_digit];
    let is_mixed = |word: &str| kinds.iter().all(|is_of_kind| word.as_bytes().iter().any(is_of_kind));
    body.split(['-', '_']).any(|word| (word.len() >= RANDOM_RUN || is_cut) && is_mixed(word))
}

/// Whether a person could have written it.
pub fn is_word(text: &str) -> bool {
    text.len() <= 20 && text.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
}

/// As in `postgres://app:PASSWORD@db`.
pub fn url_passwords(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices("://").filter_map(|(at, mark)| {
        let rest = head(&text[at + mark.len()..], LONGEST_TOKEN);
        let url = rest.split(|character: char| character.is_whitespace() || character == '"').next()?;
        let (user, after_colon) = url.split_once(':')?;
        // A password may hold a `/`, but `host:80/a@b` has none.
        let before_path = after_colon.split(['/', '?', '#']).next()?;
        let after_port = before_path.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let is_port = after_port.len() < before_path.len() && !after_port.contains(char::is_alphanumeric);
        let cut = || Some(after_colon.len()).filter(|_| is_cut_at(text, range_in(text, url).end));
        let length = before_path.rfind('@').or_else(|| after_colon.find('@').or_else(cut).filter(|_| !is_port))?;
        let password = &after_colon[..length];
        (!user.contains(['/', '[']) && !is_placeholder(password)).then(|| range_in(text, password))
    })
}

/// `${DB_PASSWORD}`, `$TOKEN` or `<password>`, as a suggestion would have it.
fn is_placeholder(password: &str) -> bool {
    let is_enclosed = |(open, close): (&str, char)| password.starts_with(open) && password.ends_with(close);
    let is_variable = |name: &str| name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    password.is_empty()
        || [("${", '}'), ("{", '}'), ("<", '>')].into_iter().any(is_enclosed)
        || password.strip_prefix('$').is_some_and(is_variable)
}
