//! What any agent's CLI gives a hook, whether or not its message can be read.

use super::formats::hook;
use super::node::Record;
use super::table::Wrapping;
use crate::json::Object;

/// Claude Code, Codex, Gemini CLI, Copilot and Cursor each send some of these.
const EVENT_KEYS: [&str; 6] =
    ["hook_event_name", "hookEventName", "stop_hook_active", "transcript_path", "transcriptPath", "loop_count"];

pub struct Event {
    /// How to read its message. None if it has none that can be trusted.
    pub wrapping: Option<Wrapping>,
    /// A hook has already sent the agent back.
    pub is_retry: bool,
    pub awaits_sub_agent: bool,
}

impl Event {
    pub fn of(object: &Object) -> Option<Self> {
        let record = Record::new(&object.json, object, false);
        let event = record.root();
        if !EVENT_KEYS.iter().any(|key| event.has_key(key)) {
            return None;
        }
        // Claude Code leaves an empty message out. Copilot sends its `Stop` with a reason, and never with a message.
        let has_message = event.has_key("last_assistant_message") || !event.has_key("stop_reason");
        let is_readable = (hook::FORMAT.recognises)(event) && has_message;
        Some(Self {
            wrapping: is_readable.then_some(Wrapping::Named(hook::FORMAT.name)),
            is_retry: event.get("stop_hook_active").is_true(),
            awaits_sub_agent: hook::awaits_sub_agent(event),
        })
    }
}
