//! Takes the findings out of each sighting: what decides becomes a ballot, and the rest goes to the review.

use super::entry::{self, Entry};
use super::model::{Details, Dropped, Finding, MOST_SHOWN, Review, Severity};
use super::pieces::Pieces;
use super::policy::{Judged, Policy, Rater, Surroundings};
use super::severity::{Severities, WORD_REACH};
use super::walk::{Context, WalkEvent, Walker};
use crate::decide::ballot::{Ballot, Vote, Weight, Word, cast_by, is_voter};
use crate::decide::claims::{Claim, claims};
use crate::decide::evidence::Evidence;
use crate::decide::pick::Selection;
use crate::decide::settings::SHOWN_BYTES;
use crate::decoration;
use crate::json::{Object, Type, Value};
use crate::lexicon::NOTE_LABELS;
use crate::problem::{ProblemKind, sample};
use crate::scan::{BrokenSpan, Candidate, Clue, FenceKind, Seen, count_in};
use crate::source::Source;
use crate::text::{UNFILLED, is_blank, is_one_of, is_unfilled, starts_line};
use crate::token::Token;

#[derive(Default)]
pub struct Collected<'a> {
    /// The first of each kind, in the order of the text.
    pub ballots: Vec<Ballot<'a>>,
    pub review: Review,
    /// The sightings that hold findings, and how many each.
    pub results: Vec<(usize, usize)>,
}

pub fn collect<'a>(selection: &Selection<'_, 'a>, severities: &Severities, policy: Policy) -> Collected<'a> {
    let evidence = selection.evidence;
    let rater = Rater {
        policy,
        severities,
        words: &evidence.settings.scan.words,
        was_asked: evidence.settings.scan.nonce.is_some(),
    };
    let mut collector = Collector {
        evidence,
        rater: &rater,
        found: Collected::default(),
        sighting: 0,
        only_blocks: false,
        entries: None,
    };
    let mut pieces = Pieces::default();
    // The last damaged span, and how many findings blocked before it.
    let (mut damage, mut blocking_before) = (None, 0);
    for (index, sighting) in evidence.sightings.iter().enumerate() {
        let blocking = collector.found.review.counts.blocking;
        if let Seen::Damage(kind) = sighting.seen {
            (damage, blocking_before) = (Some(sighting), if kind == BrokenSpan::Repaired { 0 } else { blocking });
            pieces.enter_span();
        }
        let span = damage.filter(|span| span.holds(sighting));
        // The objects in a repaired span are seen twice, and a whole finding in damage is seen as its pieces too.
        let is_counted = blocking > blocking_before;
        let is_template = cast_by(index, selection.all).iter().any(Ballot::is_template);
        (collector.sighting, collector.entries) = (index, None);
        collector.only_blocks = sighting.source == Source::Damaged || is_template;
        match &sighting.seen {
            Seen::Object(candidate) => {
                let is_seen_again =
                    collector.only_blocks && span.is_some_and(|span| !span.is_broken() && !span.is_cut());
                if !(selection.passes_over(index) || (is_seen_again && is_counted)) {
                    collector.object(candidate, is_voter(index, selection.all));
                }
            }
            Seen::Item(label, text) => {
                collector.sentence(severities.of(label).unwrap_or(Severity::Error), Some(label), text, None);
                // Neither `- Note: the diff was empty` nor `- Medium: 2` is a list of findings that could pass.
                if is_one_of(label, NOTE_LABELS) || count_in(text).is_some() {
                    collector.entries = None;
                }
            }
            Seen::Clue(clue) => {
                if let Some(message) = pieces.add(index, clue, span.is_some(), &rater)
                    && !is_counted
                {
                    collector.sentence(
                        Severity::Error,
                        None,
                        &message.start(evidence.settings.keep.text_bytes()),
                        None,
                    );
                }
            }
            _ => {}
        }
        collector.close_sighting();
    }
    let mut found = collector.found;
    if let Some((sighting, problem)) = pieces.unread(evidence, policy) {
        found.ballots.push(Ballot { sighting, vote: Vote::Doubt(problem), weight: policy.weight_of_doubt() });
        found.ballots.sort_by_key(|ballot| ballot.sighting);
    }
    found
}

