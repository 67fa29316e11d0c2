//! What a run's records say beside its answer. They are read apart from it, so they can change no result.

use super::format::Format;
use super::frame::{Content, Frames};
use super::node::{Node, Record};
use super::table::{self, Wrapping};
use super::usage::Usage;

/// `output` is that of one run of a CLI.
pub fn read_usage(output: &str, wrapping: Wrapping) -> Usage {
    let mut usage = Usage::default();
    each_record(output, wrapping, |record, format| {
        if let Some(add_usage) = format.and_then(|format| format.add_usage) {
            add_usage(record, &mut usage);
        }
    });
    usage
}

/// The last error after which the CLI went on, as Claude Code does for three minutes after a wrong key.
pub fn last_error(output: &str, wrapping: Wrapping) -> Option<String> {
    let mut last = None;
    each_record(output, wrapping, |record, _| {
        if record.get("subtype").text() == "api_retry" {
            let status = record.count("error_status").map(|status| format!(" {status}")).unwrap_or_default();
            last = Some(format!("API error{status}: {}", record.reason()));
        } else if record.kind().ends_with("error") {
            last = Some(record.reason().into_owned());
        }
    });
    last
}

fn each_record(output: &str, wrapping: Wrapping, mut visit: impl FnMut(Node, Option<&Format>)) {
    if wrapping.rules_out_records(output) {
        return;
    }
    for frame in Frames::new(output).filter(|frame| frame.starts_line) {
        let Content::Object(object) = &frame.content else { continue };
        let record = Record::new(&object.json, object, frame.is_event);
        visit(record.root(), table::recognise(record.root()));
    }
}
