//! Shows the runs on the console, and saves them, as they go.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::args::NAME;
use super::progress::Progress;
use super::saved::Saved;
use crate::cli::console::Console;
use crate::cli::options::Common;

const TICK: Duration = Duration::from_millis(50);

/// Each `usize` is the index of a part.
pub enum Event {
    /// With the line that `--agent` runs.
    Starts(usize, Option<String>),
    Output(usize, Vec<u8>),
    /// Whole lines of standard error, safe to show.
    Errors(String),
    News(String),
}

pub struct View<'a, 's, 'c> {
    pub console: &'a mut Console<'c>,
    pub common: &'a Common,
    pub saved: &'a mut Saved<'s>,
    pub progress: Option<Progress>,
    /// What `--agent` ran last.
    pub line: Option<String>,
}

impl View<'_, '_, '_> {
    /// Until the last run has ended.
    pub fn follow(&mut self, events: &Receiver<Event>) {
        loop {
            match events.recv_timeout(TICK) {
                Ok(event) => self.show(event),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return self.erase_progress(),
            }
            if let Some(line) = self.progress.as_mut().and_then(Progress::update) {
                self.console.say_rendered(&line);
            }
        }
    }

    fn show(&mut self, event: Event) {
        match event {
            Event::Starts(part, line) => {
                self.saved.start_again(part);
                self.line = line;
            }
            Event::Output(part, piece) => {
                self.saved.add(part, &piece);
                self.progress.iter_mut().for_each(|progress| progress.output_length += piece.len());
            }
            Event::Errors(lines) => {
                self.erase_progress();
                self.console.say_rendered(&lines);
            }
            Event::News(news) => {
                self.erase_progress();
                self.console.tell(NAME, self.common, &news);
            }
        }
    }

    fn erase_progress(&mut self) {
        self.console.say_rendered(self.progress.as_mut().map_or("", Progress::erase));
    }
}
