//! The imports between folders go one way.

use std::fs;
use std::path::Path;

use crate::support::manual::read;

fn source_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
    }
}

#[test]
fn a_stage_imports_only_what_stands_above_it_and_only_the_command_line_has_arguments() {
    let lib = read("src/lib.rs");
    let modules = Vec::from_iter(lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')));
    let first_stage = modules.iter().position(|name| *name == "input").unwrap();
    for (index, name) in modules.iter().enumerate() {
        let source = source_of(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name));
        assert!(!source.is_empty(), "{name}");
        for later in &modules[first_stage.max(index + 1)..] {
            assert!(
                !source.contains(&format!("crate::{later}::")) && !source.contains(&format!("crate::{later};")),
                "{name} imports {later}"
            );
        }
        assert!(*name == "cli" || !source.contains("use clap"), "{name} imports clap");
    }
}
