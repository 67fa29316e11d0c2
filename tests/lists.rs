//! A file that no list names would never run, and nothing would say so.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::cases::CASE_FILES;

const TESTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");
/// Each has a script of its own.
const OUTSIDE_THE_SUITE: [&str; 4] = ["agents", "bench", "fuzz", "runners"];

/// Without their endings. Editors and file managers leave hidden files.
fn names_in(folder: &Path) -> BTreeSet<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| path.file_stem().unwrap().display().to_string()).filter(|name| !name.starts_with('.')).collect()
}

fn check_modules(folder: &Path, list: &str) {
    let text = fs::read_to_string(folder.join(list).with_extension("rs")).unwrap();
    for name in names_in(folder).iter().filter(|name| *name != list && !OUTSIDE_THE_SUITE.contains(&name.as_str())) {
        let is_listed = text.lines().any(|line| line.trim_start_matches("pub ") == format!("mod {name};"));
        assert!(is_listed, "{list}.rs in {} lacks `mod {name};`", folder.display());
        if name != "cases" && folder.join(name).is_dir() {
            check_modules(&folder.join(name), "mod");
        }
    }
}

#[test]
fn each_test_file_is_a_module() {
    check_modules(Path::new(TESTS), "suite");
}

#[test]
fn each_case_file_is_run() {
    assert_eq!(Vec::from_iter(names_in(&Path::new(TESTS).join("cases"))), CASE_FILES);
}
