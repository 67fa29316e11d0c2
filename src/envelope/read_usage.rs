//! Reads the usage out of a run's records.

use super::frame::{Content, Frames};
use super::node::Record;
use super::table::{self, Wrapping};
use super::usage::Usage;

/// `output` is that of one run of a CLI.
pub fn read_usage(output: &str, wrapping: Wrapping) -> Usage {
    let mut usage = Usage::default();
    if wrapping.rules_out_records(output) {
        return usage;
    }
    for frame in Frames::new(output).filter(|frame| frame.starts_line) {
        let Content::Object(object) = &frame.content else { continue };
        let record = Record::new(&object.json, object, frame.is_event);
        if let Some(add_usage) = table::recognise(record.root()).and_then(|format| format.add_usage) {
            add_usage(record.root(), &mut usage);
        }
    }
    usage
}
