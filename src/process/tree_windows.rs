//! Ends a command and its children on Windows, which has no way to ask first.

use std::process::Command;
use std::sync::Arc;

use super::root::Root;

pub fn end(roots: &[Arc<Root>]) {
    for root in roots.iter().filter(|root| root.is_running()) {
        // It may have ended by itself in the meantime.
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &root.pid.to_string()]).output();
    }
}
