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

// What the stages share. None of these uses a stage.
mod caveat;
mod condition;
mod decoration;
mod disk;
mod invisible;
mod json;
mod lexicon;
mod place;
mod problem;
mod process;
mod random;
mod sentence;
mod source;
mod text;
mod token;
mod words;

// The stages, in order. Each hands plain data to the next.
mod input;

mod diff;

mod change;

mod envelope;

mod scan;

mod decide;

mod ask;

mod report;

// Arguments, files, streams and exit statuses.
mod cli;

pub use cli::{run, run_process};
