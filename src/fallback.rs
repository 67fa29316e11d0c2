//! Why input gave no usable answer. Bad input is a value here, never an error.

use std::fmt;

/// The fixed list of causes. Scripts match on their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    NoInput,
    Unreadable,
    TooLarge,
    NoJson,
    Malformed,
    Truncated,
    Conflict,
    NoField,
    UnknownWord,
    Invalid,
    Unmet,
    AgentError,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Self::NoInput => "no-input",
            Self::Unreadable => "unreadable",
            Self::TooLarge => "too-large",
            Self::NoJson => "no-json",
            Self::Malformed => "malformed",
            Self::Truncated => "truncated",
            Self::Conflict => "conflict",
            Self::NoField => "no-field",
            Self::UnknownWord => "unknown-word",
            Self::Invalid => "invalid",
            Self::Unmet => "unmet",
            Self::AgentError => "agent-error",
        }
    }

    pub fn because(self, detail: impl Into<String>) -> Fallback {
        Fallback { cause: self, detail: detail.into(), remedy: None }
    }
}

#[derive(Clone, Debug)]
pub struct Fallback {
    pub cause: Cause,
    /// What is wrong, and where.
    pub detail: String,
    pub remedy: Option<String>,
}

impl Fallback {
    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    pub fn blank_input() -> Self {
        Cause::NoInput.because("the input is empty").remedy("check that the step before this one wrote something")
    }
}

impl fmt::Display for Fallback {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "[{}]: {}", self.cause.name(), self.detail)
    }
}
