//! Shows the runs on the console, and saves them, as they go.

use std::collections::HashMap;

use super::args::NAME;
use super::progress::Progress;
use super::relay::Relay;
use super::saved::Saved;
use crate::ask::{Event, PartEvent, PartNumber, Plan};
use crate::cli::console::Console;
use crate::cli::options::Common;
use crate::report::problems;

pub struct View<'a, 's, 'c> {
    pub console: &'a mut Console<'c>,
    common: &'a Common,
    plan: &'a Plan,
    saved: &'a mut Saved<'s>,
    progress: Option<Progress>,
    /// For each part that is running, by its index.
    relays: HashMap<usize, Relay>,
    /// What `--agent` ran last.
    pub line: Option<String>,
}

impl<'a, 's, 'c> View<'a, 's, 'c> {
    pub fn new(console: &'a mut Console<'c>, common: &'a Common, plan: &'a Plan, saved: &'a mut Saved<'s>) -> Self {
        Self { console, common, plan, saved, progress: None, relays: HashMap::new(), line: None }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::EmptyCopy(folder) => {
                self.warn(&format!("{} has no file that the agent may read", folder.display()));
            }
            Event::ReviewStarts(parts) => {
                self.progress =
                    (self.console.can_draw() && !self.common.quiet).then(|| Progress::new(self.plan.program(), parts));
                return self.saved.expect_parts(parts);
            }
            Event::Tick => {}
            Event::OfPart(part, event) => self.show_part(part, event),
            Event::ReviewEnds => return self.erase_progress(),
        }
        if let Some(line) = self.progress.as_mut().and_then(Progress::update) {
            self.console.say_rendered(&line);
        }
    }

    fn show_part(&mut self, part: PartNumber, event: PartEvent) {
        match event {
            PartEvent::RunStarts(line) => {
                self.saved.start_again(part.index);
                self.line = line.or(self.line.take());
            }
            PartEvent::Output(piece) => {
                self.saved.add(part.index, &piece);
                self.progress.iter_mut().for_each(|progress| progress.output_length += piece.len());
            }
            PartEvent::Errors(piece) => {
                let lines = self.relays.entry(part.index).or_default().add(&piece);
                self.pass_on(&lines);
            }
            PartEvent::RunEnds => {
                let last_line = self.relays.remove(&part.index).map(Relay::finish);
                self.pass_on(&last_line.unwrap_or_default());
            }
            PartEvent::Retry(number, problem) => {
                self.tell(
                    part,
                    &format!("asking again ({number} of {}), as {}", self.plan.retries, problems::detail(&problem)),
                );
            }
            PartEvent::AskedAgainAlone => self.tell(part, "asking again alone, as the provider may have been busy"),
            PartEvent::UnreadableEntry(path) => {
                self.warn(&format!("the cache entry {} cannot be read, so it is passed over", path.display()))
            }
            PartEvent::EntryNotKept(error) => self.warn(&format!("a reply cannot be kept in the cache: {error}")),
            PartEvent::NoRetryAfterObjection => {
                self.tell(part, "no retry follows, as the reply may speak against the work")
            }
        }
    }

    fn pass_on(&mut self, lines: &str) {
        if !lines.is_empty() {
            self.erase_progress();
            self.console.say_rendered(lines);
        }
    }

    fn tell(&mut self, part: PartNumber, news: &str) {
        self.erase_progress();
        self.console.tell(
            NAME,
            self.common,
            &(part.name().map_or(String::new(), |name| format!("in {name}, ")) + news),
        );
    }

    fn warn(&mut self, warning: &str) {
        self.erase_progress();
        self.console.warn(NAME, self.common, warning);
    }

    fn erase_progress(&mut self) {
        self.console.say_rendered(self.progress.as_mut().map_or("", Progress::erase));
    }
}
