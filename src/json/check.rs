//! Checks that an object or array is strict JSON, and finds its end, in one pass.

use super::outline::Outline;
use super::{number, string};
use crate::text::{Window, is_space};

const MAX_DEPTH: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Problem {
    /// The text ended while it was still valid.
    Cut,
    Syntax,
    TooDeep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub problem: Problem,
    pub at: usize,
}

impl Problem {
    pub fn at(self, at: usize) -> Fault {
        Fault { problem: self, at }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Cut => "stops short",
            Self::Syntax => "is not valid JSON",
            Self::TooDeep => "is nested more than 128 deep",
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Expect {
    Key,
    #[default]
    Value,
    RestOfString,
    Separator,
}

/// Reusable, so that a million small objects cost no allocation each. Its offsets count from the start of the value.
#[derive(Default)]
pub struct Checker {
    /// Where to carry on once more text has arrived.
    resume: (usize, Expect),
    open: Vec<usize>,
    outline: Outline,
    first_object: Option<usize>,
}

impl Checker {
    /// Checks the value at `start`, reading as far as it goes. Returns its end.
    pub fn check(&mut self, window: &mut Window, start: usize) -> Result<usize, Fault> {
        self.reset();
        loop {
            let fault = match self.advance(window.rest(start)) {
                Ok(length) => return Ok(start + length),
                Err(fault) => fault,
            };
            let end = window.end();
            if fault.problem == Problem::Cut {
                // The unfinished token is read again; doubling it each time keeps that linear.
                window.reach(end + 1 + (end - start - self.resume.0));
            }
            if window.end() == end {
                return Err(fault.problem.at(start + fault.at));
            }
        }
    }

    /// Checks the value that starts `text`. Returns its length.
    pub fn check_slice(&mut self, text: &[u8]) -> Result<usize, Fault> {
        self.reset();
        self.advance(text)
    }

    /// Of the object that was checked last.
    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    /// The brackets that were open where the last check failed, outermost first.
    pub fn open_brackets(&self) -> &[usize] {
        &self.open
    }

    /// The first object with anything in it that the last check entered.
    pub fn first_object(&self) -> Option<usize> {
        self.first_object
    }

    fn reset(&mut self) {
        self.resume = (0, Expect::Value);
        self.open.clear();
        self.outline.clear();
        self.first_object = None;
    }

    fn advance(&mut self, text: &[u8]) -> Result<usize, Fault> {
        let (mut at, mut expect) = self.resume;
        loop {
            if expect == Expect::Key {
                self.resume = (at, expect);
                (at, expect) = (self.key(text, at)?, Expect::Value);
            }
            if expect == Expect::Value {
                self.resume = (at, expect);
                (at, expect) = self.value(text, at)?;
            }
            if expect == Expect::RestOfString {
                at = string::check_rest(text, at).inspect_err(|fault| self.resume = (fault.at, expect))?;
                expect = Expect::Separator;
            }
            while expect == Expect::Separator {
                let Some(&opener) = self.open.last() else { return Ok(at) };
                self.resume = (at, expect);
                (at, expect) = self.separator(text, at, text[opener])?;
            }
        }
    }

    #[inline(always)]
    fn key(&mut self, text: &[u8], at: usize) -> Result<usize, Fault> {
        let start = past(b'"', text, at)?;
        let end = string::check_rest(text, start)?;
        if self.open.len() == 1 {
            self.outline.note_key(text[start], end);
        }
        past(b':', text, end)
    }

    #[inline(always)]
    fn value(&mut self, text: &[u8], at: usize) -> Result<(usize, Expect), Fault> {
        let (at, byte) = next_token(text, at)?;
        let end = match byte {
            b'"' => return Ok((at + 1, Expect::RestOfString)),
            b'{' | b'[' => return self.enter(text, at, byte),
            b't' => literal(b"true", text, at)?,
            b'f' => literal(b"false", text, at)?,
            b'n' => literal(b"null", text, at)?,
            _ => number::check(text, at)?,
        };
        Ok((end, Expect::Separator))
    }

    #[inline(always)]
    fn enter(&mut self, text: &[u8], at: usize, opener: u8) -> Result<(usize, Expect), Fault> {
        if self.open.len() == MAX_DEPTH {
            return Err(Problem::TooDeep.at(at));
        }
        let (inside, byte) = next_token(text, at + 1)?;
        if byte == closer(opener) {
            return Ok((inside + 1, Expect::Separator));
        }
        if opener == b'{' {
            self.first_object.get_or_insert(at);
        }
        self.open.push(at);
        Ok((inside, first_in(opener)))
    }

    #[inline(always)]
    fn separator(&mut self, text: &[u8], value_end: usize, opener: u8) -> Result<(usize, Expect), Fault> {
        let (at, byte) = next_token(text, value_end)?;
        if self.open.len() == 1 && opener == b'{' {
            self.outline.note_value(value_end);
        }
        if byte == b',' {
            Ok((at + 1, first_in(opener)))
        } else if byte == closer(opener) {
            self.open.pop();
            Ok((at + 1, Expect::Separator))
        } else {
            Err(Problem::Syntax.at(at))
        }
    }
}

pub fn closer(opener: u8) -> u8 {
    if opener == b'{' { b'}' } else { b']' }
}

fn first_in(opener: u8) -> Expect {
    if opener == b'{' { Expect::Key } else { Expect::Value }
}

#[inline(always)]
fn next_token(text: &[u8], mut at: usize) -> Result<(usize, u8), Fault> {
    loop {
        match text.get(at) {
            Some(&byte) if byte > b' ' || !is_space(byte) => return Ok((at, byte)),
            Some(_) => at += 1,
            None => return Err(Problem::Cut.at(at)),
        }
    }
}

#[inline(always)]
fn past(wanted: u8, text: &[u8], at: usize) -> Result<usize, Fault> {
    let (at, byte) = next_token(text, at)?;
    if byte == wanted { Ok(at + 1) } else { Err(Problem::Syntax.at(at)) }
}

#[inline(always)]
fn literal(word: &[u8], text: &[u8], at: usize) -> Result<usize, Fault> {
    match &text[at..] {
        rest if rest.starts_with(word) => Ok(at + word.len()),
        rest if word.starts_with(rest) => Err(Problem::Cut.at(at)),
        _ => Err(Problem::Syntax.at(at)),
    }
}
