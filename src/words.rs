//! Which token a verdict word stands for, and how words are compared.

use std::sync::LazyLock;

use crate::decoration::{has_cross, has_empty_box, is_emoji, is_invisible};
use crate::lexicon::{NEGATION_ENDINGS, NEGATIONS, TABLE, Vocabulary};
use crate::text::{is_name_byte, is_one_of, strip_prefix_in_any_case, strip_suffix_in_any_case};
use crate::token::Token;

static BY_INITIAL: LazyLock<Vec<(u8, &str, Vocabulary, Token)>> = LazyLock::new(|| {
    let rows = TABLE.iter().flat_map(|&(vocabulary, token, words)| {
        words.iter().map(move |word| (word.as_bytes()[0], *word, vocabulary, token))
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_unstable_by_key(|row| row.0);
    rows
});

/// The words that one command knows.
#[derive(Clone)]
pub struct Words {
    /// The caller's words, which beat the table.
    own: Vec<(String, Token)>,
    vocabulary: Vocabulary,
    /// They are the options of `choose`, so no two of them agree.
    pub are_options: bool,
}

/// A word that opens a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnownWord {
    pub length: usize,
    pub token: Token,
    /// False for a word of the table that this command does not take. It can stop a pass, and nothing else.
    pub is_in_use: bool,
}

impl Words {
    /// `pass`, unless empty, names the only words that pass; `fail` adds words that fail.
    pub fn new(pass: &[String], fail: &[String], vocabulary: Vocabulary) -> Self {
        let failing = fail.iter().map(|word| (word.clone(), Token::Fail));
        let mut own: Vec<_> = failing.chain(pass.iter().map(|word| (word.clone(), Token::Pass))).collect();
        for (truth, opposite) in [("true", "false"), ("false", "true")] {
            let passes = |word: &str| pass.iter().any(|own| own.eq_ignore_ascii_case(word));
            if passes(truth) && !passes(opposite) {
                own.push((opposite.to_owned(), Token::Fail));
            }
        }
        Self { own, vocabulary, are_options: false }
    }

    /// An option is read as a pass word is, so `improve if you can` is no answer. One such as `reject` keeps its own meaning.
    pub fn options(options: &[String]) -> Self {
        let table = Self::new(&[], &[], Vocabulary::Prose);
        let own = options.iter().map(|option| (option.clone(), table.meaning(option).unwrap_or(Token::Pass)));
        Self { own: own.collect(), vocabulary: Vocabulary::Review, are_options: true }
    }

    pub fn with_vocabulary(&self, vocabulary: Vocabulary) -> Self {
        Self { vocabulary: if self.are_options { self.vocabulary } else { vocabulary }, ..self.clone() }
    }

    pub fn has(&self, vocabulary: Vocabulary) -> bool {
        vocabulary <= self.vocabulary && !self.are_options
    }

    /// Each word that may open `text`, its token, and whether it is in use.
    fn entries(&self, text: &str) -> impl Iterator<Item = (&str, Token, bool)> {
        let first = text.bytes().next().unwrap_or_default().to_ascii_uppercase();
        let names_its_passes = self.own.iter().any(|(_, token)| *token == Token::Pass);
        let rows =
            BY_INITIAL[BY_INITIAL.partition_point(|row| row.0 < first)..].iter().take_while(move |row| row.0 == first);
        let rows = rows.map(move |&(_, word, vocabulary, token)| {
            let is_replaced = self.are_options || (token == Token::Pass && names_its_passes);
            (word, token, vocabulary <= self.vocabulary && !is_replaced)
        });
        self.own.iter().map(|(word, token)| (word.as_str(), *token, true)).chain(rows)
    }

    /// The words to ask an agent for.
    pub fn examples(&self, wanted: Token) -> Vec<&str> {
        let own = self.own.iter().filter(|(_, token)| *token == wanted).map(|(word, _)| word.as_str());
        let usual = match wanted {
            Token::Pass => "PASS",
            Token::Fail => "FAIL",
            Token::Insufficient => "INCONCLUSIVE",
        };
        let mut words: Vec<&str> = own.collect();
        if words.is_empty() && self.meaning(usual) == Some(wanted) {
            words.push(usual);
        }
        words
    }

    /// What a whole value means. ASCII case only: Unicode upper-casing would turn `paſs` into `PASS`.
    pub fn meaning(&self, text: &str) -> Option<Token> {
        let text = text.trim();
        let exact = self.entries(text).find(|(word, _, is_in_use)| *is_in_use && word.eq_ignore_ascii_case(text));
        if exact.is_some() || self.vocabulary == Vocabulary::Common {
            return exact.map(|(_, token, _)| token);
        }
        self.whole(text).filter(|word| word.is_in_use).map(|word| word.token)
    }

    /// Whether `text` approves of the work. In `choose`, an option such as `improve` is read as a pass is, but does not.
    pub fn approves(&self, text: &str) -> bool {
        !self.are_options || Self::new(&[], &[], Vocabulary::Prose).meaning(text) == Some(Token::Pass)
    }

    /// What a whole value would mean under any vocabulary.
    pub fn leaning(&self, text: &str) -> Option<Token> {
        self.whole(text).map(|word| word.token)
    }

    fn whole(&self, text: &str) -> Option<KnownWord> {
        let bare = without_emoji(text);
        let is_denied = |word: &KnownWord| word.token == Token::Pass && (has_cross(text) || has_empty_box(text));
        self.opening(bare).filter(|word| word.length == bare.len() && !is_denied(word))
    }

    /// The caller's own spelling of `text`, if it is one of their words.
    pub fn spelling(&self, text: &str) -> Option<&str> {
        let words = || self.own.iter().map(|(word, _)| word.as_str());
        let exact = words().find(|word| *word == text);
        exact.or_else(|| words().find(|word| is_same_word(without_emoji(text), word)))
    }

    /// The longest word or phrase that `text` starts with.
    pub fn opening(&self, text: &str) -> Option<KnownWord> {
        let listed = self.listed(text);
        listed.filter(|word| word.is_in_use).or_else(|| self.negated(text)).or(listed)
    }

    fn listed(&self, text: &str) -> Option<KnownWord> {
        let mut longest: Option<KnownWord> = None;
        for (word, token, is_in_use) in self.entries(text) {
            let Some(rest) = strip_word(text, word).filter(|rest| ends_word(rest)) else { continue };
            let found = KnownWord { length: text.len() - rest.len(), token, is_in_use };
            // A longer word that is not in use must not hide a failure.
            let is_beaten = |known: KnownWord| found.length > known.length && (is_in_use || known.token != Token::Fail);
            if longest.is_none_or(is_beaten) {
                longest = Some(found);
            }
        }
        longest
    }

    fn negated(&self, text: &str) -> Option<KnownWord> {
        NEGATIONS.iter().find_map(|negation| {
            let rest = strip_word(text, negation)?.strip_prefix(is_separator)?.trim_start_matches(['*', ' ']);
            let length = text.len() - rest.len() + self.listed(rest).filter(|word| word.token == Token::Pass)?.length;
            Some(KnownWord { length, token: Token::Fail, is_in_use: self.vocabulary == Vocabulary::Prose })
        })
    }
}

fn without_emoji(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || is_emoji(character))
}

