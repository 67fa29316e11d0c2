//! The part of the scan that reads from a `<`: verdict tags and reasoning tags.

use super::event::Rank;
use super::scan::{LOOKAHEAD, Scanner, Zone};
use super::{Damage, DamageKind, Event, Hint, Source, reasoning, tag};
use crate::text::{is_indent, is_name_byte};

impl Scanner<'_, '_> {
    pub fn angle(&mut self, at: usize) {
        if !self.window.byte(at + 1).is_some_and(|byte| byte == b'/' || is_name_byte(byte)) {
            return;
        }
        if self.rules.tag.is_some() || (self.rules.reads_prose && self.wants_hints(at)) {
            self.element(at);
        }
        match reasoning::tag_at(self.window, at) {
            Some((tag, _)) if self.zone != Zone::Repaired => self.reasoning_tag(at, tag),
            _ => {}
        }
    }

    fn reasoning_tag(&mut self, at: usize, tag: tag::Tag) {
        let place = self.window.place(at);
        if tag.closes {
            self.tell_text(at);
            let from = self.reasoning.take().map_or(self.first, |(opened, _)| opened.offset);
            self.observer.see(Event::Retract { from, tag: place });
            self.origin = at + tag.length;
        } else if !matches!(self.reasoning, Some((_, true))) {
            let starts_block = self.starts_line(at) && self.fences.rank() == Rank::Prose;
            self.reasoning = self.reasoning.filter(|_| !starts_block).or(Some((place, starts_block)));
        }
    }

    fn element(&mut self, at: usize) {
        let starts_line = self.can_answer() && self.starts_line(at);
        let text = self.window.peek(at, LOOKAHEAD);
        let Some(element) = tag::element(text) else { return };
        let is_wanted = self.rules.tag.as_ref().is_some_and(|name| element.name.eq_ignore_ascii_case(name.as_bytes()));
        let word = String::from_utf8_lossy(element.content).into_owned();
        let is_known = self.rules.words.meaning(&word).is_some();
        let is_alone =
            starts_line && element.length.is_some_and(|length| ends_line(&text[length..], text.len() < LOOKAHEAD));
        let end = at + element.length.unwrap_or(0);
        if !is_wanted {
            if is_alone && is_known {
                self.observer.see(Event::Hint(Hint::Tag(String::from_utf8_lossy(element.name).into_owned())));
            }
        } else if word.is_empty() || word.starts_with(['{', '[', '`']) {
            // A tag around JSON leaves the voting to the JSON.
        } else if is_alone {
            self.vote(Some(&word), Source::Tag, at, end);
        } else if is_known {
            self.vote(Some(&word), Source::Mention, at, end);
        } else if starts_line && element.length.is_none() {
            self.observer.see(Event::Damage(Damage::cut(DamageKind::UnclosedTag, self.window.place(at))));
        }
    }
}

fn ends_line(rest: &[u8], is_whole: bool) -> bool {
    rest.iter().find(|&&byte| !is_indent(byte)).map_or(is_whole, |&byte| byte == b'\n')
}
