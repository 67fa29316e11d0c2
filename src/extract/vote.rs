//! One statement of the decision field's value.

use std::fmt;
use std::hash::{DefaultHasher, Hasher};

use crate::json::{self, Kind, Value};
use crate::text::{Place, inert, is_name_byte};
use crate::words::{Token, Words};

/// A longer value is no word, and is remembered by its start and a digest.
const LONGEST_WORD: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Object,
    /// `"verdict": value` in prose.
    Pair,
    PairInDamage,
    /// A pair in a span that `--repair` mended, as it arrived.
    PairInRepair,
    /// A verdict line or tag that is part of something else.
    Mention,
    Line,
    Tag,
    /// The whole input.
    Word,
}

impl Source {
    pub fn can_answer(self) -> bool {
        matches!(self, Self::Line | Self::Tag | Self::Word)
    }

    fn description(self) -> &'static str {
        match self {
            Self::Object => "object",
            Self::Pair => "loose pair",
            Self::PairInDamage => "damaged JSON",
            Self::PairInRepair => "JSON before repair",
            Self::Mention => "text",
            Self::Line => "verdict line",
            Self::Tag => "tag",
            Self::Word => "word",
        }
    }
}

#[derive(Clone)]
pub struct Vote {
    /// None if the value is cut off, or is an object or array in loose text.
    pub word: Option<String>,
    pub meaning: Option<Token>,
    pub is_null: bool,
    pub source: Source,
    pub place: Place,
    pub at_end: bool,
    /// From beside an agent's answer rather than in it.
    pub outside: bool,
}

impl Vote {
    /// None for a template.
    pub fn new(word: Option<&str>, words: &Words, source: Source, place: Place) -> Option<Self> {
        let word = word.map(str::trim);
        let meaning = word.and_then(|word| words.meaning(word));
        if meaning.is_none() && word.is_some_and(|word| is_template(word.as_bytes())) {
            return None;
        }
        Some(Self {
            word: word.map(str::to_owned),
            meaning,
            is_null: false,
            source,
            place,
            at_end: false,
            outside: false,
        })
    }

    pub fn of_value(value: Value, words: &Words, place: Place) -> Option<Self> {
        let word = if value.bytes().len() > LONGEST_WORD {
            format!("{} {:x}", value.start(LONGEST_WORD), digest(value.bytes())).into()
        } else if matches!(value.kind(), Kind::Object | Kind::Array) {
            String::from_utf8_lossy(&json::tokens(value.bytes()).collect::<Vec<_>>().concat()).into_owned().into()
        } else {
            value.start(LONGEST_WORD)
        };
        Some(Self { is_null: value.kind() == Kind::Null, ..Self::new(Some(&word), words, Source::Object, place)? })
    }

    pub fn fails(&self) -> bool {
        self.meaning == Some(Token::Fail)
    }

    pub fn passes(&self) -> bool {
        self.meaning == Some(Token::Pass)
    }

    pub fn agrees_with(&self, other: &Self) -> bool {
        let equal =
            self.word.as_ref().zip(other.word.as_ref()).is_some_and(|(own, other)| own.eq_ignore_ascii_case(other));
        equal || (self.passes() && other.passes())
    }

    /// As in `the object at line 3, column 1`.
    pub fn subject(&self) -> String {
        format!("the {} at {}", self.source.description(), self.place)
    }

    pub fn shown_word(&self) -> String {
        self.word.as_deref().map_or_else(|| "something unreadable".to_owned(), inert::quote)
    }

    /// As in `verdict line votes "FAILED" (fail)`.
    pub fn summary(&self) -> String {
        let meaning =
            self.meaning.map_or(if self.word.is_some() { "unknown word" } else { "not a pass" }, Token::plain_name);
        let scope = if self.outside { ", outside the agent's answer," } else { "" };
        format!("{}{scope} votes {} ({meaning})", self.source.description(), self.shown_word())
    }
}

impl fmt::Display for Vote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} says {}", self.subject(), self.shown_word())
    }
}

/// `A|B`, `<anything>`, `...` or `___`: what a prompt shows in place of an answer.
pub fn is_template(text: &[u8]) -> bool {
    let is_word =
        |part: &[u8]| !part.trim_ascii().is_empty() && part.trim_ascii().iter().all(|&byte| is_name_byte(byte));
    let is_run_of = |mark: u8| text.len() >= 3 && text.iter().all(|&byte| byte == mark);
    matches!(text, [b'<', .., b'>'])
        || is_run_of(b'.')
        || is_run_of(b'_')
        || text == "…".as_bytes()
        || (text.contains(&b'|') && text.split(|&byte| byte == b'|').all(is_word))
}

fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    bytes.chunks(LONGEST_WORD).for_each(|block| hasher.write(&block.to_ascii_lowercase()));
    hasher.finish()
}