impl Policy {
    /// In a gate, an honest "inconclusive" stands beside findings that cannot be judged.
    fn weight_of_doubt(self) -> Weight {
        if self == Self::Gate { Weight::StopsPass } else { Weight::MustAgree }
    }
}

struct Collector<'c, 'a> {
    evidence: &'c Evidence<'a>,
    rater: &'c Rater<'c>,
    found: Collected<'a>,
    sighting: usize,
    /// In a template or in damage, a finding can block and do nothing else.
    only_blocks: bool,
    /// How many findings the sighting has shown, if it holds any or a list.
    entries: Option<usize>,
}

impl<'a> Collector<'_, 'a> {
    fn object(&mut self, Candidate { object, is_in_array }: &Candidate, has_verdict: bool) {
        let (evidence, sighting) = (self.evidence, &self.evidence[self.sighting]);
        let follows_finding = self.found.results.last().is_some_and(|(earlier, _)| evidence[*earlier].holds(sighting));
        let around = Surroundings { has_verdict, is_in_array: *is_in_array, follows_finding };
        let context = Context { list: self.is_in_loose_list().then_some("findings"), ..Context::default() };
        let mut walker = Walker {
            severities: self.rater.severities,
            visit: &mut |found, context| self.take(found, context, around),
        };
        walker.object(object, &context);
    }

    /// Whether its array follows `"findings":` with no object around the two.
    fn is_in_loose_list(&self) -> bool {
        let (evidence, sighting) = (self.evidence, &self.evidence[self.sighting]);
        let before_array =
            evidence.sightings.partition_point(|other| (other.part, other.at) < (sighting.part, sighting.span.start));
        evidence.sightings[..before_array].last().is_some_and(|key| {
            let gap = || evidence.part(self.sighting).text().get(key.span.end..sighting.span.start);
            matches!(key.seen, Seen::Clue(Clue::List)) && key.part == sighting.part && gap().is_some_and(is_blank)
        })
    }

    fn take(&mut self, found: WalkEvent, context: &Context, around: Surroundings) {
        match found {
            WalkEvent::Object { entry, holds_list } => {
                let judged = match context.list {
                    Some(_) => self.rater.listed(entry, holds_list, context),
                    None if context.depth == 0 => self.rater.alone(entry, holds_list, around),
                    None => self.rater.nested(entry),
                };
                let is_note = judged.is_none() && context.list.is_some() && !holds_list;
                if is_note || matches!(judged, Some(Err(ProblemKind::UnknownSeverity(_) | ProblemKind::NoSeverity))) {
                    self.unrated_entry(entry, &judged, context);
                }
                self.entry(entry, judged, context);
                if self.rater.policy == Policy::LoadFindings && (holds_list || self.stands_alone(context, around)) {
                    self.claims(entry, context);
                }
            }
            WalkEvent::Unreadable(ProblemKind::ListTooDeep) => self.doubt(ProblemKind::ListTooDeep),
            _ if context.is_closed => {}
            WalkEvent::List => _ = self.entries.get_or_insert(0),
            WalkEvent::Sentence(text) => match self.rater.sentence(text, context) {
                (Some(Ok(severity)), message) => {
                    let label = decoration::strip(text[..text.len() - message.len()].trim_end_matches([' ', '*', ':']));
                    let word = Some(label).filter(|label| !label.is_empty()).or(context.severity_word.as_deref());
                    self.sentence(severity, word, message, Some(context));
                }
                (judged, _) => {
                    self.unrated(text, || Finding {
                        details: Some(Box::default()),
                        ..entry::from_sentence(Severity::Warning, text, context.path.clone(), SHOWN_BYTES)
                    });
                    if let Some(Err(kind)) = judged {
                        self.doubt(kind);
                    }
                }
            },
            WalkEvent::Unexamined(list) => self.unexamined(list),
            WalkEvent::NotAList(name, kind) if self.rater.policy == Policy::LoadFindings => {
                self.doubt(ProblemKind::NotAList(name, kind))
            }
            WalkEvent::NotAList(..) => {}
            WalkEvent::Unreadable(kind) => self.doubt(kind),
        }
    }

    /// An object on a line of its own may be the error that the agent wrote in place of its findings.
    fn stands_alone(&self, context: &Context, around: Surroundings) -> bool {
        let sighting = &self.evidence[self.sighting];
        let is_in_own_text =
            sighting.source == Source::Own && sighting.fence_kind == FenceKind::Prose && !around.is_in_array;
        context.depth == 0 && is_in_own_text && starts_line(self.evidence.part(self.sighting).text(), sighting.at)
    }

    fn entry(&mut self, entry: Entry, judged: Judged, context: &Context) {
        let (evidence, sighting) = (self.evidence, self.sighting);
        if judged.is_some() && entry.is_closed().unwrap_or(context.is_closed) {
            // A closed finding that stands alone is still a result, and a clean one.
            if context.depth == 0 {
                self.entries.get_or_insert(0);
            }
            return;
        }
        match judged {
            None => {}
            Some(Ok(severity)) => {
                if !self.only_blocks
                    && let Err(word) = entry.action()
                {
                    self.found.review.drop(|| Dropped::Action(word, evidence.place(sighting)));
                }
                let message = entry.message().map(|message| message.start(WORD_REACH));
                let bytes = evidence.settings.keep.text_bytes();
                let (is_shown, severities) = (self.is_shown(severity), self.rater.severities);
                let word =
                    || entry.severity_word(severity, severities).or(context.severity_word.as_deref().map(Box::from));
                self.add(severity, message.as_deref(), || Finding {
                    details: is_shown.then(|| entry.details(word()).into()),
                    ..entry.finding(severity, context.path.clone(), bytes)
                });
            }
            Some(Err(kind)) => {
                if !self.only_blocks
                    && let ProblemKind::UnknownSeverity(word) = &kind
                {
                    self.found.review.drop(|| Dropped::Severity(word.clone()));
                }
                self.doubt(kind);
            }
        }
    }

    fn unrated_entry(&mut self, entry: Entry, judged: &Judged, context: &Context) {
        let Some(message) = entry.message() else { return };
        if entry.is_closed().unwrap_or(context.is_closed) {
            return;
        }
        let word = if let Some(Err(ProblemKind::UnknownSeverity(word))) = judged { Some(word.as_str()) } else { None };
        self.unrated(&message.start(WORD_REACH), || Finding {
            details: Some(entry.details(word.map(str::trim).filter(|word| !word.is_empty()).map(Box::from)).into()),
            ..entry.finding(Severity::Warning, context.path.clone(), SHOWN_BYTES)
        });
    }

    /// It decides nothing here, but a person will want to read it.
    fn unrated(&mut self, message: &str, finding: impl FnOnce() -> Finding) {
        let (review, room) = (&mut self.found.review, self.evidence.settings.keep.findings.min(MOST_SHOWN));
        if room == 0 || self.only_blocks || is_blank(message) || self.rater.is_filler(message) {
            return;
        }
        review.counts.unrated += 1;
        if review.counts.unrated <= room {
            review.unrated.push(finding());
        }
    }

    fn is_shown(&self, severity: Severity) -> bool {
        let counts = self.found.review.counts;
        (if severity == Severity::Error { counts.blocking } else { counts.advisory }) < MOST_SHOWN
    }

    fn sentence(&mut self, severity: Severity, word: Option<&str>, message: &str, context: Option<&Context>) {
        let (path, bytes) =
            (context.and_then(|context| context.path.clone()), self.evidence.settings.keep.text_bytes());
        let shown = Some(message).filter(|message| !message.is_empty());
        let is_shown = self.is_shown(severity);
        self.add(severity, shown, || Finding {
            details: is_shown.then(|| Details { severity: word.map(Box::from), ..Details::default() }.into()),
            ..entry::from_sentence(severity, message, path, bytes)
        });
    }

    fn add(&mut self, severity: Severity, message: Option<&str>, finding: impl FnOnce() -> Finding) {
        let review = &mut self.found.review;
        let count = match severity {
            Severity::Error => &mut review.counts.blocking,
            Severity::Warning if self.only_blocks => return,
            Severity::Warning => &mut review.counts.advisory,
        };
        *count += 1;
        *self.entries.get_or_insert(0) += 1;
        // The first blocking finding is kept even past the limit, so that no report looks clean.
        let is_first_blocking = severity == Severity::Error && *count == 1;
        if *count <= self.evidence.settings.keep.findings
            && (review.findings.len() < self.evidence.limit() || is_first_blocking)
        {
            review.findings.push(finding());
        }
        if is_first_blocking {
            self.cast(Vote::Blocking(message.map(sample)), Weight::StopsPass);
        }
    }

    fn cast(&mut self, vote: Vote<'a>, weight: Weight) {
        self.found.ballots.push(Ballot { sighting: self.sighting, vote, weight });
    }

    fn doubt(&mut self, kind: ProblemKind) {
        if !self.only_blocks && !self.found.ballots.iter().any(Ballot::is_doubt) {
            self.cast(Vote::Doubt(kind.at(self.evidence.place(self.sighting))), self.rater.policy.weight_of_doubt());
        }
    }

    fn claims(&mut self, entry: Entry, context: &Context) {
        // At the top level, a `verdict` casts a ballot like any other.
        let verdicts = entry.values("verdict").filter(|_| context.depth > 0).filter_map(|verdict| {
            let value = verdict.start(WORD_REACH).into_owned();
            let token = self.rater.words.leaning(&value);
            (token != Some(Token::Pass)).then(|| Claim::Objection {
                key: "verdict",
                value,
                fails: token == Some(Token::Fail),
            })
        });
        for claim in verdicts.chain(claims(entry.0, &[], self.rater.words)) {
            let (text, fails) = match claim {
                Claim::Error(message) => {
                    self.doubt(ProblemKind::AgentError(message));
                    continue;
                }
                Claim::Objection { key, value, fails } => (format!("{key}: {value}"), fails),
            };
            let is_repeat = |earlier: &Ballot| matches!(earlier.vote, Vote::Word(_)) && earlier.fails() == fails;
            if (fails || !self.only_blocks) && !self.found.ballots.iter().any(is_repeat) {
                let word = Word { text: Some(text.into()), meaning: fails.then_some(Token::Fail), ..Word::default() };
                self.cast(Vote::Word(word), Weight::StopsPass);
            }
        }
    }

    fn unexamined(&mut self, list: Value) {
        if self.only_blocks {
            return;
        }
        let (evidence, review) = (self.evidence, &mut self.found.review);
        let lone = Some(list).filter(|list| !matches!(list.kind(), Type::Array | Type::Null));
        let is_template = |entry: &Value| is_unfilled(&entry.start(UNFILLED.len() + 1));
        for entry in list.items().chain(lone).filter(|entry| !is_template(entry)) {
            let Some(unexamined) = Entry(&Object::of(entry)).unexamined(evidence.settings.keep.text_bytes()) else {
                review.drop(|| Dropped::Unexamined(evidence.place(self.sighting)));
                continue;
            };
            if is_unfilled(&unexamined.aspect) {
                continue;
            }
            review.counts.unexamined += 1;
            if review.counts.unexamined <= evidence.settings.keep.findings.min(evidence.limit()) {
                review.unexamined.push(unexamined);
            }
        }
    }

    /// In `load-findings`, the first result in the agent's own words is the answer.
    fn close_sighting(&mut self) {
        let Some(entries) = self.entries else { return };
        self.found.results.push((self.sighting, entries));
        let is_own = self.evidence[self.sighting].source == Source::Own && !self.only_blocks;
        if is_own && self.rater.policy == Policy::LoadFindings && !self.found.ballots.iter().any(Ballot::can_answer) {
            self.cast(Vote::Findings, Weight::Answer);
        }
    }
}
