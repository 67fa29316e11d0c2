//! Feeds the command its input, and reads its streams until it has exited.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::limits::{CHECK_EVERY, Limits, TIME_TO_DIE, TIME_TO_END};
use super::root::Root;

const PIECE_SIZE: usize = 32 << 10;
/// A command that has closed its streams is most likely about to exit, so the first checks come much sooner.
const FIRST_PAUSE: Duration = Duration::from_micros(20);
/// Once it has exited, a child of its own has this long to pass on the rest, as `tee` would.
const GRACE: Duration = Duration::from_secs(1);
/// As much as a pipe can hold. More can only come from what the command left behind.
const MOST_LATE_ERRORS: usize = 1 << 20;

/// In pieces, as one of them may be too long to copy.
pub type Input = Vec<Arc<String>>;

/// Is shown a run as it goes.
pub trait Observer {
    fn output(&mut self, piece: &[u8]);

    /// A piece of standard error, unless the command was given another.
    fn errors(&mut self, piece: &[u8]);
}

pub enum Ending {
    Exited(ExitStatus),
    /// Only this much of the output came before the limit.
    TimedOut(usize),
    WroteTooMuch,
    OutOfMemory,
}

pub enum Piece {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// No thread is joined, as a child that the command leaves behind may hold its pipe for ever.
pub fn connect(child: &mut Child, input: Input) -> io::Result<Receiver<io::Result<Piece>>> {
    let mut stdin = child.stdin.take().expect("it is piped");
    let stdout = child.stdout.take().expect("it is piped");
    // A command need not read it all, so a broken pipe is no error.
    thread::Builder::new().spawn(move || input.iter().try_for_each(|piece| stdin.write_all(piece.as_bytes())))?;
    let (sender, pieces) = mpsc::sync_channel(4);
    if let Some(stderr) = child.stderr.take() {
        let sender = sender.clone();
        thread::Builder::new().spawn(move || forward(stderr, Piece::Errors, &sender))?;
    }
    thread::Builder::new().spawn(move || forward(stdout, Piece::Output, &sender))?;
    Ok(pieces)
}

fn forward(mut stream: impl Read, wrap: fn(Vec<u8>) -> Piece, sender: &SyncSender<io::Result<Piece>>) {
    let mut buffer = vec![0; PIECE_SIZE];
    loop {
        let piece = match stream.read(&mut buffer) {
            Ok(0) => return,
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            read => read.map(|length| wrap(buffer[..length].to_vec())),
        };
        if sender.send(piece).is_err() {
            return;
        }
    }
}

/// A command's standard output, as it arrives.
pub struct Output<'a, Shown> {
    pub limits: Limits,
    pub bytes: Vec<u8>,
    /// How much of the output came before the deadline.
    pub in_time: usize,
    pub observer: &'a mut Shown,
}

impl<Shown: Observer> Output<'_, Shown> {
    pub(super) fn read(
        &mut self,
        child: &mut Child,
        pieces: &Receiver<io::Result<Piece>>,
        root: &Root,
    ) -> io::Result<Ending> {
        let mut pause = FIRST_PAUSE;
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status;
            }
            if self.limits.is_past_deadline_by(TIME_TO_END + TIME_TO_DIE) {
                return Ok(Ending::TimedOut(self.in_time));
            }
            match pieces.recv_timeout(CHECK_EVERY) {
                Ok(piece) => match piece? {
                    Piece::Errors(piece) => self.observer.errors(&piece),
                    Piece::Output(piece) => {
                        if let Some(ending) = self.keep(&piece) {
                            return Ok(ending);
                        }
                    }
                },
                Err(RecvTimeoutError::Disconnected) => {
                    thread::sleep(pause);
                    pause = CHECK_EVERY.min(pause * 2);
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        };
        root.has_exited.store(true, SeqCst);
        Ok(self.read_rest(pieces)?.unwrap_or(Ending::Exited(status)))
    }

    /// Standard error is held back here, or a slow log could use up the time and cost the end of the answer.
    fn read_rest(&mut self, pieces: &Receiver<io::Result<Piece>>) -> io::Result<Option<Ending>> {
        let end = Instant::now() + GRACE;
        let mut errors = Vec::new();
        let mut ending = None;
        while ending.is_none()
            && let Some(left) = end.checked_duration_since(Instant::now())
            && let Ok(piece) = pieces.recv_timeout(left)
        {
            match piece? {
                Piece::Output(piece) => ending = self.keep(&piece),
                Piece::Errors(piece) if errors.len() < MOST_LATE_ERRORS => errors.extend(piece),
                Piece::Errors(_) => {}
            }
        }
        self.observer.errors(&errors);
        Ok(ending)
    }

    /// Gives an ending if there is no room for more.
    fn keep(&mut self, piece: &[u8]) -> Option<Ending> {
        self.observer.output(piece);
        if self.bytes.try_reserve(piece.len()).is_err() {
            self.bytes = Vec::new();
            return Some(Ending::OutOfMemory);
        }
        self.bytes.extend(piece);
        if !self.limits.is_past_deadline() {
            self.in_time = self.bytes.len();
        }
        (self.bytes.len() as u64 > self.limits.max_bytes).then_some(Ending::WroteTooMuch)
    }
}
