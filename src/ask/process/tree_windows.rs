//! Ends a command and its children on Windows, which has no way to ask first.

use std::process::Command;

pub fn end(root: u32, _mark: &str) {
    // It may have ended by itself in the meantime.
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &root.to_string()]).output();
}
