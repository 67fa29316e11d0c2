//! What a command made of one input, with all that its reports need.

use crate::extract::Trace;
use crate::fallback::Fallback;
use crate::findings::Review;
use crate::text::Excerpt;
use crate::words::Token;

pub struct Decision {
    pub token: Token,
    /// Set if the token is only the safe default.
    pub fallback: Option<Fallback>,
    /// What decided, in words.
    pub reason: String,
    /// What a person could change.
    pub advice: Option<String>,
}

impl Decision {
    pub fn new(token: Token, reason: impl Into<String>) -> Self {
        Self { token, fallback: None, reason: reason.into(), advice: None }
    }

    pub fn advise(self, advice: &str) -> Self {
        Self { advice: Some(advice.to_owned()), ..self }
    }

    pub fn blocked_by(finding: &str) -> Self {
        Self::new(Token::Fail, finding).advise("fix the blocking findings; --advisory makes a severity stop blocking")
    }

    pub fn cause(&self) -> Option<&'static str> {
        self.fallback.as_ref().map(|fallback| fallback.cause.name())
    }
}

impl From<Fallback> for Decision {
    fn from(fallback: Fallback) -> Self {
        let (reason, advice) = (fallback.detail.clone(), fallback.remedy.clone());
        Self { token: Token::Insufficient, fallback: Some(fallback), reason, advice }
    }
}

pub struct Outcome {
    pub decision: Decision,
    /// The chosen object.
    pub answer: Option<Excerpt>,
    pub review: Review,
    pub trace: Trace,
    /// The envelope that was unwrapped.
    pub format: Option<&'static str>,
}

impl From<Fallback> for Outcome {
    fn from(fallback: Fallback) -> Self {
        Self {
            decision: fallback.into(),
            answer: None,
            review: Review::default(),
            trace: Trace::default(),
            format: None,
        }
    }
}
