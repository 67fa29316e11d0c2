//! GitLab's Code Quality report.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::json::write_list;
use super::names::message_of;
use super::place;
use super::reasons::reason;
use super::result::Report;
use crate::decide::{Diagnostic, Severity};

/// GitLab requires a path and a line, so a finding with none points at the repository's root.
const NO_PATH: &str = ".";

#[derive(Serialize)]
struct Issue<'a> {
    description: &'a str,
    check_name: &'a str,
    fingerprint: String,
    severity: &'a str,
    location: Location<'a>,
}

#[derive(Serialize)]
struct Location<'a> {
    path: &'a str,
    lines: Lines,
}

#[derive(Serialize)]
struct Lines {
    begin: u32,
}

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    // An empty report reads as clean, so a result other than a pass always has an entry.
    let description = format!("{}: {}", report.result(), reason(&report.outcome.decision));
    let own_entry = report.needs_own_entry().then(|| issue(("verdict", NO_PATH, &description), "blocker", None, 0));

    let place = |finding| {
        let (path, line) = place::in_repository(finding, report.roots);
        Placed { finding, path: path.unwrap_or(NO_PATH.into()), line }
    };
    let mut findings: Vec<Placed> = report.outcome.review.diagnostics.iter().map(place).collect();
    findings.sort_unstable_by(|left, right| (left.identity(), left.line).cmp(&(right.identity(), right.line)));
    let twins = findings.chunk_by(|left, right| left.identity() == right.identity());
    let issues = twins.flat_map(|twins| twins.iter().enumerate()).map(|(occurrence, placed)| {
        let (severity, identity) = placed.identity();
        issue(identity, if severity == Severity::Error { "major" } else { "minor" }, placed.line, occurrence)
    });
    write_list(own_entry.into_iter().chain(issues), out)?;
    out.write_all(b"\n")
}

/// The check's name, the path and the description.
type Identity<'a> = (&'a str, &'a str, &'a str);

struct Placed<'a> {
    finding: &'a Diagnostic,
    path: Cow<'a, str>,
    line: Option<u32>,
}

impl Placed<'_> {
    fn identity(&self) -> (Severity, Identity<'_>) {
        (
            self.finding.severity,
            (self.finding.category.as_deref().unwrap_or("finding"), &self.path, message_of(self.finding)),
        )
    }
}

/// The fingerprint leaves out the line, so that a finding stays the same one when code above it moves.
fn issue<'a>(
    (check_name, path, description): Identity<'a>,
    severity: &'a str,
    line: Option<u32>,
    occurrence: usize,
) -> Issue<'a> {
    let mut hash = sha1_smol::Sha1::new();
    for part in [check_name, path, description, severity, &occurrence.to_string()] {
        hash.update(part.as_bytes());
        // Never part of UTF-8, so the parts cannot run together.
        hash.update(&[0xff]);
    }
    let location = Location { path, lines: Lines { begin: line.unwrap_or(1).max(1) } };
    Issue { description, check_name, fingerprint: hash.digest().to_string(), severity, location }
}
