//! Answers for all that `ask` starts: at the time limit or on a signal it ends every command, of any try.

use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use tempfile::TempDir;

use super::limits::{CHECK_EVERY, Limits};
use super::root::Root;
use super::signals::Signals;
use super::tree;

const FOLDER_PREFIX: &str = "verdict-";
const RANDOM_LETTERS: usize = 6;

pub struct Supervisor<'a> {
    pub limits: Limits,
    signals: &'a Signals,
    /// The lock is held while commands are ended, so that none starts meanwhile.
    owned: Mutex<Owned>,
    has_timed_out: AtomicBool,
}

#[derive(Default)]
struct Owned {
    commands: Vec<Arc<Root>>,
    folders: Vec<TempDir>,
}

impl<'a> Supervisor<'a> {
    /// The clock and the signals are watched on another thread, as `work` may be stuck writing to a log that nobody reads.
    pub fn watch<T>(limits: Limits, signals: &'a Signals, work: impl FnOnce(&Self) -> T) -> io::Result<T> {
        let (owned, has_timed_out) = Default::default();
        let supervisor = &Self { limits, signals, owned, has_timed_out };
        signals.defer();
        let result = thread::scope(|scope| {
            let (_is_working, end_of_work) = mpsc::channel::<()>();
            thread::Builder::new().spawn_scoped(scope, move || {
                while end_of_work.recv_timeout(CHECK_EVERY) == Err(RecvTimeoutError::Timeout) {
                    supervisor.obey_signal();
                    if limits.is_past_deadline() && supervisor.lock().commands.iter().any(|root| root.is_running()) {
                        supervisor.time_out();
                    }
                }
            })?;
            Ok(work(supervisor))
        });
        // What a command left behind dies with its job in any case, and would keep the folders from being removed.
        #[cfg(windows)]
        tree::end(&supervisor.lock().commands);
        supervisor.lock().folders.clear();
        signals.stop_deferring();
        supervisor.obey_signal();
        result
    }

    /// A new folder that only this user can enter. It is removed when the work ends, or on a signal.
    pub fn private_folder(&self, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<PathBuf> {
        let mut owned = self.lock();
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix(FOLDER_PREFIX).rand_bytes(RANDOM_LETTERS).tempdir()?;
        let path = path::absolute(folder.path())?;
        fill(&path)?;
        owned.folders.push(folder);
        Ok(path)
    }

    /// For long work of our own, which no signal to a command can end. It fails at the time limit, and after a signal.
    pub fn may_go_on(&self) -> io::Result<()> {
        let must_stop = self.limits.is_past_deadline() || self.signals.received().is_some();
        if must_stop { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
    }

    pub(super) fn start(&self, command: &mut Command) -> anyhow::Result<(Child, Arc<Root>)> {
        let mut owned = self.lock();
        let (child, root) = tree::start(command)?;
        let root = Arc::new(root);
        owned.commands.push(root.clone());
        Ok((child, root))
    }

    pub(super) fn time_out(&self) {
        self.has_timed_out.store(true, SeqCst);
        tree::end(&self.lock().commands);
    }

    /// Whether commands have been told to end, so that an exit may not be their own.
    pub(super) fn has_timed_out(&self) -> bool {
        self.has_timed_out.load(SeqCst)
    }

    /// It does not return if a signal has come.
    pub(super) fn obey_signal(&self) {
        if let Some(signal) = self.signals.received() {
            let mut owned = self.lock();
            tree::end(&owned.commands);
            owned.folders.clear();
            signal.die();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Owned> {
        self.owned.lock().expect("no holder of the lock panics")
    }
}

/// Whether `path`, which has no links, could be a private folder of this run or another.
pub fn is_private_folder(path: &Path) -> bool {
    let letters = path.file_name().and_then(|name| name.to_str()?.strip_prefix(FOLDER_PREFIX));
    letters.is_some_and(|letters| letters.len() == RANDOM_LETTERS)
        && std::env::temp_dir().canonicalize().is_ok_and(|temporary| path.parent() == Some(&temporary))
}
