//! `ask` owns its run: the time limit, signals, the command's standard error, and what is on disk meanwhile.

use crate::support::agent_scripts::shell_with;
use crate::support::answers::{NONCE, answer, claude_run};
use crate::support::verdict;

/// Each process adds its number to `pids`. One grandchild is an orphan in a session of its own, and one has no environment.
const STUBBORN: &str = r#"trap '' TERM INT HUP
stay='echo $$ >> pids; exec sleep 20'
(perl -e 'use POSIX; setsid; exec @ARGV' sh -c "$stay" &)
env -i PATH="$PATH" sh -c "sh -c '$stay' & $stay" &
until [ "$(grep -c . pids)" = 3 ]; do sleep 0.02; done 2>&-
echo $$ >> pids; : > ready"#;

#[test]
fn the_limit_ends_children_and_grandchildren_that_ignore_term() {
    let shell = shell_with(&format!("{STUBBORN}; wait"));
    shell.run("ask --timeout 2 --summary summary").is_undecided("timeout").exits(3);
    shell.run("left").answers("4");
    assert!(shell.read("summary").contains("ran out of time"));
}

#[test]
fn too_much_output_ends_them_too() {
    let shell = shell_with(&format!("{STUBBORN}; yes | head -n 9999; wait"));
    shell.run("ask --max-bytes 1K").is_undecided("too-large");
    shell.run("left").answers("4");
}

#[test]
fn a_signal_ends_them_and_then_ask() {
    std::thread::scope(|scope| {
        for (signal, status) in [("TERM", 143), ("INT", 130), ("HUP", 129), ("QUIT", 131)] {
            scope.spawn(move || {
                let shell = shell_with(&format!("{STUBBORN}; wait")).file("env", "VERDICT=WORK_VERIFIED\n");
                let ask = "ulimit -c 0; perl -e '$SIG{$_} = q(DEFAULT) for HUP, INT, QUIT; exec @ARGV' ask --dotenv env < diff";
                shell
                    .run(&format!("{ask} & await ready; kill -{signal} $!; wait $!; echo $?"))
                    .prints(&status.to_string());
                shell.run("left").answers("4");
                assert_eq!(shell.read("env"), "VERDICT=INSUFFICIENT_EVIDENCE\nVERDICT_CAUSE=truncated\n");
            });
        }
    });
}

