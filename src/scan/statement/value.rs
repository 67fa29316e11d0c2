//! What the value of a statement says.

use super::remark;
use super::template::{is_choice, is_template, offers_pass};
use crate::decoration::{self, STRIKES};
use crate::lexicon::{DESCRIPTIVE, OBJECTS, REASONS, VERBS, Vocabulary, YES_OR_NO, ZERO};
use crate::problem::Form;
use crate::scan::sighting::{Role, Scope, Statement, Strength, ValueKind};
use crate::sentence::{is_everyday, is_in_capitals, is_plain_no, is_refusal, starts_remark};
use crate::text::{first_line, head, is_name_byte, is_one_of, offset_in, skip, strip_prefix_in_any_case};
use crate::token::Token;
use crate::words::{Words, is_separator, opens_with};

/// A longer value is not tested for being a template or a row of tick boxes.
const LONGEST_TEMPLATE: usize = 400;

#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub kind: ValueKind,
    /// From its first word on.
    pub value: &'a str,
    pub word_length: usize,
    /// It has no known word, but opens with `No` or a negation.
    pub is_refusal: bool,
}

impl<'a> Reading<'a> {
    pub fn new(kind: ValueKind, value: &'a str, word_length: usize) -> Self {
        Self { kind, value, word_length, is_refusal: false }
    }

    /// A statement of the lowest strength. The caller overrides what it knows better.
    pub fn statement(self, key: &'a str, role: Role, scope: Scope, form: Form) -> Statement<'a> {
        let Self { kind, value, word_length, is_refusal: sounds_negative } = self;
        Statement {
            key,
            role,
            scope,
            form,
            kind,
            value,
            word_length,
            strength: Strength::Weak,
            sounds_negative,
            is_final: false,
            is_indented: false,
        }
    }

    /// `Done: parser`, where the word is itself a label.
    pub fn is_label(&self) -> bool {
        self.value[self.word_length..].trim_start_matches('*').starts_with(':')
    }
}

/// None for a template. `may_be_sentence` is for a line under a heading, where no colon says that a verdict follows.
pub fn read<'a>(written: &'a str, words: &Words, may_be_sentence: bool) -> Option<Reading<'a>> {
    let value = what_stands(written, words)?;
    let is_crossed = decoration::has_cross(&written[..offset_in(written, value)]);
    let opening = words.opening(value);
    if value.len() <= LONGEST_TEMPLATE {
        let (bare, fails) = (decoration::strip_end(value), opening.is_some_and(|word| word.token == Token::Fail));
        // `FAIL | FLAKY` and `❌ <reason>` still fail. Only a choice that offers a pass, such as `FAIL | PASS`, is a
        // template.
        let is_unanswered = if fails {
            is_choice(bare, words) && offers_pass(bare, words)
        } else if is_crossed {
            is_choice(bare, words)
        } else {
            is_template(bare, words)
        };
        if is_unanswered {
            return None;
        }
    }
    let Some(opening) = opening else { return Some(without_word(written, value, is_crossed, words, may_be_sentence)) };
    let (word, rest) = value.split_at(opening.length);
    let kind = match opening.token {
        Token::Fail | Token::Insufficient if may_be_sentence && (is_zero_count(rest) || opens_sentence(word, rest)) => {
            if is_crossed {
                ValueKind::InactiveWord(Token::Fail)
            } else {
                ValueKind::Text
            }
        }
        token if !opening.is_in_use => ValueKind::InactiveWord(token),
        Token::Pass if is_crossed => ValueKind::Qualified,
        Token::Pass if is_description(word, rest) => ValueKind::RunsOn,
        Token::Pass => remark::after_pass(rest, words),
        // `Needs a rewrite` is not the agent's own "cannot decide".
        Token::Insufficient if !starts_remark(rest) && !opens_with(rest.trim_start(), REASONS) => {
            ValueKind::InactiveWord(Token::Insufficient)
        }
        token => ValueKind::Known(token),
    };
    Some(Reading::new(kind, value, if kind == ValueKind::Text { 0 } else { word.len() }))
}

fn without_word<'a>(
    written: &'a str,
    value: &'a str,
    is_crossed: bool,
    words: &Words,
    may_be_sentence: bool,
) -> Reading<'a> {
    if is_crossed && decoration::fills(value) && words.has(Vocabulary::Prose) {
        return Reading::new(ValueKind::Known(Token::Fail), written.trim(), written.trim().len());
    } else if is_crossed {
        return Reading::new(ValueKind::InactiveWord(Token::Fail), written.trim(), 0);
    }
    let is_refusal = if may_be_sentence { is_plain_no(value) } else { is_refusal(value) };
    let kind =
        if is_refusal || is_unknown_verdict(value, may_be_sentence) { ValueKind::Unknown } else { ValueKind::Text };
    Reading { is_refusal, ..Reading::new(kind, value, 0) }
}

