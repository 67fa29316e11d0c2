//! A reviewer's findings. Severity alone decides.

mod collect;
mod evidence;
mod model;
mod read;
mod severity;

pub use collect::{Collector, Reader};
pub use model::{Diagnostic, Review, Severity};
pub use severity::Severities;

use crate::envelope::{self, Wrapping};
use crate::extract::{Event, Observer, Rules, Trace};
use crate::outcome::{Decision, Outcome};
use crate::text::Input;
use crate::words::Words;

/// How `load-findings` reads.
pub struct Loader {
    pub wrapping: Wrapping,
    pub repair: bool,
    pub severities: Severities,
    /// How many findings of each severity to keep; the rest are only counted.
    pub keep: usize,
    pub explain: bool,
}

impl Loader {
    pub fn load(&self, input: Input) -> Outcome {
        let rules =
            Rules { repair: self.repair, reads_findings: true, ..Rules::new(None, Words::new(&[], &[], false)) };
        let collector = Collector::new(&self.severities, Reader::LoadFindings, self.keep);
        let mut loading = Loading { collector, trace: Trace::new(self.explain) };
        let unwrapped = match envelope::read(input, self.wrapping, &rules, &mut loading) {
            Ok(unwrapped) => unwrapped,
            Err(fallback) => return fallback.into(),
        };
        let Loading { collector: Collector { evidence, review, .. }, trace } = loading;
        let decision = evidence.decide(unwrapped.fault).unwrap_or_else(Decision::from);
        Outcome { decision, answer: None, review, trace, format: unwrapped.format }
    }
}

struct Loading<'s> {
    collector: Collector<'s>,
    trace: Trace,
}

impl Observer for Loading<'_> {
    fn see(&mut self, event: Event) {
        self.trace.event(&event);
        match &event {
            Event::Object(found) => {
                let entries = self.collector.object(found.object, found, false);
                self.trace.findings(found, entries);
            }
            _ => self.collector.evidence.note(&event, self.collector.severities),
        }
    }
}
