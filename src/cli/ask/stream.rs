//! A standard stream that cannot hold `ask` past its time limit, even if nobody reads it.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use same_file::Handle;

use crate::cli::console::Console;

/// How long all the writes after the deadline may wait together.
const PATIENCE: Duration = Duration::from_secs(1);

/// Gives `work` a console whose standard error gives up after `deadline`. So does a standard output that is the same pipe.
pub fn until<T>(
    deadline: Option<Instant>,
    console: &mut Console,
    work: impl FnOnce(&mut Console) -> T,
) -> io::Result<T> {
    let Some(deadline) = deadline.filter(|_| console.is_process) else { return Ok(work(console)) };
    let is_shared = Handle::stdout().is_ok_and(|stdout| Handle::stderr().is_ok_and(|stderr| stdout == stderr));
    let mut shared = is_shared.then(|| Stream::new(io::stdout(), deadline)).transpose()?;
    let stdout: &mut dyn Write = match &mut shared {
        Some(stream) => stream,
        None => console.stdout,
    };
    let stderr = &mut Stream::new(io::stderr(), deadline)?;
    Ok(work(&mut Console { stdin: console.stdin, stdout, stderr, is_process: true }))
}

/// A write cannot be interrupted, so it has a thread that can be left behind.
struct Stream {
    pieces: Sender<Vec<u8>>,
    results: Receiver<io::Result<()>>,
    deadline: Instant,
    /// None once it has given up.
    patience: Option<Duration>,
}

impl Stream {
    fn new(mut stream: impl Write + Send + 'static, deadline: Instant) -> io::Result<Self> {
        let ((pieces, to_write), (written, results)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        thread::Builder::new().spawn(move || {
            to_write.iter().try_for_each(|piece| written.send(stream.write_all(&piece).and_then(|()| stream.flush())))
        })?;
        Ok(Self { pieces, results, deadline, patience: Some(PATIENCE) })
    }
}

impl Write for Stream {
    /// A reader that never comes is treated like one that has gone away.
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        let patience = self.patience.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (start, time_left) = (Instant::now(), self.deadline.saturating_duration_since(Instant::now()));
        let wait = time_left.saturating_add(patience);
        self.pieces.send(piece.to_vec()).map_err(io::Error::other)?;
        let result = self.results.recv_timeout(wait).map_err(|_| io::ErrorKind::BrokenPipe)?;
        self.patience = Some(patience.min(wait.saturating_sub(start.elapsed())));
        result.map(|()| piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
