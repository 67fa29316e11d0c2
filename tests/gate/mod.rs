//! How `gate` chooses and weighs an answer.

mod basics;
mod contradictions;
mod nonce;
mod quoting;
mod scores_and_choices;
#[cfg(unix)]
mod several_files;
mod stop_hook;
mod warnings;
