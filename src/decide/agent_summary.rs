//! The agent's own reason for its answer.

use super::evidence::Evidence;
use crate::decoration;
use crate::json::Object;
use crate::lexicon::REASON_KEYS;
use crate::problem::sample;
use crate::scan::Seen;

const REASON_BYTES: usize = 4096;

pub fn of(evidence: &Evidence, sighting: usize) -> Option<String> {
    match &evidence[sighting].seen {
        Seen::Object(candidate) => {
            let parent =
                evidence.settings.scan.field.parent().and_then(|parent| parent.values(&candidate.object, 1).pop());
            let within = |value| reason_in(&Object::of(value));
            // `--json` puts the agent's object under `answer`, and a later `gate` may read that.
            let in_answer = || candidate.object.named("answer").find_map(|(_, answer)| within(answer));
            parent.and_then(within).or_else(|| reason_in(&candidate.object)).or_else(in_answer)
        }
        Seen::Statement(statement) if statement.word_length > 0 => {
            let is_lead_in = |mark: char| mark.is_whitespace() || "*_`\"]-–—,:;.!".contains(mark);
            let remark =
                statement.value[statement.word_length..].trim_start_matches(is_lead_in).trim_end_matches(['*', ' ']);
            (!decoration::fills(remark)).then(|| sample(remark))
        }
        _ => None,
    }
}

fn reason_in(object: &Object) -> Option<String> {
    let strings = REASON_KEYS.iter().flat_map(|key| object.named(key)).filter_map(|(_, value)| value.string());
    let filled = strings.filter(|reason| !reason.is_unfilled());
    filled.map(|reason| reason.start(REASON_BYTES).trim().to_owned()).find(|reason| !reason.is_empty())
}
