//! GitLab's Code Quality report.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::{Report, repository_path};
use crate::findings::{Diagnostic, Severity};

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
    let description = format!("{}: {}", report.result(), report.outcome.decision.reason);
    let own_entry = report.needs_own_entry().then(|| issue(("verdict", NO_PATH, &description), "blocker", None, 0));

    let mut findings: Vec<&Diagnostic> = report.outcome.review.diagnostics.iter().collect();
    findings.sort_by_key(|finding| (finding.severity, identity(finding), finding.line));
    let twins = findings.chunk_by(|left, right| (left.severity, identity(left)) == (right.severity, identity(right)));
    let issues = twins.flat_map(|twins| twins.iter().enumerate()).map(|(occurrence, finding)| {
        let severity = if finding.severity == Severity::Error { "major" } else { "minor" };
        issue(identity(finding), severity, finding.line, occurrence)
    });
    serde_json::Serializer::new(&mut *out).collect_seq(own_entry.into_iter().chain(issues))?;
    out.write_all(b"\n")
}

/// The check's name, the path and the description.
type Identity<'a> = (&'a str, &'a str, &'a str);

fn identity(finding: &Diagnostic) -> Identity<'_> {
    (
        finding.category.as_deref().unwrap_or("finding"),
        repository_path(finding).unwrap_or(NO_PATH),
        finding.shown_message(),
    )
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
