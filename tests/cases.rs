//! Runs `cases/*.jsonl`: model-labelled examples, one JSON object a line, each a bash command line and its result.

use std::collections::BTreeMap;
use std::panic::catch_unwind;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{Shell, oracles};

#[derive(Deserialize)]
struct Case {
    id: String,
    run: String,
    #[serde(default)]
    stdin: String,
    stdin_hex: Option<String>,
    #[serde(default)]
    files: BTreeMap<String, String>,
    /// The line, a list of acceptable lines, or null for no output.
    stdout: Value,
    /// The status or a list of acceptable ones; 0 if absent.
    exit: Option<Value>,
    cause: Option<String>,
    /// Text that standard error must hold; if empty, standard error must be empty.
    stderr: Option<String>,
}

fn accepts(wanted: &Value, actual: Value) -> bool {
    wanted.as_array().map_or(*wanted == actual, |options| options.contains(&actual))
}

fn check(case: Case) {
    let from_hex = |hex: String| {
        (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect::<Vec<_>>()
    };
    let shell = Shell::new().stdin(case.stdin_hex.map_or(case.stdin.into_bytes(), from_hex));
    let shell = case.files.iter().fold(shell, |shell, (name, text)| shell.file(name, text));
    let ran = shell.run(&format!("set -o pipefail # {}\n{}", case.id, case.run));

    assert!(ran.stdout.is_empty() || ran.stdout.ends_with('\n'), "{ran:#?}");
    assert!(accepts(&case.stdout, ran.stdout.strip_suffix('\n').into()), "wanted {}: {ran:#?}", case.stdout);
    assert!(accepts(&case.exit.unwrap_or(0.into()), ran.status.into()), "wrong status: {ran:#?}");
    if let Some(cause) = case.cause {
        ran.says(&format!("[{cause}]"));
    }
    match case.stderr.as_deref() {
        Some("") => assert!(ran.stderr.is_empty(), "{ran:#?}"),
        Some(text) => _ = ran.says(text),
        None => {}
    }
    if !case.run.contains("--github") {
        oracles::is_inert(&ran.stderr, &ran);
    }
}

/// A case that fails has printed why, so the others can still run.
fn check_all(lines: &str) {
    assert!(!lines.is_empty());
    let cases = lines.lines().map(|line| serde_json::from_str::<Case>(line).unwrap());
    let cases = cases.filter(|case| cfg!(target_os = "linux") || !case.run.contains("/dev/full"));
    let failed: Vec<String> =
        cases.filter_map(|case| Some(case.id.clone()).filter(|_| catch_unwind(|| check(case)).is_err())).collect();
    assert!(failed.is_empty(), "these cases failed: {failed:?}");
}

/// One test for each file.
macro_rules! case_files {
    ($($name:ident),*) => {
        pub const CASE_FILES: &[&str] = &[$(stringify!($name)),*];
        $(#[test]
        #[cfg_attr(windows, ignore = "needs a Unix shell")]
        fn $name() {
            check_all(include_str!(concat!("cases/", stringify!($name), ".jsonl")));
        })*
    };
}

case_files!(ask, filters, findings, formats, gate, reports, statements);
