//! `--require-text` and `--forbid-text`: literal searches over text that arrives in pieces.

use memchr::memmem::Finder;

use crate::extract::{Event, Standing};
use crate::fallback::{Cause, Fallback};
use crate::outcome::Decision;
use crate::text::inert::quote;
use crate::words::Token;

pub struct Phrases<'g> {
    required: Vec<Search<'g>>,
    forbidden: Vec<Search<'g>>,
}

impl<'g> Phrases<'g> {
    pub fn new(required: &'g [String], forbidden: &'g [String]) -> Self {
        let searches = |phrases: &'g [String]| phrases.iter().map(|phrase| Search::new(phrase)).collect();
        Self { required: searches(required), forbidden: searches(forbidden) }
    }

    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::Text { offset, bytes, standing } => {
                let required = self.required.iter_mut().filter(|_| standing == Standing::Candidate);
                required.chain(&mut self.forbidden).for_each(|search| search.feed(offset, bytes));
            }
            Event::Retract { from, .. } => {
                self.required.iter_mut().for_each(|search| _ = search.found.take_if(|at| *at >= from))
            }
            _ => {}
        }
    }

    pub fn failure(&self) -> Option<Decision> {
        let search = self.forbidden.iter().find(|search| search.found.is_some())?;
        let decision = Decision::new(
            Token::Fail,
            format!("the answer holds {}, which --forbid-text forbids", quote(search.phrase)),
        );
        Some(decision.advise("search the answer for that text to see why the agent wrote it"))
    }

    pub fn unmet(&self) -> Option<Fallback> {
        let search = self.required.iter().find(|search| search.found.is_none())?;
        let detail = format!("the answer lacks {}, which --require-text requires", quote(search.phrase));
        Some(Cause::Unmet.because(detail).remedy("check that the prompt asks for exactly that text"))
    }
}

struct Search<'g> {
    phrase: &'g str,
    finder: Finder<'g>,
    /// The end of the last piece, in which a match may have begun.
    tail: Vec<u8>,
    tail_end: usize,
    /// The offset of the first match.
    found: Option<usize>,
}

impl<'g> Search<'g> {
    fn new(phrase: &'g str) -> Self {
        Self { phrase, finder: Finder::new(phrase), tail: Vec::new(), tail_end: 0, found: None }
    }

    fn feed(&mut self, offset: usize, piece: &[u8]) {
        if self.found.is_some() {
            return;
        }
        if offset != self.tail_end {
            self.tail.clear();
        }
        let (overlap, seam_start) = (self.phrase.len() - 1, offset - self.tail.len());
        self.tail.extend_from_slice(&piece[..piece.len().min(overlap)]);
        let in_seam = self.finder.find(&self.tail).map(|at| seam_start + at);
        self.found = in_seam.or_else(|| self.finder.find(piece).map(|at| offset + at));
        if piece.len() > overlap {
            self.tail = piece[piece.len() - overlap..].to_vec();
        }
        self.tail.drain(..self.tail.len().saturating_sub(overlap));
        self.tail_end = offset + piece.len();
    }
}
