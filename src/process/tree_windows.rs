//! Starts a command on Windows, and ends it with all that it started. Windows has no way to ask first.

use std::process::{Child, Command};
use std::sync::Arc;

use super::job::Job;
use super::root::Root;

pub fn start(command: &mut Command) -> anyhow::Result<(Child, Root)> {
    let mut job = Job::new()?;
    let child = command.spawn()?;
    job.add(&child);
    Ok((child, Root { job, has_exited: false.into() }))
}

pub fn end(roots: &[Arc<Root>]) {
    roots.iter().for_each(|root| root.job.end());
}
