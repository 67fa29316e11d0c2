//! What may follow a pass word.

use crate::dress;
use crate::scan::sighting::Said;
use crate::text::{head, is_one_of, offset_in};
use crate::words::{Token, Vocabulary, Words, ends_word, is_joint, strip_word};

const CONDITIONS: [&str; 32] = [
    "if",
    "once",
    "after",
    "pending",
    "but",
    "must",
    "with",
    "unless",
    "until",
    "when",
    "provided",
    "providing",
    "assuming",
    "subject",
    "only",
    "however",
    "although",
    "though",
    "except",
    "conditional",
    "conditionally",
    "condition",
    "conditions",
    "contingent",
    "before",
    "need",
    "needs",
    "require",
    "requires",
    "awaiting",
    "provisional",
    "provisionally",
];
/// Phrases that take a pass back.
const DOUBTS: [&str; 9] =
    ["not really", "not yet", "not run", "not tested", "not checked", "not quite", "not fully", "not sure", "not all"];
/// In a sentence that sums up a review, these speak against the work.
const WARNINGS: [&str; 12] = [
    "not", "cannot", "can't", "must", "before", "needs", "fail", "fails", "failing", "blocker", "blockers", "blocking",
];
const WARY_REACH: usize = 400;
/// What every review of a change is about, so these narrow nothing.
const MERGING: [&str; 4] = ["for merge", "to merge", "for merging", "for PR"];
const NOTES: [&str; 5] = ["notes", "nits", "comments", "suggestions", "observations"];
const NOTE_ADJECTIVES: [&str; 7] = ["minor", "small", "optional", "non-blocking", "a few", "some", "two"];
const REMARK_MARKS: [char; 17] =
    ['-', '–', '—', '(', '[', '（', ',', ':', ';', '.', '!', '。', '，', '：', '→', '·', '\n'];

/// What follows a word's own dress.
fn after_dress(rest: &str) -> &str {
    dress::strip_start_until(rest, &['(', '[', '（'])
}

/// Whether a word is followed by nothing, or by a remark that is set apart from it.
pub fn starts_remark(rest: &str) -> bool {
    let rest = after_dress(rest);
    rest.is_empty() || rest.starts_with(REMARK_MARKS) || rest.starts_with("# ")
}

pub fn after_pass(rest: &str, words: &Words) -> Said {
    let merging = || {
        MERGING
            .iter()
            .find_map(|phrase| strip_word(rest.trim_start_matches(['*', ' ']), phrase))
            .filter(|rest| ends_word(rest))
    };
    let rest = strip_notes(rest).or_else(|| merging().filter(|_| words.has(Vocabulary::Prose))).unwrap_or(rest);
    let remark = after_dress(rest);
    if remark.is_empty() || remark.starts_with("# ") {
        return Said::Known(Token::Pass);
    }
    let is_denied = remark.starts_with('?')
        || is_one_of(dress::strip_end(dress::strip_start(remark.trim_start_matches(REMARK_MARKS))), &["no", "false"]);
    // A last comma is that of a member in code, or of a sentence that was cut.
    match (is_denied || sets_condition(remark, words), starts_remark(rest) && remark.trim_ascii_end() != ",") {
        (true, _) => Said::Qualified,
        (false, true) => Said::Known(Token::Pass),
        (false, false) => Said::RunsOn,
    }
}

/// What follows `with notes`, if `text` opens with that.
fn strip_notes(text: &str) -> Option<&str> {
    let next = |text| Some(str::trim_start_matches(text, |mark| is_joint(mark) || mark == '*'));
    let mut rest = next(strip_word(next(text)?, "with")?)?;
    while let Some(after) = NOTE_ADJECTIVES.iter().find_map(|adjective| strip_word(rest, adjective)) {
        rest = next(after)?;
    }
    let rest = rest.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
    NOTES.iter().find_map(|notes| strip_word(rest, notes)).filter(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// Looks at every word up to the end of the sentence, and then at the first word of each sentence.
fn sets_condition(remark: &str, words: &Words) -> bool {
    let (mut end, mut is_first_sentence) = (0, true);
    let is_letter = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '-' | '\'');
    for word in remark
        .split(|letter| !is_letter(letter))
        .map(|word| word.trim_matches(['_', '-', '\'']))
        .filter(|word| !word.is_empty())
    {
        let start = offset_in(remark, word);
        let is_first_word = end == 0;
        let gap = &remark[std::mem::replace(&mut end, start + word.len())..start];
        let opens_sentence =
            gap.find(['.', '!']).is_some_and(|stop| gap[stop..].contains([' ', '\n'])) && !gap.contains("..");
        is_first_sentence &= !opens_sentence;
        let text = &remark[start..];
        // `only comments changed` is a reason, where `only for staging` and `unit tests only` are limits.
        let is_reason = word.eq_ignore_ascii_case("only")
            && is_first_word
            && !["only for", "only on", "only in"].iter().any(|limit| strip_word(text, limit).is_some())
            && !dress::is_all_dress(&remark[end..]);
        let is_harmless =
            is_reason || strip_notes(text).is_some() || (opens_sentence && word.eq_ignore_ascii_case("with"));
        let is_condition = (is_one_of(word, &CONDITIONS) && !is_harmless)
            || DOUBTS.iter().any(|doubt| strip_word(text, doubt).is_some());
        let does_not_pass = || {
            words.opening(text).is_some_and(|known| {
                known.token != Token::Pass || (words.are_options && known.is_in_use && word.len() > 2)
            })
        };
        if (is_first_sentence || opens_sentence) && (is_condition || does_not_pass()) {
            return true;
        }
    }
    false
}

/// Whether a sentence with no known word at its start still speaks against the work. `no blockers` does not.
pub fn is_wary(sentence: &str) -> bool {
    let words: Vec<&str> =
        head(sentence, WARY_REACH).split(|letter: char| !letter.is_alphanumeric() && letter != '\'').collect();
    let is_denied = |index: usize| {
        words[index.saturating_sub(3)..index].iter().any(|word| is_one_of(word, &["no", "non", "zero", "0", "without"]))
    };
    words.iter().enumerate().any(|(index, word)| is_one_of(word, &WARNINGS) && !is_denied(index))
}
