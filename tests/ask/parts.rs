//! A large diff is reviewed in parts.

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::answers::{NONCE, answer};
use crate::support::random::for_all;
use crate::support::repository::{changed, material_in, not_shown, review, take_messages};
use crate::support::{Shell, verdict};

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
    for (reply, status, started) in [(says(answer("FAIL")), 1, 6), ("exit 9".to_owned(), 3, 5)] {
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
    let shell = changed("rows 9 > a.py");
    review(&shell, "--split 200").is_undecided("too-large").says("no room for \"a.py\"").says("raise --split");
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

#[test]
fn a_long_line_of_context_is_shortened_and_a_long_line_outside_the_files_is_cut() {
    let plot = r"head -c 3000000 /dev/zero | tr '\0' x > a.ipynb; echo >> a.ipynb";
    let shell = changed(&format!("{plot}; commit; git push -q origin main; echo good >> a.ipynb"));
    review(&shell, "").passes();
    assert!(
        material_in(&take_messages(&shell)[0])
            .ends_with("xx\n\\ The rest of this long line is left out, as it has not changed.\n+good\n")
    );
    shell
        .run(r"{ rows 40 | tr -d '\n'; echo; git diff origin/main; } | verdict ask Review --split 1K -- keeper")
        .passes();
    let sent = take_messages(&shell).concat();
    assert!(sent.matches("row_").count() == 40 && sent.contains("this is piece 2 of 2.\n"), "{sent}");
}

#[test]
fn the_largest_deleted_files_of_a_split_change_give_only_their_header() {
    let shell = changed(
        "rows 3000 > large.py; rows 2000 > middle.py; rows 1000 > small.py; commit; git push -q origin main; rm *.py",
    );
    let listed = not_shown(&shell, "verdict ask --diff origin/main... --json -- keeper");
    assert_eq!(listed, (0, vec![("large.py".into(), "deleted".into())]));
    let sent = take_messages(&shell).concat();
    assert!(
        sent.contains("b/large.py\ndeleted file mode 100644\n(This file is not shown.)\n")
            && sent.matches("\n-row_").count() == 3000
    );
    assert_eq!(not_shown(&shell, "verdict ask --diff origin/main... --split 1M --json -- keeper"), (0, Vec::new()));
}

#[test]
fn an_output_is_empty_if_the_parts_that_decide_differ() {
    let part = |(risk, word): (&str, &str)| says(json!({"nonce": NONCE, "risk": risk, "team": "pay", "verdict": word}));
    let outputs = |parts: [(&str, &str); 3]| {
        in_parts(&parts.map(part)).run(&format!("{ASK} --output risk --output team --json -- agent | jq -c .outputs"))
    };
    outputs([("low", "PASS"), ("low", "PASS"), ("high", "PASS")])
        .prints(r#"{"risk":"","team":"pay"}"#)
        .says("different values");
    outputs([("low", "PASS"), ("high", "FAIL"), ("high", "FAIL")])
        .prints(r#"{"risk":"high","team":"pay"}"#)
        .never_says("WARNING");
}

#[test]
fn a_part_that_errs_beside_others_is_asked_once_more_alone_under_the_rules_of_a_retry() {
    let error = "API Error: 429 Too many requests";
    let claude = format!(
        "{}; {}",
        says(
            json!({"type": "assistant", "session_id": "s", "message": {"content": [{"type": "text", "text": error}]}})
        ),
        says(json!({"type": "result", "subtype": "success", "is_error": true, "result": error}))
    );
    let pass = says(answer("PASS"));
    for (first, status, calls) in [
        ("echo 429 >&2", 0, 2),
        (&claude, 0, 2),
        (&says(json!({"error": {"message": "Overloaded"}})), 0, 2),
        ("echo It leaks", 3, 2),
        ("echo Do not merge", 3, 1),
    ] {
        let errs_once =
            format!("echo >> calls; [ -e erred ] && {{ [ -e ended ] && {pass}; exit; }}; : > erred; {first}; exit 1");
        let shell = in_parts(&[format!("sleep 0.3; : > ended; {pass}"), errs_once]);
        shell.run(&format!("{ASK} -- agent")).exits(status);
        assert_eq!(shell.read("calls").len(), calls, "{first}");
    }
}
