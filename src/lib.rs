//! Turns what an AI agent wrote into one token that a script can branch on.
//!
//! The product is the `verdict` command. The library offers the same command line in-process, and nothing else:
//!
//! ```
//! let mut token = Vec::new();
//! let reply = br#"Two tests are red. {"verdict": "FAILED"}"#;
//! let status = verdictctl::run(["verdict", "gate"], &mut &reply[..], &mut token, &mut std::io::stderr());
//! assert_eq!((status, &token[..]), (1, &b"HOLLOW_SUCCESS\n"[..]));
//! ```

// The vocabulary that every stage shares.
mod fallback;
mod outcome;
mod words;

// Bytes become text, text becomes an agent's answer, and the answer becomes candidates and votes.
mod text;

mod envelope;
mod extract;
mod json;

// Decisions, one for each command that makes one.
mod answer;
mod condition;
mod contract;
mod findings;
mod gate;

// A decision becomes reports, one line and an exit status. Only `cli` touches files, streams or the environment.
mod cli;
mod report;

pub use cli::{run, run_process};
