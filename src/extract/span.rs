//! The part of the scan that reads from an opening bracket to its match: candidates, damage and repair.

use std::ops::Range;
use std::rc::Rc;

use super::event::Rank;
use super::opener::Opener;
use super::scan::{Scanner, Zone};
use super::{Damage, DamageKind, Event, Found, Hint, Standing, fence};
use crate::json::repair::{self, Ending, Span};
use crate::json::{Fault, Problem, Value, string};
use crate::text::{Place, Window, run_length};

/// Without `--repair` a span is mended only to suggest the flag, which is not worth much memory.
const MEND_FOR_HINT: usize = 256 << 10;
const UNQUOTED_SAMPLE: usize = 4096;

/// What all the objects of one span share.
#[derive(Clone, Copy)]
struct Setting {
    standing: Standing,
    rank: Rank,
    at_end: bool,
    opens_input: bool,
    starts_line: bool,
}

impl Setting {
    const IN_DAMAGE: Self = Self {
        standing: Standing::InDamage,
        rank: Rank::InDamage,
        at_end: false,
        opens_input: false,
        starts_line: false,
    };

    fn found<'a>(self, object: Value<'a>, buffer: &'a Rc<Vec<u8>>, place: Place, repaired: bool) -> Found<'a> {
        let Self { standing, rank, at_end, opens_input, starts_line } = self;
        Found { object, place, standing, rank, repaired, at_end, opens_input, starts_line, buffer }
    }
}

impl Scanner<'_, '_> {
    #[inline]
    pub fn bracket(&mut self, at: usize, byte: u8) -> usize {
        // An object that parses has shown that it opens one. If it does not, the prober remembers why.
        if self.window.rest(at).starts_with(b"{\"")
            && let Ok(end) = self.prober.check(self.window, at)
        {
            return self.whole(at, end);
        }
        let opener = match byte {
            b'{' => self.openers.object(self.window, at),
            _ => self.openers.array(self.window, &mut self.prober, at),
        };
        match opener {
            Opener::Span => return self.span(at),
            Opener::UnquotedKey if self.rules.repair => return self.span(at),
            Opener::UnquotedKey => self.suggest_repair(at),
            Opener::Cut => self.observer.see(Event::Damage(Damage::cut(DamageKind::Cut, self.window.place(at)))),
            Opener::Prose => {}
        }
        at + 1
    }

    /// Reads the span that opens at `start`, and returns its end.
    pub fn span(&mut self, start: usize) -> usize {
        match self.prober.check(self.window, start) {
            Ok(end) => self.whole(start, end),
            Err(fault) => self.damaged(start, fault),
        }
    }

    /// Reports the objects in the span that the prober checked last.
    fn whole(&mut self, start: usize, end: usize) -> usize {
        self.tell_text(start);
        let mut setting = self.setting(start, end);
        if self.window.rest(start).starts_with(b"{") {
            self.object(start..end, setting);
            return end;
        }
        let mut at = start;
        while let Some(gap) = next_object(self.window.slice(at..end)) {
            let object = at + gap;
            // Checked again for its outline, which spares each look-up a walk.
            at = self.prober.check(self.window, object).unwrap_or(end);
            self.object(object..at, setting);
            setting.opens_input = false;
        }
        end
    }

    fn setting(&mut self, start: usize, end: usize) -> Setting {
        Setting {
            standing: Standing::Candidate,
            rank: self.fences.rank(),
            at_end: self.is_at_end(end),
            opens_input: start == self.first,
            starts_line: self.starts_line(start),
        }
    }

    /// Reports the object that the prober checked last.
    fn object(&mut self, range: Range<usize>, setting: Setting) {
        let place = self.window.place(range.start);
        let object = Value::outlined(self.window.slice(range.clone()), self.prober.checker.outline());
        let found = setting.found(object, self.window.buffer(), place, false);
        if setting.standing == Standing::Candidate && self.observer.claims(&found) {
            (self.origin, self.told) = (range.end, range.end);
            self.window.release(range.end);
        } else {
            self.observer.see(Event::Object(found));
        }
    }

