//! Where and how text stops being JSON.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    /// The text ended while it was still valid.
    Cut,
    Syntax,
    TooDeep,
    NoMemory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    pub flaw: Flaw,
    pub at: usize,
}

impl Flaw {
    pub fn at(self, at: usize) -> Fault {
        Fault { flaw: self, at }
    }
}
