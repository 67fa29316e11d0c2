//! A read or a write cannot be interrupted, so it gets a thread that can be left behind.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

pub struct Background<Item>(Receiver<Item>);

impl<Item: Send + 'static> Background<Item> {
    /// `work` sends its results, if anyone still waits for them.
    pub fn start(work: impl FnOnce(Sender<Item>) + Send + 'static) -> io::Result<Self> {
        let (sender, results) = mpsc::channel();
        thread::Builder::new().spawn(move || work(sender)).map(|_| Self(results))
    }

    /// None at the deadline, and once the work has ended.
    pub fn next_result(&self, deadline: Option<Instant>) -> Option<Item> {
        let time_left = deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
        self.0.recv_timeout(time_left).ok()
    }
}
