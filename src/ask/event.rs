//! What happens during a review, for whoever shows it.

use std::io;
use std::path::PathBuf;

use super::message::PartNumber;
use crate::problem::Problem;

pub enum Event {
    /// The folder of `--allow-read` has no file that the agent may read.
    EmptyCopy(PathBuf),
    /// With the number of parts.
    ReviewStarts(usize),
    /// A moment has passed with no news.
    Tick,
    OfPart(PartNumber, PartEvent),
    ReviewEnds,
}

pub enum PartEvent {
    /// With the line that `--agent` runs.
    RunStarts(Option<String>),
    Output(Vec<u8>),
    /// A piece of standard error, as it came.
    Errors(Vec<u8>),
    RunEnds,
    /// Its number, from 1, and what was wrong with the reply before it.
    Retry(u32, Problem),
    /// Asking again after an objection would be asking until it passes.
    NoRetryAfterObjection,
    /// It ended in an error while other parts ran.
    AskedAgainAlone,
    UnreadableEntry(PathBuf),
    EntryNotKept(io::Error),
}