#[test]
fn a_signal_is_obeyed_while_nobody_reads_the_log() {
    let shell = shell_with("echo $$ > pids; yes >&2 & sleep 0.5; : > ready; wait");
    shell.run("mkfifo log; ask < diff 2<> log & await ready; kill $!; wait $!; echo $?").prints("143");
    shell.run("left").answers("1");
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_the_caller_ignores_stays_ignored() {
    let script = "trap '' HUP INT QUIT TERM; ask < diff & await ready
        for signal in HUP INT QUIT TERM; do kill -$signal $!; done; sleep 0.2; echo > go; wait $!";
    shell_with(": > ready; await go; cat pass").run(script).passes();
}

#[test]
#[cfg(target_os = "linux")]
fn as_process_1_it_exits_143_on_term_in_every_phase() {
    let contain = "unshare --map-root-user --pid --fork --mount-proc";
    if crate::support::Shell::new().run(&format!("{contain} true")).status != 0 {
        return eprintln!("skipped, as this system lets no user make a process namespace");
    }
    for (phase, agent, options, is_there) in [
        ("material", "", "--dotenv env 0<> open", "await env"),
        ("agent", ": > ready; sleep 20", "< diff", "await ready"),
        ("reports", "cat pass", "--dotenv open < diff > token", "await token"),
    ] {
        let term = "kill $(pgrep -P $!); wait $!; echo $?";
        let script = format!("mkfifo open; {contain} ask {options} & {is_there}; {term} # {phase}");
        shell_with(agent).run(&script).prints("143");
    }
}

#[test]
fn what_the_first_try_left_is_ended_with_the_second() {
    let agent = "[ -e pids ] && { : > ready; exec sleep 20; }; sleep 20 >&- 2>&- & echo $! > pids; echo Hm.";
    for script in ["ask --timeout 2", "ask < diff & await ready; kill $!; wait"] {
        let shell = shell_with(agent);
        shell.run(script).says("asking again");
        shell.run("left").answers("1");
    }
}

#[test]
fn text_after_the_limit_can_fail_but_not_pass_or_start_a_retry() {
    for (early, late, status) in
        [("", "cat pass", 3), ("", "echo Hm.", 3), ("echo Hm.", "", 3), ("cat pass", "cat fail", 1)]
    {
        let shell = shell_with(&format!("echo try >> tries; {early}\n(sleep 0.8; {late}) &"));
        let ran = shell.file("fail", answer("FAIL")).run("ask --timeout 0.7; status=$?; cat tries; exit $status");
        // On a busy machine the limit may come first, and then nothing late arrives.
        assert!(ran.stderr.contains("[timeout]") || (ran.status, status) == (1, 1), "{ran:#?}");
        assert!(ran.stdout.matches("try").count() <= 1, "{ran:#?}");
    }
}

#[test]
fn a_log_that_nobody_reads_does_not_hold_it_past_the_limit() {
    for streams in ["2<> log", "1<> log 2>&1"] {
        let shell = shell_with("echo $$ > pids; exec yes >&2");
        shell.run(&format!("mkfifo log; ask --timeout 1 --dotenv env {streams}")).exits(3);
        assert!(shell.read("env").contains("VERDICT_CAUSE=timeout"));
        shell.run("left").answers("1");
    }
}

#[test]
fn material_that_is_too_large_is_read_to_its_end_within_the_limits() {
    let shell = shell_with("cat pass");
    let statuses = |script: &str| shell.run(&format!("{script} -q > /dev/null; echo ${{PIPESTATUS[@]}}"));
    statuses("seq 500000 | ask --max-material 1K").prints("0 3");
    statuses("yes | ask --max-material 1K --max-bytes 1M").prints("141 3");
    shell
        .run("mkfifo open; exec 3<> open; seq 999 >&3; ask --max-material 1K --timeout 1 <&3")
        .is_undecided("too-large");
}

#[test]
fn a_process_that_the_command_did_not_start_is_spared() {
    let shell = shell_with("sleep 20");
    shell.run("sleep 20 >&- 2>&- & echo $! > pids; exec ask --timeout 0.2").is_undecided("timeout");
    assert_eq!(shell.run("left").stdout.lines().count(), 2);
}

#[test]
fn the_limit_holds_for_a_command_that_closes_its_output_and_lives_on() {
    let shell = shell_with("echo $$ > pids; cat pass; exec sleep 20 >&- 2>&-");
    shell.run("ask --timeout 1").is_undecided("timeout");
    shell.run("left").answers("1");
}

#[test]
fn at_the_limit_only_a_failure_or_a_finished_run_decides() {
    let (finished, failed) = (claude_run(&[&answer("PASS")]), claude_run(&[&answer("FAIL")]));
    let step = format!(r#"{{"type":"text","timestamp":1,"sessionID":"s","part":{{"text":{:?}}}}}"#, answer("PASS"));
    let step = step + "\n" + r#"{"type":"step_finish","timestamp":2,"sessionID":"s","part":{"reason":"stop"}}"#;
    let first_line = |run: &str| run.lines().next().unwrap().to_owned();
    std::thread::scope(|scope| {
        for (before, on_term, status) in [
            (finished.clone(), String::new(), 0),
            (first_line(&failed), String::new(), 1),
            (finished.clone(), failed.clone(), 1),
            (first_line(&finished), String::new(), 3),
            (String::new(), finished.clone(), 3),
            (step, String::new(), 3),
            (answer("INCONCLUSIVE"), String::new(), 3),
        ] {
            scope.spawn(move || {
                let shell = shell_with("trap 'cat on-term; exit' TERM; cat before; sleep 20 & wait");
                let ran = shell.file("before", before).file("on-term", on_term).run("ask --timeout 2");
                assert_eq!(ran.exits(status).stderr.contains("[timeout]"), status == 3, "{ran:#?}");
            });
        }
    });
}

#[test]
fn the_limit_covers_the_material_and_every_try() {
    let shell = shell_with("echo try >> tries; sleep 0.4; echo Hm.");
    shell.run("mkfifo open; ask --timeout 2.5 0<> open").is_undecided("timeout").says("waiting for the material");
    shell.run("ask --timeout 0.2 --quiet 0<> open").exits(3).never_says("verdict");
    assert!(!shell.path("tries").exists());
    shell.run("ask --timeout 1 --retries 40").is_undecided("timeout");
    assert!(shell.read("tries").lines().count() <= 3);
}

#[test]
fn a_bad_duration_or_size_is_shown_a_good_one() {
    for duration in ["soon", "0", "-5", "10M", "''", "1e3", "inf"] {
        verdict(&format!("ask --timeout {duration} -- cat")).reads("a").is_usage_error("90s, 10m or 1h");
    }
    verdict("ask --max-material 1.5MB -- cat").reads("a").is_usage_error("64K");
    shell_with("cat pass").run("ask --timeout 1h30m && ask --timeout 18446744073709551615s < diff").exits(0);
}

#[test]
fn the_limit_on_material_does_not_hold_for_the_log() {
    let shell = shell_with("cat pass");
    shell.run("ask --max-material 6").passes();
    shell.run("cat | ask --max-material 5").is_undecided("too-large").says("--max-material");
}

#[test]
fn kill_9_leaves_no_earlier_pass_and_keeps_the_output_so_far() {
    let shell = shell_with("echo $$ > pids; echo so far; exec sleep 20");
    let options = "--summary summary --dotenv env --gitlab-report quality --save saved";
    shell.run(&format!("verdict ask --nonce {NONCE} {options} -- cat pass")).passes();
    shell.run(&format!("ask {options} < diff & await pids; await saved; kill -KILL $!; left"));
    assert_eq!(shell.read("saved"), "so far\n");
    for report in ["summary", "env", "quality"] {
        assert!(shell.read(report).contains("INSUFFICIENT_EVIDENCE"), "{report}");
    }
}

#[test]
fn a_path_that_cannot_be_written_costs_no_call_and_leaves_no_other_stale() {
    for options in ["--summary none/x", "--summary .", "--save none/x", "--gitlab-report /dev/fd/99", "--github"] {
        let shell = shell_with(": > ran").file("env", "VERDICT=WORK_VERIFIED").variable("GITHUB_OUTPUT", "none/x");
        shell.run(&format!("ask --dotenv env {options}")).is_usage_error("cannot write");
        assert!(!shell.path("ran").exists() && !shell.read("env").contains("WORK_VERIFIED"), "{options}");
    }
}

#[test]
fn a_stream_and_an_appended_file_are_written_once() {
    let shell = shell_with("if [ -e asked ]; then cat pass; else : > asked; echo Fine.; fi")
        .variable("GITHUB_OUTPUT", "outputs");
    shell.run("mkfifo pipe; cat pipe > piped & ask --github --dotenv log --save pipe > log; wait").exits(0);
    assert_eq!(shell.read("outputs"), "verdict=WORK_VERIFIED\ncause=\n");
    assert_eq!(shell.read("log"), "WORK_VERIFIED\nVERDICT=WORK_VERIFIED\nVERDICT_CAUSE=\n");
    assert_eq!(shell.read("piped"), answer("PASS"));
}

#[test]
fn standard_error_is_passed_on_whole_and_escaped() {
    let shell = shell_with(r"printf ' ::err' >&2; sleep 0.1; printf 'or::x\r\n\033[2J##[group]\xff' >&2; cat pass");
    assert_eq!(shell.run("ask").passes().stderr, " \\u003a:error::x\n\\u001b[2J\\u0023#[group]\u{fffd}\n");
    let ran = shell_with("cat long >&2; cat pass").file("long", "€".repeat(100_000)).run("ask");
    assert!(ran.passes().stderr.replace('\n', "") == "€".repeat(100_000) && ran.stderr.lines().count() > 1);
}

#[test]
fn a_spinner_is_left_out_of_the_log() {
    let frame = r"\033[?2026h\033[1G* \033[K\033[?2026l";
    let shell = shell_with(&format!(r"printf '{frame}{frame}\033[2K\n{frame}\033[1GSlow\n' >&2; cat pass"));
    assert_eq!(shell.run("ask").passes().stderr, "Slow\n");
}

#[test]
fn the_warning_and_the_summary_show_what_it_printed_last() {
    for agent in
        ["seq 999; echo Invalid API key", "echo Invalid API key >&2", "echo Working; echo Invalid API key >&2; exit 1"]
    {
        let shell = shell_with(agent);
        let ran = shell.run("ask --retries 0 --summary summary");
        let warning = ran.exits(3).stderr.lines().find(|line| line.contains("WARNING")).unwrap();
        assert!(warning.contains("Invalid API key") && warning.len() < 600, "{warning}");
        assert!(shell.read("summary").split("<details>").next().unwrap().contains("Invalid API key"));
    }
}

#[test]
fn no_input_is_allowed_only_for_the_material() {
    let shell = shell_with("cat reply").file("reply", claude_run(&[""]));
    shell.run("ask --allow-insufficient=no-input").is_undecided("no-input").says("does not cover it").exits(3);
    shell.run("ask --allow-insufficient=no-input < /dev/null").is_undecided("no-input").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_runs_out_on_no_stream() {
    shell_with("exec yes").run("ulimit -v 500000; ask --max-bytes 9G").is_undecided("too-large").says("memory");
    shell_with("head -c 50000000 /dev/zero | tr '\\0' a >&2; cat pass")
        .run("ulimit -d 40000; ask 2> /dev/null")
        .passes();
}
