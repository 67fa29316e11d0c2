//! Holds back the signals that would end `ask` while commands run, so that those can be ended first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::{consts, flag, low_level};

#[cfg(unix)]
#[rustfmt::skip]
const ENDING: [i32; 9] = [
    consts::SIGTERM, consts::SIGINT, consts::SIGHUP, consts::SIGQUIT, consts::SIGALRM, consts::SIGUSR1, consts::SIGUSR2,
    consts::SIGXCPU, consts::SIGXFSZ,
];
#[cfg(not(unix))]
const ENDING: [i32; 2] = [consts::SIGTERM, consts::SIGINT];

/// By default it catches none, as a program that calls the library keeps its own.
#[derive(Default)]
pub struct Signals {
    /// The last one that came, or 0.
    received: Arc<AtomicUsize>,
    acts_at_once: Arc<AtomicBool>,
}

#[derive(Clone, Copy)]
pub(super) struct Signal(i32);

impl Signals {
    /// A signal that the caller ignores stays ignored, as HUP is under `nohup`.
    pub fn catch() -> io::Result<Self> {
        let signals = Self { acts_at_once: Arc::new(true.into()), ..Self::default() };
        let ignored = ignored();
        for signal in ENDING.into_iter().filter(|signal| ignored & (1 << (signal - 1)) == 0) {
            let acts_at_once = signals.acts_at_once.clone();
            if must_exit() {
                flag::register_conditional_shutdown(signal, Signal(signal).status(), acts_at_once)?;
            } else {
                flag::register_conditional_default(signal, acts_at_once)?;
            }
            flag::register_usize(signal, signals.received.clone(), signal as usize)?;
        }
        Ok(signals)
    }

    /// From now on, a signal is only noted.
    pub(super) fn defer(&self) {
        self.acts_at_once.store(false, SeqCst);
    }

    pub(super) fn stop_deferring(&self) {
        self.acts_at_once.store(true, SeqCst);
    }

    pub(super) fn received(&self) -> Option<Signal> {
        Some(Signal(self.received.load(SeqCst) as i32)).filter(|signal| signal.0 != 0)
    }
}

impl Signal {
    /// Dies of the signal, so that the shell knows why.
    pub(super) fn die(self) -> ! {
        if !must_exit() {
            let _ = low_level::emulate_default_handler(self.0);
        }
        low_level::exit(self.status())
    }

    /// As a shell reports a death by it.
    fn status(self) -> i32 {
        128 + self.0
    }
}

/// The kernel does not let the first process of a container die of a signal, so that process has to exit.
/// On Windows such a death has the status 3, which would read as an undecided result.
fn must_exit() -> bool {
    cfg!(windows) || std::process::id() == 1
}

/// One bit for each signal. Only Linux tells them without an unsafe call.
#[cfg(target_os = "linux")]
fn ignored() -> u64 {
    procfs::process::Process::myself().and_then(|process| process.stat()).map_or(0, |stat| stat.sigignore)
}

#[cfg(not(target_os = "linux"))]
fn ignored() -> u64 {
    0
}
