//! Replies to GitHub Copilot CLI.

use serde_json::{Value, json};

use super::Event;
use super::reply::Notes;
use crate::call::Phase;

pub(super) fn block(event: &Event, reason: &str) -> Value {
    match event.phase() {
        Some(Phase::PreTool) | None => {
            json!({"permissionDecision": "deny", "permissionDecisionReason": reason})
        }
        Some(Phase::PostTool) => {
            modify(event, reason).unwrap_or_else(|| json!({"additionalContext": reason}))
        }
        Some(Phase::PreResponse) => json!({}),
        Some(Phase::PostResponse) => json!({"decision": "block", "reason": reason}),
    }
}

pub(super) fn modify(event: &Event, text: &str) -> Option<Value> {
    match event.phase()? {
        Phase::PreTool => Some(json!({"modifiedArgs": event.tool_use()?.rewritten(text)?})),
        Phase::PostTool if event.is("postToolUse") => {
            Some(json!({"modifiedResult": {"resultType": "success", "textResultForLlm": text}}))
        }
        _ => None,
    }
}

pub(super) fn notes(event: &Event, notes: &Notes) -> Value {
    let context = notes.for_model.as_ref().filter(|_| event.phase().is_some_and(Phase::has_tool));
    json!({"additionalContext": context})
}

/// A line of its own, before the reply.
pub(super) fn status_line(message: String) -> String {
    format!("{}\n", json!({"type": "progress", "message": message}))
}