/// What joins the parts of a word.
pub fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '-' | '_' | '\u{a0}' | '\u{2011}' | '\u{202f}')
}

/// What follows `word` at the start of `text`, where letter case and the kind of separator do not matter.
#[inline(always)]
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    // Nearly every call ends within two letters, which need no decoding if they are ASCII.
    let differs = |own: u8, wanted: u8| own.is_ascii() && wanted.is_ascii_alphabetic() && own | 0x20 != wanted | 0x20;
    match (text.as_bytes(), word.as_bytes()) {
        ([], [_, ..]) => None,
        (&[own, ..], &[wanted, ..]) if differs(own, wanted) => None,
        (&[..0x80, own, ..], &[..0x80, wanted, ..]) if differs(own, wanted) => None,
        _ => strip_characters(text, word),
    }
}

#[inline(never)]
fn strip_characters<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut characters = text.chars();
    for wanted in word.chars() {
        let own = characters.find(|&character| !is_invisible(character))?;
        if !(own.eq_ignore_ascii_case(&wanted)
            || (is_separator(own) && is_separator(wanted))
            || (own, wanted) == ('’', '\''))
        {
            return None;
        }
    }
    Some(characters.as_str())
}

/// `not`, `Cannot`, `didn't` or the like.
pub fn is_negation(word: &str) -> bool {
    is_one_of(word, NEGATIONS) || NEGATION_ENDINGS.iter().any(|ending| strip_suffix_in_any_case(word, ending).is_some())
}

