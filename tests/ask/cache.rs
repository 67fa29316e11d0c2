//! `--cache`: a re-run gives the same answer, and asks nothing twice.

use proptest::collection::vec;

use crate::support::random::{Often, for_all, one_of};
use crate::support::repository::{changed, take_messages};
use crate::support::{Ran, Shell};

/// Each try plays the next word of `$MOODS`, or else the last.
const MOODY: &str = r#"set -- $MOODS; echo >> ../tries; count=$(grep -c '' ../tries); shift $((count > $# ? $# - 1 : count - 1))
    case $1 in
      passes) keeper ;;
      fails) WORD=FAIL keeper ;;
      doubts) WORD=INCONCLUSIVE keeper ;;
      fails-and-errs) WORD=FAIL keeper; exit 1 ;;
      errs) keeper; exit 1 ;;
      is-killed) keeper; kill -KILL $$ ;;
      kills-verdict) keeper; kill -KILL $PPID ;;
      hangs) exec sleep 9 ;;
      slips) echo Looks good. ;;
      objects) echo Do not merge. ;;
      complains) echo It leaks. ;;
    esac"#;

fn shell() -> Shell {
    changed("printf 'one\\ntwo\\n' > b.txt").program("moody", MOODY)
}

/// Also gives how often the agent was called.
fn ask(shell: &Shell, moods: &str, options: &str) -> (Ran, usize) {
    let ask = format!("verdict ask --diff origin/main... --cache .git/verdict {options}");
    let ran = shell
        .run(&format!(": > ../tries; MOODS='{moods}' {ask} {}", if options.contains("-- ") { "" } else { "-- moody" }));
    (ran, shell.read("../tries").len())
}

#[test]
fn no_sequence_of_runs_gives_a_pass_after_a_failure() {
    let mood = one_of(&[
        "passes",
        "fails",
        "fails-and-errs",
        "errs",
        "is-killed",
        "kills-verdict",
        "slips",
        "objects",
        "complains",
    ]);
    let reruns_failure = Often::default();
    for_all(30, vec((mood.clone(), mood), 2..6), |runs| {
        let shell = shell();
        let statuses =
            Vec::from_iter(runs.iter().map(|(first, second)| ask(&shell, &format!("{first} {second}"), "").0.status));
        let from_first_decision = Vec::from_iter(statuses.iter().skip_while(|status| ![0, 1].contains(*status)));
        assert!(from_first_decision.windows(2).all(|pair| pair[0] == pair[1]), "{statuses:?} for {runs:?}");
        reruns_failure.note(matches!(from_first_decision[..], [1, _, ..]));
    });
    reruns_failure.held_in_one_of(4);
}

#[test]
fn an_answer_is_kept_and_an_accident_is_not() {
    for (moods, options, status, calls) in [
        ("slips passes", "", 0, 0),
        ("fails-and-errs", "", 1, 0),
        ("doubts", "", 3, 0),
        ("objects", "", 3, 0),
        ("complains passes", "", 3, 0),
        ("complains errs", "", 3, 0),
        ("errs", "", 0, 1),
        ("slips", "", 0, 1),
        ("hangs", "--timeout 0.5", 0, 1),
    ] {
        let shell = shell();
        ask(&shell, moods, options);
        let (ran, count) = ask(&shell, "passes", "");
        assert_eq!(
            (ran.status, count, ran.stderr.contains("1 part, 1 from the cache.")),
            (status, calls, calls == 0),
            "{moods}"
        );
    }
}

#[test]
fn any_other_question_is_asked_and_the_same_one_is_not() {
    for_all(12, (0..2_usize, one_of(&["x", " ", r"\r"])), |(line, addition)| {
        let shell = shell();
        ask(&shell, "fails", "");
        shell.run(&format!("perl -pi -e 's/$/{addition}/ if $. == {}' b.txt; commit", line + 1)).exits(0);
        assert_eq!(ask(&shell, "passes", "").1, 1);
    });
    let shell = shell().file("../words", "Words").file("../more", "More words");
    for options in [
        "",
        "Look",
        "--task-file ../words",
        "--context ../words",
        "--context ../more",
        "-- moody a",
        "-- moody 'a b'",
        "-- moody a b",
    ] {
        assert_eq!([ask(&shell, "passes", options).1, ask(&shell, "fails", options).1], [1, 0], "{options}");
    }
    let shell = changed("rows 40 > a.txt; commit; git push -q origin main; echo good >> a.txt").program("moody", MOODY);
    ask(&shell, "fails", "--nonce abcdef");
    let rebase = "git checkout -q origin/main; perl -pi -e 's/row_1 /first /' a.txt; commit; git push -q origin HEAD:main; git rebase -q HEAD main";
    shell.run(rebase).exits(0);
    ask(&shell, "passes", "").0.fails();
}

#[test]
fn a_kept_reply_is_decided_under_the_options_of_the_day_and_is_saved() {
    let shell = shell();
    for (moods, options, status, calls) in [
        ("passes", "--require 'score > 5'", 0, 1),
        ("passes", "--require 'score > 9' --save ../saved", 1, 0),
        ("errs", "--require 'confidence > 9'", 1, 1),
        ("errs", "--require 'confidence > 5'", 3, 1),
    ] {
        let (ran, count) = ask(&shell, moods, options);
        assert_eq!((ran.status, count), (status, calls), "{options}");
    }
    assert!(shell.read("../saved").contains("PASS"));
}

#[test]
fn an_entry_that_cannot_be_read_is_asked_again() {
    for damage in ["perl -pi -e 's/.{9}$//'", "perl -pi -e 's/\"format\":1/\"format\":2/'"] {
        let shell = shell();
        ask(&shell, "passes", "");
        shell.run(&format!("{damage} .git/verdict/*")).exits(0);
        ask(&shell, "fails", "").0.fails().says("cannot be read");
    }
}

#[test]
fn twenty_runs_at_once_leave_only_whole_and_private_entries() {
    let shell = shell();
    let ask = "verdict ask --diff origin/main... --cache .git/verdict -- keeper";
    shell
        .run(&format!("for word in $(yes 'FAIL PASS' | head -n 10); do WORD=$word {ask} & done; wait"))
        .never_says("WARNING");
    take_messages(&shell);
    shell.run(ask).fails();
    assert_eq!(take_messages(&shell), [""; 0]);
    let entries = "cd .git/verdict; ls -A | grep -vE '^[0-9a-f]{64}[.](pass|fail)$'; jq .format * | uniq; ls -ld . * | cut -c5-10 | uniq";
    shell.run(entries).prints("1\n------");
}

#[test]
fn a_folder_that_the_change_could_reach_or_that_cannot_be_written_costs_no_call() {
    let shell = changed("mkdir sub; echo good > sub/a; ln -s .. out; ln -s work/sub ../in; : > ../file");
    for (options, why) in [
        ("--cache new/cache", "working tree"),
        ("--cache .git/../sub", "working tree"),
        ("--cache ../in/cache", "working tree"),
        ("--cache out/cache", "working tree"),
        ("--cache ../new/../work/sub", "working tree"),
        ("--cache ../file/cache", "cannot write"),
        ("--cache ../cache --allow-read .", "--allow-read"),
    ] {
        shell.run(&format!("verdict ask --diff origin/main... {options} -- keeper")).is_usage_error(why);
    }
    shell.run("echo words | verdict ask --cache ../cache -- keeper").is_usage_error("needs --diff");
    assert_eq!((take_messages(&shell).len(), &*shell.run("git status --porcelain").stdout), (0, ""));
}
