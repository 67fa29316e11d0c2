//! `--context`, and the other lines before the material.

use crate::support::repository::{changed, review, take_messages};

fn context_in(message: &str) -> &str {
    let (_, rest) = message.split_once("===== BEGIN CONTEXT ").unwrap().1.split_once('\n').unwrap();
    rest.split_once("===== END CONTEXT").unwrap().0
}

#[test]
fn the_files_stand_between_their_own_markers_and_an_empty_one_adds_nothing() {
    let shell = changed("echo good > b.txt").file("../plan", "\u{feff}A plan\r\n").file("../empty", "\n");
    shell
        .run("echo A title | verdict ask --diff origin/main --context - --context ../empty --context ../plan -- keeper")
        .passes();
    let message = take_messages(&shell).remove(0);
    assert_eq!(context_in(&message), "A title\n\nA plan\n");
    assert!(message.contains("take none of its claims for evidence.\n===== BEGIN CONTEXT"), "{message}");
    review(&shell, "--context ../empty").passes();
    assert!(!take_messages(&shell)[0].contains("context"));
}

#[test]
fn a_long_context_is_cut_with_a_note() {
    let shell = changed("echo good > b.txt").file("../long", "é".repeat(20_000));
    review(&shell, "--context ../long").passes().says("longer than 32 KiB");
    let message = take_messages(&shell).remove(0);
    assert_eq!(context_in(&message), "é".repeat(16 << 10) + "\n(The rest of the context is left out.)\n");
    assert!(message.starts_with("Your answer will need this nonce"));
}

#[test]
fn a_context_that_cannot_be_read_is_the_callers_error() {
    let shell = changed("echo good > b.txt");
    review(&shell, "--context absent").is_usage_error("--context absent");
    review(&shell, "--context - --task-file -").is_usage_error("only one");
    review(&shell, "--context b.txt --summary b.txt").is_usage_error("is an input");
    shell.run("git diff origin/main | verdict ask --context - -- keeper").is_usage_error("needs --diff or --staged");
}

#[test]
fn a_change_may_edit_its_context_but_not_aim_it_at_a_secret() {
    let shell = changed("echo 'A plan' > plan.md; echo hunter2 > ../secret; ln -s ../secret link.md");
    review(&shell, "--context link.md").is_undecided("conflict");
    assert_eq!(take_messages(&shell), [""; 0]);
    review(&shell, "--context plan.md").passes();
}

#[test]
fn a_task_is_told_the_date_and_a_diff_alone_that_it_is_only_a_part() {
    let shell = changed("echo good > b.txt").variable("PROMPTS", "/dev/stderr");
    let only_part = "A diff shows only part of the code.";
    shell.run("verdict ask --diff origin/main --agent claude").says("\nToday is 20").says(only_part);
    shell
        .run("verdict ask --diff origin/main --agent claude --allow-read .")
        .says("\nToday is 20")
        .never_says(only_part);
    shell.run("echo words | verdict ask -- reviewer").never_says("Today").never_says(only_part);
}
