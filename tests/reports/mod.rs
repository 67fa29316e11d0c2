//! What people and CI services read.

#[cfg(unix)]
mod action;
mod explain;
mod github;
mod gitlab;
mod outputs;
mod secrets;
mod summary;
