//! A job of Windows holds a process and all that it starts, orphans too.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::Child;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use win32job::ExtendedLimitInfo;

use super::limits::{CHECK_WHILE_ENDING, TIME_TO_DIE};

pub struct Job {
    /// Closing it kills its processes, even if `verdict` itself is killed.
    owner: Mutex<Option<win32job::Job>>,
    /// It has the same processes, and can still list them while they die.
    watcher: win32job::Job,
}

impl Job {
    pub fn new() -> io::Result<Self> {
        let owner = win32job::Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        Ok(Self { owner: Mutex::new(Some(owner)), watcher: win32job::Job::create()? })
    }

    pub fn add(&mut self, child: &Child) {
        let owner = self.owner.get_mut().expect("no holder of the lock panics");
        for job in [&self.watcher].into_iter().chain(&*owner) {
            // It may have ended by itself in the meantime.
            let _ = job.assign_process(child.as_raw_handle() as isize);
        }
    }

    /// It waits, as a folder cannot be removed while a process is in it.
    pub fn end(&self) {
        drop(self.owner.lock().expect("no holder of the lock panics").take());
        let start = Instant::now();
        while start.elapsed() < TIME_TO_DIE && self.watcher.query_process_id_list().is_ok_and(|left| !left.is_empty()) {
            thread::sleep(CHECK_WHILE_ENDING);
        }
    }
}
