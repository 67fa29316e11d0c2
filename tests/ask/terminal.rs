//! Behaviour on a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, kill_process_group};
use rustix::pty::{self, OpenptFlags};

use crate::support::agent_scripts::shell_with;
use crate::support::answers::{NONCE, review};
use crate::support::{Ran, Shell};

/// The end that a person types into, and the end that a program is given.
fn terminal() -> (File, File) {
    let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    rustix::io::fcntl_setfd(&keyboard, rustix::io::FdFlags::CLOEXEC).unwrap();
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

/// A script in a session of its own, whose controlling terminal the test types into and reads.
struct Session {
    script: Child,
    keyboard: File,
    pieces: Receiver<Vec<u8>>,
    screen: String,
}

impl Session {
    fn start(shell: &Shell, script: &str) -> Self {
        let (keyboard, device) = terminal();
        // The terminal becomes the session's own by being opened, or on macOS by TIOCSCTTY. A suite that is started with `&` ignores INT.
        let enter =
            r#"use POSIX; setsid; open T, "+<", ttyname(2); ioctl T, 0x20007461, 0; $SIG{INT} = "DEFAULT"; exec @ARGV"#;
        let mut command = shell.command(&format!(r#"exec perl -e '{enter}' bash -c "$0""#));
        let script = command
            .arg(format!("{script}; echo \"exit $?\" >&2"))
            .stdout(Stdio::null())
            .stderr(device)
            .spawn()
            .unwrap();
        let (mut screen, (sender, pieces)) = (keyboard.try_clone().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self { script, keyboard, pieces, screen: String::new() }
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let deadline = std::time::Instant::now() + Duration::from_secs(15);
        while !self.screen.contains(text) {
            let piece = self.pieces.recv_timeout(deadline.saturating_duration_since(std::time::Instant::now()));
            self.screen +=
                &String::from_utf8_lossy(&piece.unwrap_or_else(|_| panic!("no {text:?} in {:?}", self.screen)));
        }
        self
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.script), Signal::KILL);
        self.script.wait().unwrap();
    }
}

#[test]
fn ctrl_c_ends_the_command_its_children_and_ask() {
    let shell = shell_with("sh -c 'trap \"\" INT TERM; echo $$ > pids; echo started >&2; exec sleep 20' & wait");
    let mut session = Session::start(&shell, "trap : INT; ask");
    session.shows("started").types("\x03").shows("exit 130");
    shell.run("left").answers("1");
}

#[test]
fn a_command_can_prompt_on_the_terminal() {
    let shell = shell_with("printf 'Password: ' > /dev/tty; read -r word < /dev/tty; [ \"$word\" = open ] && cat pass");
    Session::start(&shell, "ask --timeout 15").shows("Password: ").types("open\n").shows("exit 0");
}

#[test]
fn a_known_agents_standard_error_is_escaped_and_masked_there_too() {
    let shell = shell_with("").program("claude", r#"printf '\033[2J %s\n' "$A_KEY" >&2; exit 1"#);
    let shell = shell.variable("A_KEY", "dummy-0123456789");
    let mut session = Session::start(&shell, "verdict ask Review --agent claude");
    let screen = &session.shows("\\u001b[2J ***\r\n").shows("exit 3").screen;
    assert!(!screen.contains("\x1b[2J") && !screen.contains("dummy"), "{screen:?}");
}

#[test]
fn one_line_shows_the_agent_the_time_and_the_size() {
    let shell = shell_with("printf 'So. '; await go; cat pass");
    let mut session = Session::start(&shell, "ask");
    session.shows("asking agent: 1s, 4 B\x1b[K\r");
    shell.run("echo > go");
    assert!(session.shows("\x1b8\x1b[K\x1b[1;32mThe work passed").shows("exit 0").screen.lines().count() == 2);
    assert_eq!(Session::start(&shell, "ask --quiet").shows("exit 0").screen.trim_end(), "exit 0");
}

#[test]
fn the_review_has_colour_unless_no_color_is_set() {
    let shell = shell_with("cat review").file("review", review());
    Session::start(&shell, "ask").shows("[\x1b[1;31mhigh\x1b[0m] \x1b[1mpay.py:3\x1b[0m");
    Session::start(&shell, "NO_COLOR=1 ask").shows("[high] pay.py:3");
    assert!(!Session::start(&shell, "TERM=dumb ask").shows("exit 1").screen.contains('\x1b'));
}

#[test]
fn the_review_wraps_at_words_and_keeps_its_indent() {
    let message = "The total is wrong whenever the tax applies, as ::error::here it is subtracted.\n  合計が間違っています。合計が間違っています。";
    let findings = serde_json::json!([{"severity": "high", "message": message}]);
    let reply = serde_json::json!({"nonce": NONCE, "findings": findings, "verdict": "FAIL"});
    let shell = shell_with("cat review").file("review", reply.to_string());
    let wanted = [
        "    The total is wrong",
        "    whenever the tax applies,",
        "    as ::error::here it is",
        "    subtracted.",
        "      合計が間違っています。合",
        "      計が間違っています。",
    ];
    Session::start(&shell, "stty rows 24 cols 30 <&2; TERM=dumb ask").shows(&wanted.join("\r\n"));
    Session::start(&shell, "stty rows 24 cols 53 <&2; TERM=dumb ask").shows("as\r\n    \\u003a:error::here");
    shell.run("ask").says(message.lines().next().unwrap());
}

#[test]
fn a_clean_pass_shows_the_agents_summary_only_on_a_terminal() {
    let reply = serde_json::json!({"nonce": NONCE, "summary": "It is sound.", "verdict": "PASS"});
    let shell = shell_with("cat review").file("review", reply.to_string());
    Session::start(&shell, "ask").shows("It is sound.");
    assert_eq!(shell.run("ask").passes().stderr, "");
}
