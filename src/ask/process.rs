//! Runs the command of `ask`. No other code starts a process.
//!
//! The command stays in our process group, so Ctrl-C and `timeout` reach it without our help.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::message::Message;

const PIECE_SIZE: usize = 32 << 10;
/// How often a command that holds its output open is checked for having exited.
const CHECK_EVERY: Duration = Duration::from_millis(50);
/// Once it has exited, a child of its own has this long to pass on the rest, as `tee` would.
const GRACE: Duration = Duration::from_secs(1);

pub struct Finished {
    pub output: Vec<u8>,
    pub ending: Ending,
}

pub enum Ending {
    Exited(ExitStatus),
    /// It was killed, and the output is just past the limit.
    WroteTooMuch,
}

/// Sends the pieces of `message` to the command's standard input. It fails if the command cannot be started.
pub fn run(command: &[OsString], message: Message, max_bytes: u64) -> anyhow::Result<Finished> {
    let name = command[0].display();
    let spawned = Command::new(&command[0]).args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut child = spawned.with_context(|| format!("cannot start {name}"))?;
    let run = exchange(&mut child, message, max_bytes);
    if !matches!(run, Ok(Finished { ending: Ending::Exited(_), .. })) {
        // It may have ended by itself in the meantime.
        let _ = child.kill().and_then(|()| child.wait());
    }
    run.with_context(|| format!("cannot read the output of {name}"))
}

/// Neither thread is joined, as a child that the command leaves behind may hold its pipe for ever.
fn exchange(child: &mut Child, message: Message, max_bytes: u64) -> io::Result<Finished> {
    let (mut stdin, stdout) = (child.stdin.take().expect("it is piped"), child.stdout.take().expect("it is piped"));
    // A command need not read it all, so a broken pipe is no error.
    thread::Builder::new().spawn(move || message.iter().try_for_each(|piece| stdin.write_all(piece.as_bytes())))?;
    let (sender, pieces) = mpsc::sync_channel(4);
    thread::Builder::new().spawn(move || forward(stdout, &sender))?;
    collect(child, &pieces, max_bytes)
}

fn forward(mut stdout: ChildStdout, sender: &SyncSender<io::Result<Vec<u8>>>) {
    let mut buffer = vec![0; PIECE_SIZE];
    loop {
        let piece = match stdout.read(&mut buffer) {
            Ok(0) => return,
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            read => read.map(|length| buffer[..length].to_vec()),
        };
        if sender.send(piece).is_err() {
            return;
        }
    }
}

fn collect(child: &mut Child, pieces: &Receiver<io::Result<Vec<u8>>>, max_bytes: u64) -> io::Result<Finished> {
    let (mut output, mut exited_at): (Vec<u8>, Option<Instant>) = (Vec::new(), None);
    while exited_at.is_none_or(|exit| exit.elapsed() < GRACE) {
        match pieces.recv_timeout(CHECK_EVERY) {
            Ok(piece) => {
                let piece = piece?;
                output.try_reserve(piece.len())?;
                output.extend(piece);
            }
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
        if output.len() as u64 > max_bytes {
            return Ok(Finished { output, ending: Ending::WroteTooMuch });
        }
        if exited_at.is_none() && child.try_wait()?.is_some() {
            exited_at = Some(Instant::now());
        }
    }
    Ok(Finished { output, ending: Ending::Exited(child.wait()?) })
}
