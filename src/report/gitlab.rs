//! GitLab's Code Quality report.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use sha1_smol::Sha1;

use super::finding;
use super::json::write_list;
use super::names::NO_MESSAGE;
use super::reasons::reason;
use super::result::Report;
use super::secrets::mask;
use crate::decide::{Finding, Severity};

/// GitLab requires a path and a line, so a finding with none points at the repository's root.
const NO_PATH: &str = ".";

#[derive(Serialize)]
struct Issue<'a> {
    description: Cow<'a, str>,
    check_name: Cow<'a, str>,
    fingerprint: String,
    severity: &'a str,
    location: Location,
}

#[derive(Serialize)]
struct Location {
    path: String,
    lines: Lines,
}

#[derive(Serialize)]
struct Lines {
    begin: u32,
}

/// What makes a finding the same one from run to run. It leaves out the line, as code above a finding moves.
struct Identity<'a> {
    check_name: &'a str,
    path: Cow<'a, str>,
    description: &'a str,
    severity: &'static str,
}

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    // An empty report reads as clean, so a result other than a pass always has an entry.
    let description = format!("{}: {}", report.result(), reason(&report.outcome.decision));
    let own = Identity { check_name: "verdict", path: NO_PATH.into(), description: &description, severity: "blocker" };
    let own_entry = report.needs_own_entry().then(|| own.issue(&description, None, 0));

    let findings = &report.outcome.review.findings;
    let issues = findings.iter().zip(occurrences(findings, report.roots)).map(|(finding, occurrence)| {
        Identity::of(finding, report.roots).issue(finding::message(finding), finding.any_line(), occurrence)
    });
    write_list(own_entry.into_iter().chain(issues), out)?;
    out.write_all(b"\n")
}

/// For each finding, how many with its identity stand on earlier lines. Digests are sorted, as paths may be long.
fn occurrences(findings: &[Finding], roots: &[String]) -> Vec<u32> {
    let key = |(finding, index): (&Finding, u32)| {
        (Identity::of(finding, roots).hash().digest(), finding.canonical_line(), index)
    };
    let mut keys: Vec<_> = findings.iter().zip(0..).map(key).collect();
    keys.sort_unstable();
    let mut occurrences = vec![0; findings.len()];
    for twins in keys.chunk_by(|left, right| left.0 == right.0) {
        for (&(_, _, index), occurrence) in twins.iter().zip(0..) {
            occurrences[index as usize] = occurrence;
        }
    }
    occurrences
}

impl<'a> Identity<'a> {
    fn of(finding: &'a Finding, roots: &[String]) -> Self {
        Self {
            check_name: finding.category.as_deref().unwrap_or("finding"),
            path: finding.usual_path(roots).unwrap_or(NO_PATH.into()),
            description: if finding.message.is_empty() { NO_MESSAGE } else { &finding.message },
            severity: if finding.severity == Severity::Error { "major" } else { "minor" },
        }
    }

    fn hash(&self) -> Sha1 {
        let mut hash = Sha1::new();
        for part in [self.check_name, &self.path, self.description, self.severity] {
            add(part, &mut hash);
        }
        hash
    }

    fn issue(self, description: &'a str, line: Option<u32>, occurrence: u32) -> Issue<'a> {
        let mut hash = self.hash();
        add(&occurrence.to_string(), &mut hash);
        let Self { check_name, path, severity, .. } = self;
        // Only now, as a fingerprint must not depend on the secrets that one job happens to have.
        let description = mask(description);
        let check_name = mask(check_name);
        let path = mask(&path).into_owned();
        let location = Location { path, lines: Lines { begin: line.unwrap_or(1).max(1) } };
        Issue { description, check_name, fingerprint: hash.digest().to_string(), severity, location }
    }
}

fn add(part: &str, hash: &mut Sha1) {
    hash.update(part.as_bytes());
    // Never part of UTF-8, so the parts cannot run together.
    hash.update(&[0xff]);
}
