//! Takes the findings out of each sighting: severities go to the tally, everything else to the review.

use super::entry::{self, Entry, Rating};
use super::lists::{Group, Walker};
use super::model::{Review, Severity};
use super::severity::Severities;
use super::tally::{Reader, Tally};
use crate::decide::evidence::Evidence;
use crate::decide::vote::Poll;
use crate::problem::{Kind, Problem};
use crate::scan::{Candidate, Clue, Damage, Rank, SEVERITY_KEYS, Seen, Sighting, is_template};
use crate::standing::Standing;
use crate::text;

pub fn collect<'a>(
    evidence: &Evidence<'a>,
    poll: &Poll,
    severities: &Severities,
    reader: Reader,
    is_heard: impl Fn(&Sighting) -> bool,
) -> Result<(Tally<'a>, Review), Problem> {
    let (mut tally, mut review, mut loose) = (Tally::default(), Review::default(), Loose::default());
    // The damaged span that the sightings are in, and how many findings blocked before it.
    let (mut damage, mut blocking_before): (Option<&Sighting>, _) = (None, 0);
    for sighting in evidence.sightings {
        if let Seen::Damage(_) = sighting.seen {
            (damage, blocking_before) = (Some(sighting), review.counts.blocking);
            (loose.message, loose.blocks) = (None, false);
        }
        let span = damage.filter(|span| span.holds(sighting));
        // The objects in a mended span are seen twice, and a whole finding in damage is seen as its pieces too.
        let is_counted = review.counts.blocking
            > if span.is_some_and(|span| matches!(span.seen, Seen::Damage(Damage::Mended))) {
                0
            } else {
                blocking_before
            };
        let only_blocks = sighting.standing == Standing::Damaged || poll.is_template(sighting);
        let mut walker = Walker {
            evidence,
            severities,
            reader,
            sighting,
            only_blocks,
            tally: &mut tally,
            review: &mut review,
            entries: None,
        };
        match &sighting.seen {
            Seen::Object(_) if !is_heard(sighting) => {}
            Seen::Object(_)
                if only_blocks && is_counted && span.is_some_and(|span| !span.is_broken() && !span.is_cut()) => {}
            Seen::Object(candidate) => read_object(&mut walker, candidate, !poll.of(sighting).is_empty()),
            Seen::Item(priority, text) => {
                let severity = severities.of(priority).unwrap_or(Severity::Error);
                walker.add(severity, Some(text), || entry::from_sentence(severity, text, None));
            }
            Seen::Clue(clue) => loose.note(clue, span, is_counted, &mut walker),
            _ => {}
        }
        if let Some(entries) = walker.entries {
            tally.has_result |= sighting.standing == Standing::Own && !only_blocks;
            tally.results.push((sighting, entries));
        }
    }
    if review.diagnostics.len() > evidence.limit() {
        return Err(Kind::TooMany(evidence.limit()).into());
    }
    let unread = loose.problem(evidence, reader);
    tally.doubt = if reader == Reader::Gate { tally.doubt.or(unread) } else { unread.or(tally.doubt) };
    Ok((tally, review))
}

/// An object may hold lists of findings, and may be a finding itself.
fn read_object(walker: &mut Walker, Candidate { object, is_in_array }: &Candidate, is_voter: bool) {
    walker.holder(object, &Group::default());
    let (entry, holds_list) = (Entry(object), walker.entries.is_some());
    if entry.message().is_some() && is_finding(walker, entry, *is_in_array, is_voter) {
        walker.finding(object, &Group::default());
    }
    let stands_alone = walker.sighting.standing == Standing::Own && walker.sighting.rank == Rank::Prose && !is_in_array;
    let starts_line = || text::starts_line(walker.evidence.part(walker.sighting).text(), walker.sighting.at);
    if walker.reader == Reader::LoadFindings && !holds_list && stands_alone && starts_line() {
        walker.stated_outcome(entry, 1);
    }
}

/// A `level` or a `priority` alone may be that of a log line, or of the task that a verdict is about.
fn is_finding(walker: &Walker, entry: Entry, is_in_array: bool, is_voter: bool) -> bool {
    let (holds_list, is_loading) = (walker.entries.is_some(), walker.reader == Reader::LoadFindings);
    let has_severity = !matches!(entry.rating(&["severity", "blocking"], walker.severities), Rating::Absent);
    let has_priority = || entry.values("priority").next().is_some();
    match entry.rating(&SEVERITY_KEYS, walker.severities) {
        Rating::Known(Severity::Error) => has_severity || !is_voter,
        Rating::Known(Severity::Warning) => {
            !holds_list && (has_severity || entry.path().is_some() || (is_in_array && has_priority()))
        }
        Rating::Unknown(word) => {
            has_severity
                && (is_in_array || is_loading)
                && !is_template(&word.text(), &walker.evidence.settings.rules.words)
        }
        Rating::Absent => is_in_array && !holds_list && is_loading && follows_finding(walker),
    }
}

/// Whether a finding came before it in its array.
fn follows_finding(walker: &Walker) -> bool {
    walker.tally.results.last().is_some_and(|(earlier, _)| earlier.holds(walker.sighting))
}

/// The pieces of findings that lie outside any whole object.
#[derive(Default)]
struct Loose<'a> {
    list: Option<&'a Sighting<'a>>,
    /// A severity that may block, and whether it is in damage.
    severity: Option<&'a Sighting<'a>>,
    is_severity_in_damage: bool,
    /// What the present damaged span has shown.
    message: Option<&'a str>,
    blocks: bool,
}

impl<'a> Loose<'a> {
    fn note(&mut self, clue: &'a Clue<'a>, span: Option<&Sighting>, is_counted: bool, walker: &mut Walker<'a, '_>) {
        match clue {
            Clue::List => _ = self.list.get_or_insert(walker.sighting),
            Clue::Message(message) => self.message = Some(message),
            Clue::Severity(key, word) => {
                let severity = walker.severities.under(key, word);
                let is_unknown = severity.is_none()
                    && *key == SEVERITY_KEYS[0]
                    && !is_template(word, &walker.evidence.settings.rules.words);
                self.blocks = span.is_some() && severity == Some(Severity::Error);
                if severity == Some(Severity::Error) || is_unknown {
                    self.is_severity_in_damage |= self.blocks && *key == SEVERITY_KEYS[0];
                    self.severity.get_or_insert(walker.sighting);
                }
            }
        }
        if let Some(message) = self.message.filter(|_| self.blocks && span.is_some() && !is_counted) {
            walker.add(Severity::Error, Some(message), || entry::from_sentence(Severity::Error, message, None));
        }
    }

    /// `load-findings` must have read every list. A gate only needs to know that none of them blocks.
    fn problem(&self, evidence: &Evidence, reader: Reader) -> Option<Problem> {
        let list = self.list.filter(|_| reader == Reader::LoadFindings || self.severity.is_some());
        let piece = list.or(self.severity.filter(|_| self.is_severity_in_damage))?;
        Some(
            evidence
                .damage_around(piece)
                .map_or_else(|| Kind::LooseList.at(evidence.place(piece)), |span| evidence.damage(span)),
        )
    }
}
