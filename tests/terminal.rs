//! Behaviour on a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};

use crate::support::Ran;

/// The end that a person types into, and the end that a program is given.
fn terminal() -> (File, File) {
    let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&keyboard).unwrap();
    pty::unlockpt(&keyboard).unwrap();
    let name = pty::ptsname(&keyboard, Vec::new()).unwrap();
    let device = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
    (keyboard.into(), device.into())
}

/// A pass is typed ahead, so a command that wrongly reads it gives a wrong result rather than hanging.
fn on_terminal(args: &[&str]) -> Ran {
    let (mut keyboard, device) = terminal();
    keyboard.write_all(b"PASS\n\x04").unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_verdict")).args(args).stdin(device).output().unwrap();
    Ran::new(args.join(" "), output.status.code().unwrap(), output.stdout, output.stderr)
}

#[test]
fn a_terminal_is_missing_input() {
    let insufficient = "INSUFFICIENT_EVIDENCE";
    for (args, default, status) in [
        (&["extract-json"][..], "{}", 0),
        (&["extract-field", "--field", "a", "--default", "none"], "none", 0),
        (&["normalise-verdict"], insufficient, 0),
        (&["load-verdict"], insufficient, 0),
        (&["load-findings"], insufficient, 0),
        (&["test-condition", "a == 1"], "false", 0),
        (&["gate"], insufficient, 3),
        (&["ask", "--", "cat"], insufficient, 3),
    ] {
        on_terminal(args).falls_back(default, "no-input").says("terminal").exits(status);
    }
}

#[test]
fn a_dash_reads_the_terminal() {
    on_terminal(&["gate", "-"]).passes();
}

fn explanation_on_terminal(no_color: &str) -> String {
    let (mut screen, device) = terminal();
    let mut command = Command::new(env!("CARGO_BIN_EXE_verdict"));
    command.args(["gate", "--explain", "--quiet"]).env("NO_COLOR", no_color).stdin(Stdio::null());
    command.stderr(device.try_clone().unwrap()).output().unwrap();
    let mut shown = [0; 16];
    screen.read_exact(&mut shown).unwrap();
    String::from_utf8_lossy(&shown).into_owned()
}

#[test]
fn colour_needs_a_terminal_and_an_empty_no_color() {
    assert_eq!(explanation_on_terminal(""), "verdict gate: \x1b[");
    assert_eq!(explanation_on_terminal("1"), "verdict gate: IN");
}
