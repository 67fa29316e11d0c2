//! The JSON that a CLI or an API wraps around a reply.

mod claude_turns;
mod envelopes;
mod runs;
