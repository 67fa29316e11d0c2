//! The three results.

/// Ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Token {
    Pass,
    Insufficient,
    Fail,
}

impl Token {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "WORK_VERIFIED",
            Self::Insufficient => "INSUFFICIENT_EVIDENCE",
            Self::Fail => "HOLLOW_SUCCESS",
        }
    }
}
