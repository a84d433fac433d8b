//! Replies to Claude Code, and to Codex, which follows it in all but changes.

use serde_json::{Value, json};

use super::Event;
use super::reply::Notes;
use crate::agents::Agent;
use crate::call::Phase;

pub(super) fn block(event: &Event, reason: &str) -> Value {
    match event.phase() {
        Some(Phase::PreTool) | None => json!({"hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": reason,
        }}),
        phase => {
            // Claude Code shows the model a blocked result, unless it is also replaced.
            let must_hide = phase == Some(Phase::PostTool) && event.agent == Agent::ClaudeCode;
            let hidden = must_hide.then(|| modify(event, reason)).flatten();
            let mut answer = hidden.unwrap_or_else(|| json!({}));
            answer["decision"] = "block".into();
            answer["reason"] = reason.into();
            answer
        }
    }
}

pub(super) fn modify(event: &Event, text: &str) -> Option<Value> {
    let is_codex = event.agent == Agent::Codex;
    let mut output = json!({"hookEventName": event.name});
    match event.phase()? {
        Phase::PreTool => {
            // Codex needs this and takes it for no approval. Claude Code would take it for one.
            if is_codex {
                output["permissionDecision"] = "allow".into();
            }
            output["updatedInput"] = event.tool_use()?.rewritten(text)?;
        }
        // The reason takes the place of the result, and an empty one is ignored.
        Phase::PostTool if is_codex => {
            return (!text.trim().is_empty()).then(|| block(event, text));
        }
        Phase::PostTool if event.is("PostToolUse") => {
            output["updatedToolOutput"] = event.result_with(text)?;
        }
        _ => return None,
    }
    Some(json!({"hookSpecificOutput": output}))
}

pub(super) fn notes(event: &Event, notes: &Notes) -> Value {
    // At the end of a turn, context for the model would start another.
    let context = notes.for_model.as_ref().filter(|_| event.phase() != Some(Phase::PostResponse));
    let output =
        context.map(|text| json!({"hookEventName": event.name, "additionalContext": text}));
    json!({"systemMessage": notes.for_user, "hookSpecificOutput": output})
}
