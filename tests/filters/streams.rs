//! Arguments, files, limits and streams that go wrong.

use std::io::{self, ErrorKind, Read, Write};

use crate::support::oracles::COMMANDS;
use crate::support::{FAIL, PASS, Shell, verdict};

struct Broken(ErrorKind);

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(self.0.into())
    }
}

impl Write for Broken {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(self.0.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn gate_writing_to(kind: ErrorKind, input: &str) -> (u8, String) {
    let mut stderr = Vec::new();
    let status = verdictctl::run(["verdict", "gate"], &mut input.as_bytes(), &mut Broken(kind), &mut stderr);
    (status, String::from_utf8(stderr).unwrap())
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_status() {
    assert_eq!(gate_writing_to(ErrorKind::BrokenPipe, FAIL), (1, String::new()));
    assert_eq!(gate_writing_to(ErrorKind::BrokenPipe, PASS), (0, String::new()));
}

#[test]
fn a_result_that_cannot_be_written_is_exit_2() {
    let (status, stderr) = gate_writing_to(ErrorKind::StorageFull, PASS);
    assert!(status == 2 && stderr.contains("cannot write the result"), "{status} {stderr}");
}

#[test]
fn a_read_error_after_a_pass_is_no_pass() {
    verdict("gate").reads_from(&mut PASS.as_bytes().chain(Broken(ErrorKind::Other))).is_undecided("unreadable");
}

#[test]
fn endless_input_is_refused_at_the_limit() {
    for command in COMMANDS {
        let mut endless = PASS.as_bytes().chain(io::repeat(b' '));
        verdict(&format!("{command} --max-bytes 16K --strict")).reads_from(&mut endless).says("[too-large]").exits(3);
    }
}

#[test]
fn the_limit_is_exact() {
    verdict("gate --max-bytes 1k").reads(format!("{PASS:1024}")).passes();
    verdict("gate --max-bytes 1k").reads(format!("{PASS:1025}")).is_undecided("too-large");
    verdict("gate --max-bytes 1T").reads(PASS).is_usage_error("64K");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_file_past_the_limit_is_not_read() {
    let ran = Shell::new().stdin(PASS).run("verdict gate --max-bytes 10; cat; echo");
    ran.says("[too-large]").prints(&format!("INSUFFICIENT_EVIDENCE\n{PASS}"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_folder_or_a_closed_input_is_no_pass() {
    Shell::new().run("verdict gate .").is_undecided("unreadable").exits(3);
    Shell::new().run("verdict gate <&-").is_undecided("no-input").exits(3);
}

#[test]
fn quiet_drops_the_warning_and_strict_keeps_the_output() {
    assert_eq!(verdict("extract-json --quiet --strict").reads("no").prints("{}").exits(3).stderr, "");
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let help = verdict("--help").reads("").stdout;
    let commands = help.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = commands.filter(|&command| command != "help").collect();
    assert_eq!(commands.len(), 12);
    for command in commands {
        let help = verdict(&format!("{command} --help")).reads("").stdout;
        assert!(help.split("Example:\n").nth(1).unwrap().contains(&format!("verdict {command}")), "{help}");
    }
    verdict("--version").reads("").answers(concat!("verdict ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_short_help_fits_a_screen_and_the_long_help_has_the_rest() {
    let (short, long) = (verdict("gate -h").reads("").stdout, verdict("gate --help").reads("").stdout);
    for help in [&short, &verdict("ask -h").reads("").stdout] {
        assert!(help.lines().count() < 24 && help.lines().all(|line| line.chars().count() <= 80), "{help}");
    }
    assert!(short.starts_with("Decide pass or fail") && short.contains("\n  [FILE]...  Agent output"), "{short}");
    assert!(verdict("ask --help").reads("").stdout.contains("hide the review"));
    assert!(long.contains("Deciding:") && verdict("ask --help").reads("").stdout.contains("[TASK]\n"));
    assert!(
        ["--pick", "--max-bytes", "CHANGES_REQUESTED", "bedrock"]
            .iter()
            .all(|text| long.contains(text) && !short.contains(text))
    );
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_bash_completions_complete() {
    let script = r#"eval "$(verdict completions bash)"; COMP_WORDS=(verdict gate --from cl); COMP_CWORD=3
        _verdict verdict cl --from; echo "${COMPREPLY[@]}""#;
    Shell::new().run(script).answers("claude-code");
}

#[test]
fn an_empty_argument_is_a_usage_error_as_it_is_usually_an_unset_variable() {
    for option in ["--pass", "--fail", "--field", "--line", "--tag", "--require", "--require-text", "--forbid-text"] {
        verdict("gate").arg(option).arg("").reads(PASS).is_usage_error(option);
    }
}
