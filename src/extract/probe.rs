//! Strict checks that do not repeat themselves.
//!
//! Trying a parse at each `{` is quadratic. But when a check fails, so would one at any bracket that was still open.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::json::{Checker, Fault, Problem};
use crate::text::Window;

#[derive(Default)]
pub struct Prober {
    pub checker: Checker,
    doomed: BinaryHeap<Reverse<(usize, Fault)>>,
}

impl Prober {
    /// The end of the value at `start`. Calls come in the order of the text.
    pub fn check(&mut self, window: &mut Window, start: usize) -> Result<usize, Fault> {
        while let Some(&Reverse((bracket, fault))) = self.doomed.peek().filter(|next| next.0.0 <= start) {
            if bracket == start {
                return Err(fault);
            }
            self.doomed.pop();
        }
        self.checker.check(window, start).inspect_err(|&fault| {
            let open = self.checker.open_brackets();
            // The inner half of something too deep may be shallow enough by itself.
            let doomed = if fault.problem == Problem::TooDeep { &open[..open.len() / 2] } else { open };
            self.doomed.extend(doomed.iter().map(|offset| Reverse((start + offset, fault))));
        })
    }

    /// The end of the whole object at the `{` at `start`, if there is one with anything in it.
    pub fn whole_object(&mut self, window: &mut Window, start: usize) -> Option<usize> {
        let inside = window.skip(start + 1, crate::text::is_space);
        if window.byte(inside) == Some(b'"') { self.check(window, start).ok() } else { None }
    }
}
