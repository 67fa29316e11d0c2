//! Where and how text stops being JSON.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum JsonErrorKind {
    /// The text ended while it was still valid.
    Cut,
    Syntax,
    TooDeep,
    NoMemory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct JsonError {
    pub kind: JsonErrorKind,
    pub at: usize,
}

impl JsonErrorKind {
    pub fn at(self, at: usize) -> JsonError {
        JsonError { kind: self, at }
    }
}