    fn damaged(&mut self, start: usize, fault: Fault) -> usize {
        self.tell_text(start);
        let Span { end, ending, mended } = self.measure(start, fault);
        let kind = match (ending, &mended) {
            (Ending::Cut, _) => DamageKind::Cut,
            (_, Some(_)) if self.rules.repair => DamageKind::Repaired,
            (_, Some(_)) => DamageKind::Mendable,
            (Ending::BrokenOff, None) if fault.at >= end => DamageKind::Broken(Problem::Cut),
            (_, None) => DamageKind::Broken(fault.problem),
        };
        let like_record = self.starts_line(start) && self.window.rest(start).starts_with(b"{\"");
        let (place, fault) = (self.window.place(start), self.window.place_ahead(fault.at.min(end)));
        if let Some(mended) = mended.filter(|_| self.rules.repair) {
            let setting = self.setting(start, end);
            self.repaired(Rc::new(mended), place, setting);
        }
        let votes_before = self.votes;
        self.zone = if kind == DamageKind::Repaired { Zone::Repaired } else { Zone::Damaged };
        let end = self.search_damage(start + 1, end);
        self.zone = Zone::Prose;
        let holds_vote = self.votes > votes_before;
        self.observer.see(Event::Damage(Damage { kind, place, fault, holds_vote, like_record, outside: false }));
        end
    }

    fn measure(&mut self, start: usize, fault: Fault) -> Span {
        let mend_limit = if self.rules.repair { usize::MAX } else { MEND_FOR_HINT };
        if self.observer.expects_records() {
            repair::walk(self.window, start, starts_fence_or_record, mend_limit)
        } else if fault.problem == Problem::Cut {
            Span { end: self.window.end(), ending: Ending::Cut, mended: None }
        } else {
            repair::walk(self.window, start, fence::starts_fence, mend_limit)
        }
    }

    fn repaired(&mut self, json: Rc<Vec<u8>>, place: Place, setting: Setting) {
        let mut at = 0;
        while let Some(gap) = next_object(&json[at..]) {
            let start = at + gap;
            at = self.prober.checker.check_slice(&json[start..]).map_or(json.len(), |length| start + length);
            let object = Value::outlined(&json[start..at], self.prober.checker.outline());
            self.observer.see(Event::Object(setting.found(object, &json, place, true)));
        }
    }

    /// Finds the votes and whole objects in damage. An object that a stray quote made straddle `end` extends it.
    fn search_damage(&mut self, mut at: usize, mut end: usize) -> usize {
        let mut object_end = at;
        loop {
            at = self.next_mark(at);
            if at >= end {
                return end;
            }
            match self.window.byte(at) {
                Some(b':') => self.pair(at),
                Some(b'<') => self.angle(at),
                Some(b'{') if at >= object_end => {
                    if let Some(whole_end) = self.prober.whole_object(self.window, at) {
                        self.object(at..whole_end, Setting::IN_DAMAGE);
                        (object_end, end) = (whole_end, end.max(whole_end));
                    }
                }
                _ => {}
            }
            at += 1;
        }
    }

    fn suggest_repair(&mut self, at: usize) {
        if !self.wants_hints(at) || at < self.hints_from {
            return;
        }
        let mut sample = Window::over(self.window.peek(at, UNQUOTED_SAMPLE).to_vec(), Place::START);
        let span = repair::walk(&mut sample, 0, fence::starts_fence, MEND_FOR_HINT);
        self.hints_from = at + span.end;
        if span.mended.is_some() {
            self.observer.see(Event::Hint(Hint::Repair));
        }
    }
}

/// Where the next object starts in checked JSON, from a position outside any object or string.
fn next_object(json: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += run_length(&json[at..], |byte| !matches!(byte, b'{' | b'"'));
        match json.get(at)? {
            b'{' => return Some(at),
            _ => at = string::end(json, at),
        }
    }
}

fn starts_fence_or_record(window: &mut Window, line_start: usize) -> bool {
    window.byte(line_start) == Some(b'{') || fence::starts_fence(window, line_start)
}
