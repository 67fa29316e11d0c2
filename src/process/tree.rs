//! Starts a command, and later finds and ends it and all that it started.
//!
//! A process group would not do: agents run their tools in sessions of their own.

use std::collections::HashSet;
use std::process::{Child, Command};
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use rustix::process::{Pid, Signal, kill_process};

use super::limits::{CHECK_WHILE_ENDING, TIME_TO_DIE, TIME_TO_END};
use super::listing::{self, Listed};
use super::root::Root;
use crate::random::random_word;

pub fn start(command: &mut Command) -> anyhow::Result<(Child, Root)> {
    let mark = format!("VERDICT_RUN_{}", random_word()?);
    let child = command.env(&mark, "1").spawn()?;
    let root = Root { pid: child.id(), mark, has_exited: false.into() };
    Ok((child, root))
}

/// Asks each process to end, and kills those that do not.
pub fn end(roots: &[Arc<Root>]) {
    let marks: Vec<&str> = roots.iter().map(|root| root.mark.as_str()).collect();
    let start = Instant::now();
    let mut known = HashSet::new();
    while start.elapsed() < TIME_TO_END + TIME_TO_DIE {
        let members = members(listing::live_processes(&marks), roots, &known);
        // What starts after the first round may be a member's way to clean up, so it runs until the time is up.
        let signal = match start.elapsed() {
            _ if members.is_empty() => return,
            elapsed if elapsed >= TIME_TO_END => Some(Signal::KILL),
            _ => known.is_empty().then_some(Signal::TERM),
        };
        for (pid, signal) in members.iter().filter_map(|&pid| Pid::from_raw(pid).zip(signal)) {
            // It may have ended by itself in the meantime.
            let _ = kill_process(pid, signal);
        }
        known.extend(members);
        thread::sleep(CHECK_WHILE_ENDING);
    }
}

fn members(mut all: Vec<Listed>, roots: &[Arc<Root>], known: &HashSet<i32>) -> Vec<i32> {
    let is_root = |process: &Listed| roots.iter().any(|root| root.pid as i32 == process.pid && root.is_running());
    let is_member = |process: &mut Listed| is_root(process) || process.is_marked || known.contains(&process.pid);
    let mut members: Vec<i32> = all.extract_if(.., is_member).map(|process| process.pid).collect();
    let mut next = 0;
    while let Some(&parent) = members.get(next) {
        members.extend(all.extract_if(.., |process| process.parent == parent).map(|process| process.pid));
        next += 1;
    }
    members
}
