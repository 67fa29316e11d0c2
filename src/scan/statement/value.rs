//! What the value of a statement says.

use super::remark;
use crate::dress;
use crate::scan::sighting::Said;
use crate::text::{head, is_name_byte, is_one_of, offset_in, skip, strip_prefix_in_any_case};
use crate::words::{Token, Vocabulary, Words, is_joint};

/// Words with which an ordinary sentence may open.
const EVERYDAY: [&str; 14] = [
    "issues found",
    "empty",
    "needs",
    "block",
    "hollow",
    "failure",
    "partial",
    "unknown",
    "unclear",
    "insufficient",
    "pending",
    "concerns",
    "conditional",
    "no work",
];
const DESCRIPTIVE: [&str; 3] = ["clean", "verified", "success"];
const VERBS: [&str; 6] = ["is", "are", "was", "were", "has", "have"];
/// After a verdict, these start its reason or its object.
const LINKS: [&str; 14] =
    ["because", "as", "since", "due", "for", "on", "until", "by", "with", "in", "this", "the", "it", "and"];
const REFUSALS: [&str; 7] = ["not", "cannot", "can't", "don't", "do not", "nope", "never"];
/// No template is longer.
const LONGEST_TEMPLATE: usize = 400;
const MOST_OPTIONS: usize = 8;

pub struct Reading<'a> {
    pub said: Said,
    /// From its first word on.
    pub value: &'a str,
    pub word_length: usize,
}

/// None for a template. `may_be_sentence` is for a line under a heading, where no colon says that a verdict follows.
pub fn read<'a>(written: &'a str, words: &Words, may_be_sentence: bool) -> Option<Reading<'a>> {
    let value = without_withdrawn(written, words);
    let is_crossed = dress::has_cross(&written[..offset_in(written, value)]);
    // A cross mark may head a list of options, but before a placeholder it has already answered.
    let is_unanswered = if is_crossed { is_choice } else { is_template };
    if value.len() <= LONGEST_TEMPLATE && is_unanswered(dress::strip_end(value), words) {
        return None;
    }
    let Some(opening) = words.opening(value) else {
        let said = match value {
            _ if is_crossed && dress::is_all_dress(value) && words.has(Vocabulary::Prose) => Said::Known(Token::Fail),
            _ if is_crossed => Said::Foreign(Token::Fail),
            _ if is_unknown_verdict(value, may_be_sentence) => Said::Unknown,
            _ => Said::Text,
        };
        let value = if is_crossed { written.trim() } else { value };
        return Some(Reading {
            said,
            value,
            word_length: if said == Said::Known(Token::Fail) { value.len() } else { 0 },
        });
    };
    let (word, rest) = value.split_at(opening.length);
    let said = match opening.token {
        token if is_count(rest) && (may_be_sentence || token == Token::Pass) => Said::Text,
        token if may_be_sentence && token != Token::Pass && opens_sentence(word, rest) => Said::Text,
        token if !opening.is_in_use => Said::Foreign(token),
        Token::Pass if is_crossed => Said::Qualified,
        Token::Pass if is_description(word, rest) => Said::RunsOn,
        Token::Pass => remark::after_pass(rest, words),
        token => Said::Known(token),
    };
    Some(Reading { said, value, word_length: if said == Said::Text { 0 } else { word.len() } })
}

/// Passes over dress, boxes that are not ticked, and what is struck out unless it fails.
fn without_withdrawn<'a>(written: &'a str, words: &Words) -> &'a str {
    let value = dress::strip_start(written);
    let ticked = value.starts_with("[ ]").then(|| value.find("[x]").or_else(|| value.find("[X]"))).flatten();
    let struck = [("~~", "~~"), ("<del>", "</del>"), ("<s>", "</s>")]
        .iter()
        .find_map(|(opener, closer)| value.strip_prefix(opener)?.split_once(closer));
    match (ticked, struck.map(|(inside, rest)| (dress::strip_start(inside), rest))) {
        (Some(at), _) => dress::strip_start(&value[at..]),
        (_, Some((inside, _))) if words.opening(inside).is_some_and(|word| word.token == Token::Fail) => inside,
        (_, Some((_, rest))) => dress::strip_start(dress::strip_start(rest).trim_start_matches(['→', '-', '>'])),
        _ => value,
    }
}

/// `A|B`, `PASS or FAIL`, `<anything>`, `...` or `___`: what a prompt shows in place of an answer.
pub fn is_template(text: &str, words: &Words) -> bool {
    let is_run_of = |mark: u8| text.len() >= 3 && text.bytes().all(|byte| byte == mark);
    let is_placeholder = text.starts_with('<') && text.ends_with('>') && !text.contains("</");
    is_placeholder || is_run_of(b'.') || is_run_of(b'_') || text == "…" || is_choice(text, words)
}

