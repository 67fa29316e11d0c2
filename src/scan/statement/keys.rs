//! The keys that are read, and the words that may stand before one.

use crate::decoration;
use crate::lexicon::{
    ABSENT, ARTICLES, KEY_LEADS, NEGATIONS, OTHER_TIMES, OTHER_VERDICTS, OWN_LEADS, QUESTION, STATUS_KEYS, SUMMING_UP,
    SUPPOSING, VERDICT_KEYS,
};
use crate::scan::line::{LONGEST_LABEL, Line};
use crate::scan::options::ScanOptions;
use crate::scan::sighting::{Role, Strength};
use crate::sentence::bare_words;
use crate::text::{is_one_of, skip, skip_back, tail};
use crate::words::{is_same_word, is_separator, strip_word};

/// How much of what stands before a key is read.
const LEAD_REACH: usize = 160;
const SUPPOSING_WORDS: usize = 6;

#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub name: &'a str,
    pub role: Role,
}

impl Key<'_> {
    pub fn strength(self) -> Strength {
        match self.role {
            _ if is_status_key(self.name) => Strength::Weak,
            Role::Field | Role::Named => Strength::Verdict,
            _ if self.name == "verdict" => Strength::Verdict,
            _ => Strength::OtherKey,
        }
    }
}

/// Reviews also give these to each check or item.
pub fn is_status_key(name: &str) -> bool {
    is_one_of(name, STATUS_KEYS)
}

/// The keys to search for anywhere in a line: those of `--line`, the decision field, and the fields that conditions
/// read.
pub fn named(options: &ScanOptions) -> Vec<Key<'_>> {
    let is_asked = options.prose && !is_status_key(options.field.last_key());
    let lines = options.lines.iter().map(|name| Key { name, role: Role::Named });
    let field = Key { name: options.field.last_key(), role: if is_asked { Role::Named } else { Role::Field } };
    let values = options.fields.iter().filter(|_| options.reads_statements());
    let mut keys: Vec<Key> = Vec::new();
    for key in lines.chain([field]).chain(values.map(|field| Key { name: field.name(), role: Role::Value })) {
        if !key.name.is_empty() && keys.iter().all(|known| !is_same_word(known.name, key.name)) {
            keys.push(key);
        }
    }
    keys
}

/// The key of `--prose` that opens `line`, or that ends its label, as in `Merge decision:`. Also gives it as it is written.
pub fn of_review<'a>(line: &Line<'a>) -> Option<(&'a str, Key<'static>)> {
    let opening = |text: &'a str| {
        let word = &text[..skip(text, 0, |byte| byte.is_ascii_alphanumeric())];
        let (written, name) = match VERDICT_KEYS.iter().chain(STATUS_KEYS).find(|key| key.eq_ignore_ascii_case(word)) {
            Some(name) => (word, *name),
            None => (&text[..text.len() - strip_word(text, QUESTION)?.len()], QUESTION),
        };
        Some((written, Key { name, role: Role::Prose }))
    };
    let ending = || {
        let heading = || Some(line.body.trim_end_matches(['*', '`'])).filter(|_| line.margin.is_heading());
        let label = line.label_with_colon().map(|label| label.name).or_else(heading)?;
        opening(&label[skip_back(label, label.len(), |byte| byte.is_ascii_alphanumeric())..])
    };
    let (led, _) = strip_leads(line.body);
    // In `Gate: PASS`, the word that could have led a key is itself the key.
    opening(led).or_else(ending).or_else(|| (led.len() < line.body.len()).then(|| opening(line.body))?)
}

/// What the words before a key say of it, such as `Final` in `Final verdict:`.
#[derive(Clone, Copy, Default)]
pub struct Lead {
    /// Nothing but marks and leading words comes before it.
    pub opens_line: bool,
    /// The line is not a sentence, a diff's line or an option that was not taken.
    pub can_answer: bool,
    pub sums_up: bool,
    /// A title stands before it, as in `QA Verdict`, so it may be one of several verdicts.
    pub is_titled: bool,
    pub is_heading: bool,
    pub is_hypothetical: bool,
}

impl Lead {
    /// `before` is the part of the line's body that stands before the key.
    pub fn of(before: &str, key: Key, line: &Line) -> Self {
        let near = tail(before, LEAD_REACH);
        let after_article = strip_lead(near, ARTICLES);
        let (rest, sums_up) = strip_leads(after_article.or_else(|| strip_lead(near, OWN_LEADS)).unwrap_or(near));
        let is_titled = !rest.is_empty() && key.name.eq_ignore_ascii_case("verdict") && is_title(rest);
        let opens_line = (rest.is_empty() || is_titled) && near.len() == before.len();
        let mut last_words = rest.split_ascii_whitespace().rev().take(SUPPOSING_WORDS);
        Self {
            opens_line,
            can_answer: opens_line && after_article.is_none() && !line.margin.is_diff && !line.margin.has_empty_box,
            sums_up: sums_up || key.name == "overall",
            is_titled: is_titled && opens_line,
            is_heading: line.margin.is_heading(),
            is_hypothetical: last_words.any(|word| is_one_of(word, SUPPOSING)),
        }
    }
}

/// Whether `text` is like the `QA ` of `QA Verdict`: one or two capitalised words, and none such as `Previous` or
/// `Their`.
fn is_title(text: &str) -> bool {
    let is_plain = text.len() <= LONGEST_LABEL && text.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ');
    let fits = |word: &str| {
        let is_ruled_out =
            [OTHER_TIMES, OTHER_VERDICTS, SUPPOSING, ABSENT, NEGATIONS].iter().any(|row| is_one_of(word, row));
        (word.starts_with(char::is_uppercase) || is_one_of(word, KEY_LEADS)) && !is_ruled_out
    };
    is_plain && text.ends_with(' ') && bare_words(text).nth(2).is_none() && bare_words(text).all(fits)
}

/// Strips `Final`, `Overall`, `Review` and `Gate` from before a key, and says whether `Final` or `Overall` was among
/// them.
pub fn strip_leads(text: &str) -> (&str, bool) {
    let summed_up = strip_lead(text, SUMMING_UP).map(|rest| strip_lead(rest, SUMMING_UP).unwrap_or(rest));
    let rest = summed_up.unwrap_or(text);
    (strip_lead(rest, KEY_LEADS).unwrap_or(rest), summed_up.is_some())
}

#[inline(always)]
fn strip_lead<'a>(text: &'a str, leads: &[&str]) -> Option<&'a str> {
    let rest = leads.iter().find_map(|lead| strip_word(text, lead))?.trim_start_matches('*');
    rest.strip_prefix(is_separator).map(decoration::strip_start)
}

/// Whether `line` is `Ready to merge?`. Under a heading it must not be read as the pass `Ready`.
pub fn is_question(line: &str) -> bool {
    strip_word(line, QUESTION).is_some_and(|rest| rest.trim_start_matches('*').starts_with(['?', ':']))
}
