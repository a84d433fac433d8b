//! Each agent's hook protocol: the event that it sends, and the reply that it understands.
//!
//! Events are alike enough to share a reader. Replies are not, and a wrong one is mostly taken for
//! consent, so each agent has a writer of its own.

mod claude_code;
mod copilot;
mod cursor;
mod event;
mod gemini;
mod reply;
#[cfg(test)]
mod tests;

use serde_json::Value;

pub use self::event::{Event, phase_of};
pub use self::reply::{Effect, Reply, reason_of_block};
use super::Agent;
use super::json::Loose;

impl Agent {
    /// Who sent `payload` to a hook that was installed for `self`.
    /// Cursor and Copilot also run Claude Code's hooks, with their own payloads.
    fn or_caller(self, payload: &Value) -> Self {
        match self {
            Self::ClaudeCode if payload.has("cursor_version") => Self::Cursor,
            Self::ClaudeCode if is_from_copilot(payload) => Self::Copilot,
            _ => self,
        }
    }
}

fn is_from_copilot(payload: &Value) -> bool {
    payload.has("sessionId") || (payload.has("timestamp") && !payload.has("permission_mode"))
}
