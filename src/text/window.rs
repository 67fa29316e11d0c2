//! A sliding view of the text: it grows when asked to look ahead, and forgets what was released.
//!
//! Positions count from the start of the text, so no result depends on where a read ended.

use std::ops::Range;
use std::rc::Rc;

use super::clean::Cleaner;
use super::decode::{Decoder, Input};
use super::{Place, SAVE_AS_UTF8, is_space, looks_wide, run_length};
use crate::fallback::Fallback;

/// How far before a released position the text can still be read.
pub const LOOKBACK: usize = 512;

pub struct Window<'a> {
    buffer: Rc<Vec<u8>>,
    /// The position of `buffer[0]`.
    base: usize,
    released: usize,
    /// The furthest place whose line and column are known.
    located: Place,
    decoder: Option<Decoder<'a>>,
}

impl<'a> Window<'a> {
    /// Runs `read` on the input. Input that was too large or unreadable overrides what it returns.
    pub fn read<T>(input: Input<'a>, read: impl FnOnce(&mut Self) -> Result<T, Fallback>) -> Result<T, Fallback> {
        let mut window = Self { decoder: Some(Decoder::new(input)), ..Self::over(Vec::new(), Place::START) };
        let result = read(&mut window);
        window.decoder.and_then(|decoder| decoder.fault).map_or(result, Err)
    }

    /// A window on text that is already whole, and that begins at `start`.
    pub fn over(mut text: Vec<u8>, start: Place) -> Self {
        Cleaner::default().clean(&mut text, 0, true);
        Self { buffer: Rc::new(text), base: start.offset, released: start.offset, located: start, decoder: None }
    }

    /// All of the text at once. Blank text is missing input.
    pub fn read_whole<T>(input: Input<'a>, read: impl FnOnce(Vec<u8>) -> Result<T, Fallback>) -> Result<T, Fallback> {
        Self::read(input, |window| {
            window.reach(usize::MAX);
            let text = Rc::unwrap_or_clone(std::mem::take(&mut window.buffer));
            if text.trim_ascii().is_empty() {
                return Err(Fallback::blank_input());
            }
            let is_wide = looks_wide(&text);
            read(text).map_err(|fallback| if is_wide { fallback.remedy(SAVE_AS_UTF8) } else { fallback })
        })
    }

    pub fn start(&self) -> usize {
        self.base
    }

    /// The end of what has been read so far.
    pub fn end(&self) -> usize {
        self.base + self.buffer.len()
    }

    pub fn buffer(&self) -> &Rc<Vec<u8>> {
        &self.buffer
    }

    /// What has been read from `at` on.
    pub fn rest(&self, at: usize) -> &[u8] {
        &self.buffer[at - self.base..]
    }

    pub fn slice(&self, range: Range<usize>) -> &[u8] {
        &self.buffer[range.start - self.base..range.end - self.base]
    }

    /// Reads until the window extends to `end`. False if the text ends first.
    #[inline]
    pub fn reach(&mut self, end: usize) -> bool {
        self.end() >= end || self.read_to(end)
    }

    #[inline]
    pub fn byte(&mut self, at: usize) -> Option<u8> {
        self.reach(at + 1).then(|| self.buffer[at - self.base])
    }

    /// None at the start of the text.
    #[inline]
    pub fn byte_before(&self, at: usize) -> Option<u8> {
        self.buffer.get(at.checked_sub(self.base + 1)?).copied()
    }

    /// The `length` bytes from `at`; fewer only at the end of the text.
    pub fn peek(&mut self, at: usize, length: usize) -> &[u8] {
        self.reach(at + length);
        self.slice(at..self.end().min(at + length))
    }

    /// The first position from `at` whose byte is not `wanted`, or the end of the text.
    #[inline]
    pub fn skip(&mut self, mut at: usize, wanted: impl Fn(u8) -> bool) -> usize {
        loop {
            at += run_length(self.rest(at), &wanted);
            if at < self.end() || !self.reach(at + 1) {
                return at;
            }
        }
    }

    /// The first position from `at` where `search` finds its one byte, or the end of the text.
    pub fn find(&mut self, mut at: usize, search: impl Fn(&[u8]) -> Option<usize>) -> usize {
        loop {
            if let Some(gap) = search(self.rest(at)) {
                return at + gap;
            }
            at = self.end();
            if !self.reach(at + 1) {
                return at;
            }
        }
    }

    pub fn is_blank_from(&mut self, at: usize) -> bool {
        let next = self.skip(at, is_space);
        self.byte(next).is_none()
    }

    /// Promises that nothing more than `LOOKBACK` before `at` is read again.
    pub fn release(&mut self, at: usize) {
        self.released = at;
    }

    /// Counts on from the last place asked for, so callers ask in order. An earlier position gets that place.
    pub fn place(&mut self, at: usize) -> Place {
        self.located = self.place_ahead(at);
        self.located
    }

    /// Like `place`, but earlier places can still be asked for afterwards.
    pub fn place_ahead(&self, at: usize) -> Place {
        self.located.after(self.slice(self.located.offset..at.max(self.located.offset)))
    }

    #[cold]
    fn read_to(&mut self, end: usize) -> bool {
        while self.end() < end {
            let Some(mut decoder) = self.decoder.take_if(|decoder| !decoder.ended) else { return false };
            self.forget_released();
            decoder.fill(Rc::make_mut(&mut self.buffer));
            self.decoder = Some(decoder);
        }
        true
    }

    fn forget_released(&mut self) {
        let spent = self.released.saturating_sub(self.base + LOOKBACK);
        // Moving no more than is dropped keeps the total linear.
        if spent < self.buffer.len() / 2 {
            return;
        }
        self.place(self.base + spent);
        match Rc::get_mut(&mut self.buffer) {
            Some(buffer) => _ = buffer.drain(..spent),
            None => self.buffer = Rc::new(self.buffer[spent..].to_vec()),
        }
        self.base += spent;
    }
}
