//! Holds back TERM, INT and HUP while a command runs, so that it can be ended first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// By default it catches none, as a program that calls the library keeps its own.
#[derive(Default)]
pub struct Signals {
    /// The last one that came, or 0.
    received: Arc<AtomicUsize>,
    acts_at_once: Arc<AtomicBool>,
}

/// While it lives, a signal is only noted.
pub struct Deferred<'a>(&'a Signals);

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let signals = Self { acts_at_once: Arc::new(true.into()), ..Self::default() };
        for signal in [SIGTERM, SIGINT].into_iter().chain(hang_up()) {
            flag::register_conditional_default(signal, signals.acts_at_once.clone())?;
            flag::register_usize(signal, signals.received.clone(), signal as usize)?;
        }
        Ok(signals)
    }

    pub(super) fn defer(&self) -> Deferred<'_> {
        self.acts_at_once.store(false, SeqCst);
        Deferred(self)
    }

    pub(super) fn has_come(&self) -> bool {
        self.received.load(SeqCst) != 0
    }

    /// Dies of the signal that came, if one did, so that the shell knows why.
    pub(super) fn obey(&self) {
        if self.has_come() {
            let signal = self.received.load(SeqCst) as i32;
            let _ = low_level::emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    }
}

impl Drop for Deferred<'_> {
    fn drop(&mut self) {
        self.0.acts_at_once.store(true, SeqCst);
        self.0.obey();
    }
}

/// None under `nohup`. Only Linux tells which signals are ignored without an unsafe call.
#[cfg(target_os = "linux")]
fn hang_up() -> Option<i32> {
    use signal_hook::consts::SIGHUP;
    let ignored =
        procfs::process::Process::myself().and_then(|process| process.stat()).map_or(0, |stat| stat.sigignore);
    (ignored & (1 << (SIGHUP - 1)) == 0).then_some(SIGHUP)
}

#[cfg(all(unix, not(target_os = "linux")))]
fn hang_up() -> Option<i32> {
    Some(signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}
