//! What an object's own fields say against the work, whatever its verdict or its findings are.

use super::findings::{Entry, WORD_REACH};
use crate::decoration;
use crate::json::{Field, Object, Value};
use crate::lexicon::{FALSE, NO_ERROR, OTHER_VERDICT_KEYS, SUCCESS_KEYS};
use crate::problem::ProblemKind;
use crate::scan::{opens_with_refusal, opens_with_verdict_against, opens_without_pass};
use crate::sentence::says_nothing;
use crate::text::is_one_of;
use crate::words::Words;

pub enum Claim {
    Error(String),
    Objection { key: &'static str, value: String, fails: bool },
}

impl From<Claim> for ProblemKind {
    fn from(claim: Claim) -> Self {
        match claim {
            Claim::Error(message) => Self::AgentError(message),
            Claim::Objection { key, value, .. } => Self::Contradiction { key, value },
        }
    }
}

/// The fields in `judged` are left to the verdict or the condition that reads them.
pub fn claims(object: &Object, judged: &[Field], words: &Words) -> Vec<Claim> {
    let is_judged = |key: &str| judged.iter().any(|field| field.first_key().eq_ignore_ascii_case(key));
    let values = |key: &'static str| Entry(object).values(key).filter(move |_| !is_judged(key));
    let texts = |keys: &'static [&'static str]| {
        let plain = move |key| values(key).filter(|value| !value.is_container());
        keys.iter().flat_map(move |&key| plain(key).map(move |value| (key, value.start(WORD_REACH).trim().to_owned())))
    };
    let objection = |(key, value)| Claim::Objection { key, value, fails: false };

    let mut all: Vec<Claim> = values("error").filter_map(error).map(Claim::Error).collect();
    for (key, value) in texts(&["overall_correctness"]) {
        if value.eq_ignore_ascii_case("patch is incorrect") {
            all.push(Claim::Objection { key, value, fails: true });
        }
    }
    for (key, value) in texts(OTHER_VERDICT_KEYS) {
        if value.eq_ignore_ascii_case("error") {
            all.push(Claim::Error(value));
        } else if opens_without_pass(&value, words) || opens_with_refusal(&value) {
            all.push(objection((key, value)));
        }
    }
    all.extend(texts(SUCCESS_KEYS).filter(|(_, value)| is_one_of(value, FALSE)).map(objection));
    all.extend(
        texts(&["summary"])
            .filter(|(_, value)| opens_with_refusal(value) || opens_with_verdict_against(value, words))
            .map(objection),
    );
    all
}

/// The claims of an object with a verdict. If `field` is a path, the object at its end has a say too.
pub fn beside_verdict(object: &Object, field: &Field, conditions: &[Field], words: &Words) -> Vec<Claim> {
    let judged = [conditions, std::slice::from_ref(field)].concat();
    let mut all = claims(object, &judged, words);
    if let Some(parent) = field.parent()
        && let Some(inner) = parent.values(object, 1).pop()
    {
        let within = |field: &Field| Some(Field::new(field.name().strip_prefix(parent.name())?.strip_prefix('.')?));
        all.extend(claims(&Object::of(inner), &Vec::from_iter(judged.iter().filter_map(within)), words));
    }
    all
}

/// Its words, unless it says that there was none.
fn error(value: Value) -> Option<String> {
    let object = Object::of(value);
    match Entry(&object).message().or(value.string()) {
        Some(message) if message.is_blank() || says_there_was_none(&message.start(WORD_REACH)) => None,
        Some(message) => Some(message.start(WORD_REACH).into()),
        None => (value.0 == "true").then(String::new),
    }
}

fn says_there_was_none(error: &str) -> bool {
    says_nothing(error) || is_one_of(decoration::strip(error), NO_ERROR)
}
