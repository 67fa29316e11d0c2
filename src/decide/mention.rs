//! A pass that a sentence runs through, as in `You asked me to reply {"verdict": "PASS"} when I am done.`

use super::ballot::{Ballot, Weight};
use super::evidence::Evidence;
use crate::scan::starts_fence;
use crate::text::{head, tail};

/// How much is read on each side, which is room for a word's markup.
const REACH: usize = 32;
const OPENING_MARKS: [char; 12] = [' ', '\t', '\u{a0}', '`', '*', '_', '"', '\'', '“', '‘', '«', '('];
const CLOSING_MARKS: [char; 12] = [' ', '\t', '\u{a0}', '`', '*', '_', '"', '\'', '”', '’', '»', ')'];
const COMMAS: [char; 4] = [',', '，', '、', '،'];

/// A mention still has to agree with the answer. A nonce has a stricter rule, by which no word may follow a pass.
pub fn set_aside(ballots: &mut [Ballot], evidence: &Evidence) {
    if evidence.settings.scan.nonce.is_some() {
        return;
    }
    for ballot in ballots {
        if ballot.passes() && ballot.can_answer() && is_mention(ballot.sighting, evidence) {
            ballot.weight = Weight::MustAgree;
        }
    }
}

/// Whether the sighting is an object with a word right before it on its line, and a word or a comma right after.
pub fn is_mention(index: usize, evidence: &Evidence) -> bool {
    let sighting = &evidence[index];
    let text = evidence.part(index).text();
    sighting.object().is_some()
        && ends_with_word(tail(&text[..sighting.span.start], REACH))
        && goes_on(head(&text[sighting.span.end..], REACH))
}

fn ends_with_word(before: &str) -> bool {
    let opens_fence = before.rsplit('\n').next().is_some_and(starts_fence);
    let before = before.strip_suffix("<code>").unwrap_or(before);
    before.trim_end_matches(OPENING_MARKS).ends_with(char::is_alphanumeric) && !opens_fence
}

fn goes_on(after: &str) -> bool {
    let after = after.strip_prefix("</code>").unwrap_or(after);
    after.trim_start_matches(CLOSING_MARKS).starts_with(|next: char| next.is_alphanumeric() || COMMAS.contains(&next))
}
