//! A standard stream that cannot hold `ask` past its time limit, even if nobody reads it.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use same_file::Handle;

use crate::cli::console::Console;
use crate::process::Background;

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

struct Stream {
    pieces: Sender<Vec<u8>>,
    results: Background<io::Result<()>>,
    deadline: Instant,
    /// None once it has given up.
    patience: Option<Duration>,
}

impl Stream {
    fn new(mut stream: impl Write + Send + 'static, deadline: Instant) -> io::Result<Self> {
        let (pieces, to_write) = mpsc::channel::<Vec<u8>>();
        let results = Background::start(move |results| {
            let mut written = to_write.iter().map(|piece| stream.write_all(&piece).and_then(|()| stream.flush()));
            let _ = written.try_for_each(|result| results.send(result));
        })?;
        Ok(Self { pieces, results, deadline, patience: Some(PATIENCE) })
    }
}

impl Write for Stream {
    /// A reader that never comes is treated like one that has gone away.
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        let patience = self.patience.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let limit = self.deadline.max(Instant::now()).checked_add(patience).unwrap_or(self.deadline);
        self.pieces.send(piece.to_vec()).map_err(io::Error::other)?;
        let result = self.results.next_result(Some(limit)).ok_or(io::ErrorKind::BrokenPipe)?;
        self.patience = Some(patience.min(limit.saturating_duration_since(Instant::now())));
        result.map(|()| piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
