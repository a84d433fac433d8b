//! Turns the records of a transcript into calls, one record at a time.

mod chat;
mod claude_code;
mod codex;
mod conversation;
mod cost;
mod gemini;
mod meter;

use serde_json::Value;

pub use self::conversation::{Conversation, Seen};
pub use self::cost::cost_so_far;
pub use self::meter::Meter;

pub trait Reader {
    /// Records of a kind that it does not know are passed over, since formats gain new ones.
    fn read(&mut self, record: &Value, conversation: &mut Conversation);

    fn finish(&mut self, _conversation: &mut Conversation) {}
}

/// The reader for the format that `record` is from, if it shows that.
pub fn recognise(record: &Value) -> Option<Box<dyn Reader>> {
    if claude_code::recognises(record) {
        Some(Box::new(claude_code::ClaudeCode))
    } else if codex::recognises(record) {
        Some(Box::<codex::Codex>::default())
    } else if gemini::recognises(record) {
        Some(Box::new(gemini::Gemini))
    } else if chat::recognises(record) {
        Some(Box::<chat::Chat>::default())
    } else {
        None
    }
}
