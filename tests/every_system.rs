//! The real binary, with no shell, so that Windows also runs the code that only a process reaches.

use crate::support::answers::{NONCE, answer};
use crate::support::{FAIL, PASS, Ran, Shell};

const REPORTS: [(&str, &str); 3] =
    [("--summary", "HOLLOW_SUCCESS"), ("--dotenv", "HOLLOW_SUCCESS"), ("--gitlab-report", "blocker")];

/// `agent` keeps its message, and prints the file `reply`.
fn with_agent(word: &str) -> Shell {
    let agent = "verdict extract-text --from text --raw > ../message\nverdict extract-json ../reply";
    Shell::new().stdin("a diff").file("../reply", answer(word)).portable_program("agent", agent)
}

fn ask(shell: &Shell, options: &str) -> Ran {
    shell.run_directly(&format!("verdict ask Review --nonce {NONCE} {options}"))
}

#[test]
fn a_report_replaces_the_last_one() {
    for (option, failure) in REPORTS {
        let shell = Shell::new().file("pass", PASS).file("fail", FAIL).file("reply", answer("PASS")).stdin("a diff");
        shell.run_directly(&format!("verdict gate pass {option} report")).passes();
        shell.run_directly(&format!("verdict gate fail {option} report")).fails();
        assert!(shell.read("report").contains(failure), "{option}");
        ask(&shell, &format!("{option} report --save saved -- verdict extract-json reply")).passes();
        assert!(!shell.read("report").contains(failure), "{option}");
    }
}

#[test]
fn a_command_is_found_by_the_name_that_a_shell_takes() {
    let shell = with_agent("FAIL");
    ask(&shell, "-- agent").fails();
    assert!(shell.read("../message").contains("a diff"));
    ask(&shell, "-- absent-agent").is_usage_error("cannot start absent-agent");
}

#[test]
fn a_report_can_go_to_a_stream() {
    let shell = with_agent("PASS");
    assert!(ask(&shell, "--dotenv /dev/stdout -- agent").exits(0).stdout.contains("VERDICT=WORK_VERIFIED"));
    ask(&shell, "--save /dev/stderr -- agent").passes().says(NONCE);
    ask(&shell, &format!("--summary {} -- agent", if cfg!(windows) { "NUL" } else { "/dev/null" })).passes();
}