fn is_choice(text: &str, words: &Words) -> bool {
    let options = || {
        let pieces =
            text.split(['|', '/', ',']).flat_map(|piece| piece.split(" or ")).flat_map(|piece| piece.split(" OR "));
        pieces
            .map(|option| dress::strip_end(dress::strip_start(option.trim_end_matches('\\'))))
            .filter(|option| !option.is_empty())
    };
    let is_name = |option: &str| !option.is_empty() && option.bytes().all(is_name_byte);
    let is_verdict = |option: &str| {
        words.leaning(option).is_some() || (is_name(option) && option.len() > 1 && is_in_capitals(option))
    };
    let (has_bar, is_short) = (text.contains('|'), text.split(['|', '/', ',']).nth(MOST_OPTIONS).is_none());
    let offers_pass = || words.are_options || options().any(|option| words.leaning(option) == Some(Token::Pass));
    let lists_verdicts = || is_short && options().nth(1).is_some() && options().all(is_verdict) && offers_pass();
    (has_bar && text.split('|').all(|option| is_name(option.trim_ascii())))
        || ((has_bar || text.contains('/') || has_or(text)) && lists_verdicts())
}

fn has_or(text: &str) -> bool {
    text.as_bytes().windows(4).any(|word| matches!(word, b" or " | b" OR "))
}

pub fn is_everyday(word: &str) -> bool {
    is_one_of(word, &EVERYDAY)
}

pub fn is_in_capitals(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_uppercase()) && !word.bytes().any(|byte| byte.is_ascii_lowercase())
}

/// `passed: 12` and `blocked: false` give the word itself a value.
fn is_count(rest: &str) -> bool {
    let Some(value) = rest.trim_start_matches('*').strip_prefix([':', '=']).map(dress::strip_start) else {
        return false;
    };
    let value = dress::strip_end(head(value, 16).split([',', ' ', '/', '\n']).next().unwrap_or_default());
    value.starts_with(|first: char| first.is_ascii_digit())
        && value.bytes().all(|byte| byte.is_ascii_digit())
        && rest.len() < 32
        || is_one_of(value, &["false", "none"])
}

/// `Clean, well-tested code` and `Verified: the build` tell of the work without passing it.
fn is_description(word: &str, rest: &str) -> bool {
    is_one_of(word, &DESCRIPTIVE) && !is_in_capitals(word) && rest.trim_start_matches('*').starts_with([',', ':'])
}

/// The answer to `Ready to merge?`.
pub fn read_answer<'a>(written: &'a str, words: &Words) -> Option<Reading<'a>> {
    let value = dress::strip_start(written);
    let (word, rest) = value.split_at(skip(value, 0, is_name_byte));
    let said = match word.to_ascii_lowercase().as_str() {
        _ if ["yes |", "yes /", "yes/", "yes or no"]
            .iter()
            .any(|choice| strip_prefix_in_any_case(value, choice).is_some()) =>
        {
            return None;
        }
        "yes" if words.meaning("ready") == Some(Token::Pass) => remark::after_pass(rest, words),
        "no" | "not" if word.len() == 3 || remark::starts_remark(rest) => Said::Known(Token::Fail),
        "with" => Said::Qualified,
        _ => return read(written, words, false),
    };
    Some(Reading { said, value, word_length: word.len() })
}

/// `Empty input is handled` and `Failed tests were fixed`, but not `Rejected because two tests are red`.
fn opens_sentence(word: &str, rest: &str) -> bool {
    let runs_on = rest
        .strip_prefix(' ')
        .is_some_and(|next| next.starts_with(|first: char| first.is_alphanumeric() || first == '`'));
    let mut next_words = rest.split_ascii_whitespace().take(3).peekable();
    let is_subject = !word.contains(is_joint) && next_words.peek().is_some_and(|next| !is_one_of(next, &LINKS));
    runs_on
        && !is_in_capitals(word)
        && (is_everyday(word) || (is_subject && next_words.any(|next| is_one_of(next, &VERBS))))
}

/// A word in capitals or a refusal. Under a heading, `API changes look fine` is neither.
fn is_unknown_verdict(value: &str, may_be_sentence: bool) -> bool {
    let capitals = value[..skip(value, 0, |byte| byte.is_ascii_uppercase() || matches!(byte, b'_' | b'-' | b' '))]
        .trim_end_matches(['-', '_', ' ']);
    let first_word = &value[..skip(value, 0, is_name_byte)];
    let stands_alone = |length: usize| remark::starts_remark(&value[length..]);
    let is_in_capitals = capitals.len() > 1 && first_word.trim_end_matches(['-', '_']).len() <= capitals.len();
    if may_be_sentence {
        return (is_in_capitals && stands_alone(capitals.len())) || is_plain_no(value);
    }
    (is_in_capitals && stands_alone(capitals.len()))
        || (first_word.len() > 3 && first_word.len() <= capitals.len())
        || is_refusal(value)
}

/// Whether it opens with `No` or a word that negates.
pub fn is_refusal(value: &str) -> bool {
    let opens = |refusal: &&str| {
        strip_prefix_in_any_case(value, refusal).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    is_plain_no(value) || REFUSALS.iter().any(opens)
}

/// `No, it fails`, but not `No issues`.
fn is_plain_no(value: &str) -> bool {
    let (word, rest) = value.split_at(skip(value, 0, is_name_byte));
    word.eq_ignore_ascii_case("no") && remark::starts_remark(rest)
}
