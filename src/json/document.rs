//! Input that must be one JSON object and nothing around it.

use std::ops::Range;

use super::{Checker, Fault, Problem, Value, string};
use crate::fallback::{Cause, Fallback};
use crate::text::{Input, Place, Window, is_space, run_length};

const USE_EXTRACT_JSON: &str = "pipe agent text through `verdict extract-json` first";

pub struct Document {
    text: Vec<u8>,
    object: Range<usize>,
    checker: Checker,
}

impl Document {
    pub fn read(input: Input) -> Result<Self, Fallback> {
        Window::read_whole(input, Self::parse)
    }

    fn parse(text: Vec<u8>) -> Result<Self, Fallback> {
        let place = |at: usize| Place::START.after(&text[..at]);
        let start = run_length(&text, is_space);
        let mut checker = Checker::default();
        let checked = checker.check_slice(&text[start..]).map(|length| {
            let end = start + length;
            (end, end + run_length(&text[end..], is_space))
        });
        match (text[start], checked) {
            (b'{', Ok((end, next))) if next == text.len() => Ok(Self { text, object: start..end, checker }),
            (b'{', Ok((_, next))) => Err(Cause::Malformed
                .because(format!("more text follows the object, at {}", place(next)))
                .remedy(USE_EXTRACT_JSON)),
            (b'{', Err(fault)) if is_cut(&text[start..], fault) => {
                Err(Cause::Truncated.because(format!("the object at {} never closes", place(start))))
            }
            (b'{', Err(Fault { problem, at })) => {
                let fallback =
                    Cause::Malformed.because(format!("the object {} at {}", problem.description(), place(start + at)));
                Err(if problem == Problem::Syntax {
                    fallback.remedy("`verdict extract-json --repair` mends common slips")
                } else {
                    fallback
                })
            }
            (_, Ok((end, next))) if next == text.len() => {
                let kind = Value::new(&text[start..end]).kind();
                Err(Cause::Invalid.because(format!("the input is {}, not an object", kind.description())))
            }
            _ => {
                let cause = if text.contains(&b'{') { Cause::Malformed } else { Cause::NoJson };
                Err(cause
                    .because(format!("the text at {} is not a JSON object", place(start)))
                    .remedy(USE_EXTRACT_JSON))
            }
        }
    }

    pub fn object(&self) -> Value<'_> {
        Value::outlined(&self.text[self.object.clone()], self.checker.outline())
    }

    /// Where `part`, a slice of this document, lies in it.
    pub fn range_of(&self, part: &[u8]) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    pub fn slice(&self, range: Range<usize>) -> &[u8] {
        &self.text[range]
    }

    /// The text of the string whose spelling lies at `range`, made in the document's own memory.
    pub fn into_text(self, range: Range<usize>) -> Vec<u8> {
        let mut text = self.text;
        text.truncate(range.end);
        text.drain(..range.start);
        string::unescape(&mut text);
        text
    }
}

/// A newline that `echo` adds to a cut string does not make it another kind of fault.
fn is_cut(text: &[u8], fault: Fault) -> bool {
    let trimmed = text.trim_ascii_end();
    fault.problem == Problem::Cut
        || (trimmed.len() < text.len()
            && Checker::default().check_slice(trimmed).is_err_and(|fault| fault.problem == Problem::Cut))
}
