//! A large diff is reviewed in parts.

use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::answers::{NONCE, answer};
use crate::support::random::{Often, for_all, one_of};
use crate::support::repository::{changed, material_in, repository, review, take_messages};
use crate::support::{Shell, verdict};

const NAMES: [&str; 8] = ["a.py", "b c.py", "é.py", "d\"q.py", "e\tf", "g b/h", "-i", "j\nk"];
#[rustfmt::skip]
const LINES: [&str; 12] = [
    "x = 1\n", "y = 2\n", "\n", "crlf\r\n", "diff --git a/x b/x\n", "-- a/x\n", "++ b/x\n", "@@ -1 +1 @@\n",
    "\\ No newline at end of file\n", "Binary files a and b differ\n", "nul\0\n", "a much longer line, so that sizes differ\n",
];

#[derive(Debug, Clone)]
struct Edit {
    /// Each line, and whether the old and the new file have it.
    lines: Vec<(&'static str, u8)>,
    /// A shell command on the new file, `$1`.
    then: &'static str,
    ends_bare: [bool; 2],
}

fn edit() -> impl Strategy<Value = Edit> {
    let line = |sides: BoxedStrategy<u8>| (one_of(&LINES), sides);
    let lines = prop_oneof![
        vec(line((1..4_u8).boxed()), 0..60),
        vec(line(prop_oneof![30 => Just(3), 1 => 1..3_u8].boxed()), 80..160)
    ];
    let then = one_of(&[
        ":",
        ":",
        ":",
        "chmod +x \"$1\"",
        "rm \"$1\"",
        "mv \"$1\" \"$1 moved\"",
        ": > \"$1\"",
        "cp \"$1\" \"$1.new\"",
    ]);
    (lines, then, any::<[bool; 2]>()).prop_map(|(lines, then, ends_bare)| Edit { lines, then, ends_bare })
}

fn write_side(shell: &Shell, edits: &[Edit], side: usize) {
    fs::create_dir_all(shell.path("g b")).unwrap();
    for (edit, name) in edits.iter().zip(NAMES) {
        let text: String =
            edit.lines.iter().filter(|(_, sides)| sides & (1 << side) != 0).map(|(line, _)| *line).collect();
        fs::write(shell.path(name), if edit.ends_bare[side] { text.trim_end_matches('\n') } else { &text }).unwrap();
    }
}

/// Each added or removed line, as its file, its sign and its number. It checks every line against the files themselves.
fn changed_lines(diff: &str, shell: &Shell) -> Vec<(String, char, usize)> {
    let (mut lines, mut changed) = (diff.split_inclusive('\n').peekable(), Vec::new());
    let (mut file, mut blobs) = (String::new(), [String::new(), String::new()]);
    while let Some(line) = lines.next() {
        if line.starts_with("diff --git ") {
            file = line.to_owned();
        } else if let Some(hashes) = line.strip_prefix("index ") {
            blobs = [&hashes[..12], &hashes[14..26]]
                .map(|hash| fs::read_to_string(shell.path("../blobs").join(hash)).unwrap_or_default());
        } else if let Some(ranges) = line.strip_prefix("@@ -") {
            let range = |text: &str| {
                let (start, count) = text.trim_start_matches('+').split_once(',').unwrap_or((text, "1"));
                let (start, count) = (start.parse::<usize>().unwrap(), count.parse::<usize>().unwrap());
                if count == 0 { start + 1..start + 1 } else { start..start + count }
            };
            let mut left: Vec<_> = ranges.split(' ').take(2).map(range).collect();
            while left.iter().any(|range| !range.is_empty()) {
                let (sign, text) = lines.next().unwrap().split_at(1);
                let text =
                    if lines.next_if(|line| line.starts_with('\\')).is_some() { &text[..text.len() - 1] } else { text };
                for side in [0, 1].into_iter().filter(|&side| sign != ["+", "-"][side]) {
                    let number = left[side].next().unwrap();
                    assert_eq!(blobs[side].split_inclusive('\n').nth(number - 1), Some(text), "{line} in {diff}");
                    changed.extend(sign.chars().filter(|&sign| sign != ' ').map(|sign| (file.clone(), sign, number)));
                }
            }
        }
    }
    changed
}

#[test]
fn each_changed_line_is_in_exactly_one_part_under_a_true_header() {
    let cuts_a_hunk = Often::default();
    for_all(25, (vec(edit(), 1..=NAMES.len()), 600..3000_usize), |(edits, size)| {
        let shell = repository();
        write_side(&shell, &edits, 0);
        shell.run("commit; git push -q origin main").exits(0);
        write_side(&shell, &edits, 1);
        let actions = edits.iter().zip(NAMES).map(|(edit, name)| format!("set -- './{name}'; {}\n", edit.then));
        let blobs =
            "mkdir ../blobs; for hash in $(git ls-tree -r HEAD^ | cut -c13-24; git ls-tree -r HEAD | cut -c13-24)
            do git cat-file blob $hash > ../blobs/$hash; done";
        shell.run(&format!("{}echo new > new; commit; {blobs}", String::from_iter(actions))).exits(0);

        review(&shell, &format!("--split {size}")).passes();
        let (messages, mut seen) = (take_messages(&shell), Vec::new());
        for material in messages.iter().map(|message| material_in(message)) {
            assert!(material.len() <= size, "{material}");
            assert_eq!(material.starts_with("Files in the other parts:"), messages.len() > 1);
            seen.extend(changed_lines(material, &shell));
        }
        let whole = shell.run("git diff --text -U10 --abbrev=12 HEAD^ HEAD").stdout;
        let mut wanted = changed_lines(&whole, &shell);
        seen.sort();
        wanted.sort();
        assert_eq!(seen, wanted);
        cuts_a_hunk.note(messages.concat().matches("\n@@ -").count() > whole.matches("\n@@ -").count());
    });
    cuts_a_hunk.held_in_one_of(3);
}

/// Each file is a part of its own under `--split 1K`, and holds what the agent is to do with it.
fn in_parts(scripts: &[String]) -> Shell {
    let file = |(index, script): (usize, &String)| {
        format!("diff --git a/{index} b/{index}\n--- a/{index}\n+++ b/{index}\n@@ -0,0 +1 @@\n+{script:500}\n")
    };
    let diff: String = scripts.iter().enumerate().map(file).collect();
    Shell::new().stdin(diff).program("agent", r#"eval "$(sed -n 's/^+\([^+]\)/\1/p')""#)
}

fn says(reply: impl ToString) -> String {
    format!("echo '{}'", reply.to_string())
}

const ASK: &str = "verdict ask Review --nonce 7f3a9c21 --split 1K";

#[test]
fn the_result_is_that_of_the_worst_part() {
    let kinds = [
        (says(answer("PASS")), 0),
        (says(answer("INCONCLUSIVE")), 3),
        (says("Hm."), 3),
        (says(answer("FAIL")), 1),
        ("exit 9".into(), 3),
    ];
    let kind = prop_oneof![6 => Just(0), 1 => 0..kinds.len()];
    for_all(40, vec(kind, 2..9), |parts| {
        let scripts: Vec<String> = parts.iter().map(|&kind| kinds[kind].0.clone()).collect();
        let status = in_parts(&scripts).run(&format!("{ASK} -- agent")).status;
        let has = |wanted| parts.iter().any(|&kind| kinds[kind].1 == wanted);
        let worst = if has(1) {
            1
        } else if has(3) {
            3
        } else {
            0
        };
        // After a crash, a part that would have failed may never start.
        assert!(status == worst || (status == 3 && parts.contains(&4)), "{status} for {parts:?}");
    });
}

#[test]
fn there_is_one_review_with_the_findings_of_all_parts() {
    let part = |name: &str, severity: &str| {
        let findings = [json!({"severity": severity, "message": name})];
        says(
            json!({"nonce": NONCE, "summary": format!("About {name}."), "findings": findings, "name": name, "verdict": "PASS"}),
        )
    };
    let shell = in_parts(&[
        format!("sleep 0.3; {}", part("one", "low")),
        part("two", "high"),
        says("Hm."),
        part("four", "low"),
    ]);
    let ran = shell.run(&format!("{ASK} --retries 0 --json --output name --save saved -- agent"));
    ran.exits(1).says("About two.").says("    one\n").says("1 of the 4 parts reached no verdict");
    let printed: Value = serde_json::from_str(&ran.stdout).unwrap();
    let messages: Vec<&Value> =
        printed["answer"]["findings"].as_array().unwrap().iter().map(|finding| &finding["message"]).collect();
    assert_eq!(
        (messages, &printed["outputs"]["name"]),
        (vec![&json!("one"), &json!("two"), &json!("four")], &json!("two"))
    );
    shell.run("grep -oE 'About \\w+|Hm' saved | xargs").prints("About one About two Hm About four");
}

#[test]
fn json_keeps_the_findings_of_all_parts_under_any_name_of_the_list() {
    let part = |key: &str| says(json!({"nonce": NONCE, key: [{"severity": "low", "message": key}], "verdict": "PASS"}));
    let shell = in_parts(&["findings", "issues", "issues", "diagnostics"].map(part));
    let lengths = "jq -c '.answer | [.findings, .issues, .diagnostics] | map(length)'";
    shell.run(&format!("{ASK} --json -- agent | {lengths}")).prints("[1,2,1]");
}

#[test]
fn four_run_at_once_and_only_an_error_keeps_more_from_starting() {
    let meets_three_others = "echo >> started; until [ $(grep -c '' started) -ge 4 ]; do sleep 0.02; done; sleep 0.2";
    for (reply, status, started) in [(says(answer("FAIL")), 1, 6), ("exit 9".to_owned(), 3, 4)] {
        let shell = in_parts(&vec![format!("{meets_three_others}; grep -c '' started >> counts; {reply}"); 6]);
        shell.run(&format!("{ASK} -- agent")).exits(status);
        assert_eq!((shell.read("started").len(), &shell.read("counts")[..2]), (started, "4\n"));
    }
}

#[test]
fn each_part_has_its_own_nonce_and_is_told_of_the_others() {
    let shell = changed("for name in a b c; do rows 2000 > $name.py; done");
    review(&shell, "").passes();
    let mut messages = take_messages(&shell);
    messages.sort_by_key(|message| message.contains("+++ b/b.py"));
    let second = messages.last().unwrap();
    assert!(second.contains("It is part 2 of 3 of one change. The other parts are examined separately, so judge only"));
    assert!(material_in(second).starts_with("Files in the other parts: a.py, c.py\n"));
    assert_ne!(messages[0].lines().next(), second.lines().next());
}

#[test]
fn the_parts_are_near_one_size() {
    let shell = changed("for name in $(seq 140); do rows 25 > $name.py; done");
    review(&shell, "").passes();
    let sizes: Vec<usize> = take_messages(&shell).iter().map(String::len).collect();
    assert!(sizes.len() == 2 && sizes[0].abs_diff(sizes[1]) < 4000, "{sizes:?}");
}

#[test]
fn a_limit_or_a_signal_leaves_no_process_and_no_folder() {
    let signal = "& until [ $(grep -c '' ../pids) = 8 ]; do sleep 0.02; done; kill $!; wait $!";
    for (ending, status) in [("--timeout 2", 3), (signal, 143)] {
        let claude = r#"trap '' TERM; sleep 20 & printf '%s\n' $$ $! >> "$MESSAGES/../pids"; wait"#;
        let shell = changed("for name in a b c d e f; do rows 2000 > $name.py; done").program("claude", claude);
        let ask = format!(
            "mkdir ../tmp; : > ../pids; TMPDIR=$PWD/../tmp verdict ask --diff origin/main --agent claude {ending}"
        );
        shell.run(&ask).exits(status);
        shell
            .run("rmdir ../tmp && ! ps -o stat= -p $(paste -sd, ../pids) | grep -v Z && grep -c '' ../pids")
            .prints("8");
    }
}

#[test]
fn a_change_that_fits_in_no_32_parts_costs_no_call() {
    let shell = changed("rows 900 > large.py; rows 900 | tr -d '\\n' > min.js");
    review(&shell, "--split 1K").is_undecided("too-large").says("largest files are \"large.py\" (").says("--exclude");
    review(&shell, "--split 20K").is_undecided("too-large").says("a line of \"min.js\"").says("--exclude");
    assert_eq!(take_messages(&shell), [""; 0]);
}

#[test]
fn a_count_is_about_the_whole_and_a_pipe_is_split_only_when_asked() {
    let shell = changed("rows 5000 > a.py");
    review(&shell, "--require 'count(findings) < 3'").passes();
    assert_eq!(take_messages(&shell).len(), 1);
    verdict("ask --split 1K --pass-if 'count(findings) < 3' -- cat").reads("a").is_usage_error("whole change");
    shell.run("git diff origin/main | verdict ask Review -- false").says("add --split 128K");
    shell.run("git diff origin/main | head -n 99 | verdict ask Review -- false").never_says("--split");
    shell.run("rows 5000 | verdict ask Review --split 1K -- keeper").passes();
    assert_eq!(take_messages(&shell).len(), 1);
}
