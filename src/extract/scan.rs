//! The one pass over the text. This file reads prose; `span.rs` takes over at a bracket and `angle.rs` at a tag.

use super::fence::{self, Fences};
use super::marks::Marks;
use super::opener::Openers;
use super::pair::{self, Around, Reading};
use super::probe::Prober;
use super::{Clue, Damage, DamageKind, Event, Hint, Observer, Rules, Source, Standing, Vote, reasoning};
use crate::text::{LOOKBACK, Place, Window, first_line, is_indent, is_space, looks_wide, run_length, trim_end};

/// How far past a colon or an opening tag its value is looked for.
pub(super) const LOOKAHEAD: usize = 1024;
/// Hints are sought only this far into a text, where they cost nothing that shows.
const HINT_REACH: usize = 32 << 10;
/// How much text is passed over before it is released.
const STRIDE: usize = 16 << 10;

/// Tells `observer` what the text holds. False if it is blank.
pub fn scan(window: &mut Window, rules: &Rules, observer: &mut dyn Observer) -> bool {
    let start = window.start();
    let first = window.skip(start, is_space);
    if window.byte(first).is_none() {
        return false;
    }
    if looks_wide(window.peek(start, 2)) {
        observer.see(Event::Hint(Hint::Encoding));
    }
    let mut scanner = Scanner {
        window,
        rules,
        observer,
        marks: Marks::default(),
        openers: Openers::default(),
        prober: Prober::default(),
        fences: Fences::default(),
        first,
        origin: start,
        told: start,
        hints_from: start,
        reasoning: None,
        zone: Zone::Prose,
        votes: 0,
    };
    scanner.run();
    true
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    Prose,
    Damaged,
    Repaired,
}

pub(super) struct Scanner<'s, 'a> {
    pub window: &'s mut Window<'a>,
    pub rules: &'s Rules,
    pub observer: &'s mut dyn Observer,
    marks: Marks,
    pub openers: Openers,
    pub prober: Prober,
    pub fences: Fences,
    /// The first position that is not white space.
    pub first: usize,
    /// Counts as the start of a line: the start of the text, or the end of a reasoning block or a record.
    pub origin: usize,
    /// The observer has been told the text up to here.
    pub told: usize,
    /// Text before here has been searched for a repair hint.
    pub hints_from: usize,
    /// The open reasoning tag, and whether it starts a block rather than being mentioned.
    pub reasoning: Option<(Place, bool)>,
    pub zone: Zone,
    pub votes: usize,
}

impl Scanner<'_, '_> {
    fn run(&mut self) {
        let mut at = self.skip_reasoning();
        self.lone_answer(at);
        loop {
            at = self.next_mark(at);
            if at - self.told >= STRIDE {
                self.tell_text(at);
            }
            let Some(byte) = self.window.byte(at) else { break };
            at = match byte {
                b'{' | b'[' => self.bracket(at, byte),
                b':' => {
                    self.pair(at);
                    at + 1
                }
                b'<' => {
                    self.angle(at);
                    at + 1
                }
                b'`' | b'~' => self.fence(at),
                _ => at + 1,
            };
        }
        self.tell_text(at);
        if let Some((place, true)) = self.reasoning {
            self.observer.see(Event::Retract { from: place.offset, tag: place });
            self.observer.see(Event::Damage(Damage::cut(DamageKind::UnclosedReasoning, place)));
        }
    }

    #[inline(always)]
    pub fn next_mark(&mut self, at: usize) -> usize {
        // Hints can start at any byte that the sieve would drop, and a short text is not worth building it for.
        if self.wants_hints(at) {
            return at
                + run_length(self.window.rest(at), |byte| !matches!(byte, b'{' | b'[' | b':' | b'<' | b'`' | b'~'));
        }
        self.marks.next(self.window, self.rules, at)
    }

    fn skip_reasoning(&mut self) -> usize {
        let Some(end) = reasoning::block_end(self.window, self.first) else { return self.first };
        self.observer.see(Event::Skipped(self.window.place(self.first)));
        (self.origin, self.told) = (end, end);
        self.window.skip(end, is_space)
    }

