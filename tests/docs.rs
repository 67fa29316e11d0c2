//! Runs the examples in the README and the docs.
//!
//! A `console` block is a transcript, in which `$ cat FILE` also creates the file. `sh` blocks run with stand-ins.
//! A table whose first heading is "Given to COMMAND" or "For" has an example in each row.

use std::path::Path;

use pulldown_cmark::{Event, Parser, Tag};

use crate::support::manual::{code_blocks, pages, read, tables};
#[cfg(unix)]
use crate::support::repository::{changed, repository};
use crate::support::{Shell, envelopes::ENVELOPES, verdict};

/// Each command, and what it prints.
fn transcript(block: &str) -> Vec<(String, String)> {
    let mut steps: Vec<(String, String)> = Vec::new();
    for line in block.split_inclusive('\n') {
        match (line.strip_prefix("$ "), steps.last_mut()) {
            (Some(command), _) => steps.push((command.to_owned(), String::new())),
            (None, Some((command, output))) if output.is_empty() && line.starts_with("  ") => command.push_str(line),
            (None, Some((_, output))) => output.push_str(line),
            (None, None) => panic!("a transcript starts with a command: {block}"),
        }
    }
    steps
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn transcripts_are_what_the_commands_print() {
    let mut commands = 0;
    for page in pages() {
        let mut shell = Shell::new();
        for block in code_blocks(&page, "console") {
            let (mut script, mut expected) = ("exec 2>&1\n".to_owned(), String::new());
            for (command, output) in transcript(&block) {
                if let Some(name) = command.strip_prefix("cat ") {
                    shell = shell.file(name.trim(), &output);
                }
                script += &command;
                expected += &output;
                commands += 1;
            }
            let printed = shell.run(&script).stdout;
            assert!(printed == expected, "in {page}:\n{block}\nit printed:\n{printed}");
        }
    }
    assert!(commands > 20, "only {commands} commands were found");
}

#[test]
#[cfg(unix)]
fn the_readme_commands_succeed() {
    let shell = changed("echo good > b.txt").program("cargo", "");
    let printed: Vec<String> =
        code_blocks("README.md", "sh").iter().map(|block| shell.run(block).exits(0).line().to_owned()).collect();
    assert_eq!(printed, ["WORK_VERIFIED", "WORK_VERIFIED", ""]);
}

#[test]
fn the_readme_has_the_workflow_of_the_ci_page_and_each_tag_is_this_version() {
    let workflow = code_blocks("docs/ci.md", "yaml").remove(0);
    assert_eq!(code_blocks("README.md", "yaml"), [&*workflow]);
    let tag = concat!("v", env!("CARGO_PKG_VERSION"), "\n");
    assert!(workflow.contains(tag) && code_blocks("docs/recipes.md", "yaml")[0].contains(tag));
}

#[test]
#[cfg(unix)]
fn each_example_of_asking_passes_only_a_diff_that_the_agent_passes() {
    let blocks =
        ["README.md", "docs/asking.md", "docs/agents.md", "docs/changes.md"].map(|page| code_blocks(page, "sh"));
    let examples: Vec<&String> = blocks.iter().flatten().filter(|block| block.contains("verdict ask")).collect();
    assert!(examples.len() > 10, "only {} examples were found", examples.len());
    let with_rules = |shell: Shell| shell.file("REVIEW.md", "No bare except");
    let change = || with_rules(changed("mkdir api; echo good > api/b.txt"));
    let (good, bad, empty) =
        (change(), change().variable("WORD", "FAIL").variable("score", "3"), with_rules(repository()));
    for example in examples {
        good.run(example).exits(0);
        bad.run(example).exits(1);
        empty.run(example).exits(if example.contains("=no-input") { 0 } else { 3 });
    }
}

#[test]
fn each_rule_does_what_its_example_shows() {
    let mut examples = 0;
    for table in pages().iter().flat_map(|page| tables(page)) {
        let (headings, rows) = table.split_first().unwrap();
        let command = headings[0].strip_prefix("Given to verdict ");
        for row in rows.iter().filter(|_| command.is_some() || headings[0] == "For") {
            let (input, wanted) = (row[0].replace("\\n", "\n"), row[1].as_str());
            match command {
                Some(command) if headings[1] == "Prints" => _ = verdict(command).reads(input).prints(wanted),
                Some(command) => verdict(command).decides(&[(&input, wanted)]),
                None => {
                    let ran = verdict("test-condition --strict").arg(wanted).reads(input);
                    assert_eq!(if ran.status == 3 { "unknown" } else { ran.line() }, row[2], "{ran:#?}");
                }
            }
            examples += 1;
        }
    }
    assert!(examples > 100, "only {examples} examples were found");
}

#[test]
fn the_reference_lists_every_cause() {
    let table = tables("docs/reference.md").into_iter().find(|table| table[0][0] == "Cause").unwrap();
    let names: Vec<&str> = table[1..].iter().map(|row| row[0].as_str()).collect();
    verdict("gate --allow-insufficient=x").reads("").is_usage_error(&format!("values: {}]", names.join(", ")));
}

#[test]
fn the_hook_settings_block_until_the_tag_comes() {
    let settings: serde_json::Value = serde_json::from_str(&code_blocks("docs/recipes.md", "json")[0]).unwrap();
    let command =
        settings["hooks"]["Stop"][0]["hooks"][0]["command"].as_str().unwrap().strip_prefix("verdict ").unwrap();
    let hook = ENVELOPES.iter().find(|envelope| envelope.format == "hook").unwrap();
    assert!(verdict(command).reads(hook.wrap("Still going.", "")).exits(0).stdout.contains("\"block\""));
    assert_eq!(verdict(command).reads(hook.wrap("<promise>COMPLETE</promise>", "")).exits(0).stdout, "");
}

#[test]
fn links_lead_to_a_page_and_a_heading() {
    for page in pages() {
        for event in Parser::new(&read(&page)) {
            let Event::Start(Tag::Link { dest_url, .. }) = event else { continue };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target =
                read(if file.is_empty() { page.clone().into() } else { Path::new(&page).with_file_name(file) });
            let slug =
                |heading: &str| heading.trim_start_matches(['#', ' ']).replace(['`', '\''], "").replace(' ', "-");
            let mut headings = target.lines().filter(|line| line.starts_with('#'));
            assert!(
                anchor.is_empty() || headings.any(|line| slug(line).to_lowercase() == anchor),
                "{page}: {dest_url}"
            );
        }
    }
}