/// Whether two keys or words are the same, whatever their letter case and separators.
pub fn is_same_word(text: &str, word: &str) -> bool {
    strip_word(text, word) == Some("")
}

/// What follows the first of `phrases` that opens `text` as whole words.
pub fn strip_phrase<'a>(text: &'a str, phrases: &[&str]) -> Option<&'a str> {
    phrases.iter().find_map(|phrase| strip_word(text, phrase).filter(|rest| !rest.starts_with(char::is_alphanumeric)))
}

pub fn opens_with(text: &str, phrases: &[&str]) -> bool {
    strip_phrase(text, phrases).is_some()
}

/// A trailing `_` is Markdown emphasis; `FAIL_SAFE` and `fail-safe` are other words, but `PASS_WITH_NOTES` is a phrase.
pub fn ends_word(rest: &str) -> bool {
    match rest.strip_prefix(['_', '-']) {
        Some(next) => {
            let is_with = strip_prefix_in_any_case(next, "with").and_then(|rest| rest.bytes().next());
            !next.starts_with(char::is_alphanumeric) || is_with.is_some_and(|byte| is_name_byte(byte) && byte != b'o')
        }
        None => !rest.starts_with(char::is_alphanumeric),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_wider_vocabularies_take_other_spellings() {
        let meaning = |vocabulary, text| Words::new(&[], &[], vocabulary).meaning(text);
        assert_eq!(meaning(Vocabulary::Common, "no work"), None);
        assert_eq!(meaning(Vocabulary::Review, "❌ no-work"), Some(Token::Fail));
        assert_eq!(meaning(Vocabulary::Review, "not approved"), None);
        assert_eq!(meaning(Vocabulary::Prose, "not approved"), Some(Token::Fail));
        assert_eq!(meaning(Vocabulary::Prose, "❌ approved"), None);
    }

    #[test]
    fn the_quick_way_out_of_strip_word_changes_no_result() {
        let characters = ["", "a", "A", "b", "1", " ", "-", "é", "\u{a0}", "\u{200b}"];
        let texts: Vec<String> = characters
            .iter()
            .flat_map(|one| characters.map(|two| characters.map(|three| [*one, two, three].concat())))
            .flatten()
            .collect();
        for (text, word) in texts.iter().flat_map(|text| texts.iter().map(move |word| (text, word))) {
            assert_eq!(strip_word(text, word), strip_characters(text, word), "{text:?}, {word:?}");
        }
    }

    #[test]
    fn the_longest_word_opens_a_text_unless_it_would_hide_a_failure() {
        let opening = |fail: &[String]| Words::new(&[], fail, Vocabulary::Review).opening("needs changes now");
        assert_eq!(opening(&[]), Some(KnownWord { length: 13, token: Token::Fail, is_in_use: false }));
        assert_eq!(opening(&["needs".into()]), Some(KnownWord { length: 5, token: Token::Fail, is_in_use: true }));
    }
}