/// The part of a value that the agent means: `PASS` in `☐ FAIL ☑ PASS` or `~~PARTIAL~~ PASS`. A failure counts even if
/// it is struck out. None if there are boxes and none is ticked.
fn what_stands<'a>(written: &'a str, words: &Words) -> Option<&'a str> {
    let value = decoration::strip_start(written);
    let fails = |text: &str| words.opening(text).is_some_and(|word| word.token == Token::Fail);
    if decoration::strip_empty_box(value)
        .is_some_and(|option| decoration::strip_start(option).starts_with(char::is_alphabetic))
    {
        return Some(decoration::strip_start(&value[decoration::find_tick(head(value, LONGEST_TEMPLATE))?..]));
    }
    if let Some(inside) = value
        .strip_prefix('<')
        .filter(|inside| inside.split('>').next().is_some_and(|word| words.leaning(word) == Some(Token::Fail)))
    {
        return Some(inside);
    }
    let Some((inside, closer)) =
        STRIKES.iter().find_map(|(opener, closer)| Some((decoration::strip_opener(value, opener)?, closer)))
    else {
        return Some(value);
    };
    let (struck, rest) = inside.split_once(closer).unwrap_or((inside, &inside[inside.len()..]));
    if fails(decoration::strip_start(struck)) {
        return Some(decoration::strip_start(struck));
    }
    Some(decoration::strip_start(decoration::strip_start(rest).trim_start_matches(['→', '-', '>'])))
}

/// `Failed: 0` and `blocked: false` give the word itself a value, which says that there is no failure.
fn is_zero_count(rest: &str) -> bool {
    let value = rest.trim_start_matches('*').strip_prefix([':', '=']).map(first_line);
    value.is_some_and(|value| is_one_of(decoration::strip(value).trim_end_matches(','), ZERO))
}

/// `Clean, well-tested code` and `Verified: the build` tell of the work without passing it.
fn is_description(word: &str, rest: &str) -> bool {
    is_one_of(word, DESCRIPTIVE) && !is_in_capitals(word) && rest.trim_start_matches('*').starts_with([',', ':'])
}

/// The answer to `Ready to merge?`.
pub fn read_answer<'a>(written: &'a str, words: &Words) -> Option<Reading<'a>> {
    let value = what_stands(written, words)?;
    let (word, rest) = value.split_at(skip(value, 0, is_name_byte));
    let kind = match word.to_ascii_lowercase().as_str() {
        _ if YES_OR_NO.iter().any(|choice| strip_prefix_in_any_case(value, choice).is_some()) => {
            return None;
        }
        "yes" if words.meaning("ready") == Some(Token::Pass) => remark::after_pass(rest, words),
        "no" | "not" if word.len() == 3 || starts_remark(rest) => ValueKind::Known(Token::Fail),
        "with" => ValueKind::Qualified,
        _ => return read(written, words, false),
    };
    Some(Reading::new(kind, value, word.len()))
}

/// `Empty input is handled` and `Failed tests were fixed`, but not `Rejected because two tests are red`.
fn opens_sentence(word: &str, rest: &str) -> bool {
    let runs_on = rest
        .strip_prefix(' ')
        .is_some_and(|next| next.starts_with(|first: char| first.is_alphanumeric() || first == '`'));
    let mut next_words = rest.split_ascii_whitespace().take(3).peekable();
    let is_subject = !word.contains(is_separator)
        && next_words.peek().is_some_and(|next| !is_one_of(next, REASONS) && !is_one_of(next, OBJECTS));
    runs_on
        && !is_in_capitals(word)
        && (is_everyday(word) || (is_subject && next_words.any(|next| is_one_of(next, VERBS))))
}

/// Whether it opens with a word in capitals that seems meant as a verdict. Under a heading, `API changes look fine`
/// does not.
fn is_unknown_verdict(value: &str, may_be_sentence: bool) -> bool {
    let capitals = value[..skip(value, 0, |byte| byte.is_ascii_uppercase() || matches!(byte, b'_' | b'-' | b' '))]
        .trim_end_matches(['-', '_', ' ']);
    let first_word = &value[..skip(value, 0, is_name_byte)];
    let is_in_capitals = capitals.len() > 1 && first_word.trim_end_matches(['-', '_']).len() <= capitals.len();
    (is_in_capitals && starts_remark(&value[capitals.len()..]))
        || (!may_be_sentence && first_word.len() > 3 && first_word.len() <= capitals.len())
}