    /// Text that is just `{}`, or just a word.
    fn lone_answer(&mut self, at: usize) {
        let text = self.window.peek(at, LOOKAHEAD).trim_ascii_end();
        let end = at + text.len();
        let is_empty_object = matches!(text, [b'{', inside @ .., b'}'] if inside.iter().all(|&byte| is_space(byte)));
        let is_word = self.rules.reads_prose
            && str::from_utf8(text).is_ok_and(|text| {
                let is_one_word =
                    !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
                is_one_word || self.rules.words.meaning(text).is_some()
            });
        if is_empty_object && self.window.is_blank_from(end) {
            self.span(at);
        } else if is_word && self.window.is_blank_from(end) {
            let word = String::from_utf8_lossy(self.window.slice(at..end)).into_owned();
            self.vote(Some(&word), Source::Word, at, end);
        }
    }

    /// Passes on the text up to `at`, and lets the window forget it.
    pub fn tell_text(&mut self, at: usize) {
        if at <= self.told {
            return;
        }
        if self.rules.reads_text {
            let bytes = self.window.slice(self.told..at);
            self.observer.see(Event::Text { offset: self.told, bytes, standing: Standing::Candidate });
        }
        self.told = at;
        self.window.release(at);
    }

    /// As much of the text before `at` as can always be seen, and whether it goes back to the origin.
    fn behind(&self, at: usize) -> (&[u8], bool) {
        let start = at.saturating_sub(LOOKBACK).max(self.origin.min(at));
        (self.window.slice(start..at), start == self.origin)
    }

    pub fn starts_line(&self, at: usize) -> bool {
        let (before, from_start) = self.behind(at);
        trim_end(before, is_indent).last().map_or(from_start, |&byte| byte == b'\n')
    }

    pub fn wants_hints(&self, at: usize) -> bool {
        at - self.first < HINT_REACH
    }

    pub fn is_at_end(&mut self, at: usize) -> bool {
        self.rules.at_end && fence::is_at_end(self.window, at)
    }

    pub fn can_answer(&self) -> bool {
        self.zone == Zone::Prose && !self.fences.in_diff()
    }

    pub fn vote(&mut self, word: Option<&str>, source: Source, start: usize, end: usize) {
        let source = match (source, self.zone) {
            // A repaired span votes with its mended values, so there an unreadable spelling says nothing new.
            (_, Zone::Repaired) if word.is_none() => return,
            (_, Zone::Repaired) => Source::PairInRepair,
            (Source::Pair, Zone::Damaged) => Source::PairInDamage,
            _ => source,
        };
        let Some(vote) = Vote::new(word, &self.rules.words, source, self.window.place(start)) else { return };
        let at_end = source.can_answer() && self.is_at_end(end);
        self.votes += 1;
        self.observer.see(Event::Vote(Vote { at_end, ..vote }));
    }

    pub fn pair(&mut self, colon: usize) {
        let end = colon + 1 + self.window.peek(colon + 1, LOOKAHEAD).len();
        let (before, from_start) = self.behind(colon);
        let after = self.window.slice(colon + 1..end);
        if after.starts_with(b":") {
            return;
        }
        let (can_answer, in_damage, wants_hints) =
            (self.can_answer(), self.zone != Zone::Prose, self.wants_hints(colon));
        let around = Around { before, after, from_start, can_answer, in_damage, wants_hints };
        let Some((key, reading)) = pair::read(&around, self.rules) else { return };
        let start = colon - before.len() + key;
        match reading {
            Reading::Vote { word, source } => {
                let line_end = colon + 1 + if source == Source::Line { first_line(after).len() } else { 0 };
                // A line that runs out of sight may say anything after its word.
                let source = if line_end == colon + 1 + LOOKAHEAD { Source::Mention } else { source };
                self.vote(word.map(String::from).as_deref(), source, start, line_end);
            }
            Reading::Hint(hint) => self.observer.see(Event::Hint(hint)),
            Reading::List | Reading::Severity(_) if self.zone == Zone::Repaired => {}
            Reading::List => self.observer.see(Event::Clue(Clue::List, self.window.place(start))),
            Reading::Severity(word) => {
                let word = word.into_owned();
                self.observer.see(Event::Clue(Clue::Severity(&word), self.window.place(start)));
            }
        }
    }

    fn fence(&mut self, at: usize) -> usize {
        let (end, is_fence) = fence::run_end(self.window, at);
        if is_fence {
            let starts_line = self.starts_line(at);
            self.fences.note(self.window, at, end, starts_line);
        }
        end
    }
}
