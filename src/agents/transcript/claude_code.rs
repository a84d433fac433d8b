//! Claude Code's session files: Anthropic messages, a block or so to a line.

use serde_json::Value;

use super::{Conversation, Reader, chat};
use crate::agents::Agent;
use crate::agents::json::Loose;

const SESSION: &[&str] = &["sessionId", "session_id"];

/// What Claude Code writes in the user's name.
const NOTICES: &[&str] = &["[Request interrupted", "<command-", "<local-command-", "<bash-"];

pub struct ClaudeCode;

pub fn recognises(record: &Value) -> bool {
    match record.string("type") {
        Some("user" | "assistant") => record.has("message") && record.any(SESSION).is_string(),
        // A session that was opened and closed again has only these.
        Some("summary") => record.has("leafUuid"),
        Some("file-history-snapshot" | "queue-operation" | "permission-mode") => true,
        _ => false,
    }
}

impl Reader for ClaudeCode {
    fn read(&mut self, record: &Value, conversation: &mut Conversation) {
        let Some(role @ ("user" | "assistant")) = record.string("type") else { return };
        let message = &record["message"];
        conversation.set_agent(Agent::ClaudeCode);
        conversation.set_session(record.any(SESSION));
        conversation.note(record);
        conversation.note(message);
        conversation.count_tokens(record);
        let (id, text) = (record.string("uuid"), message["content"].prose());
        let is_notice = record["isMeta"] == true
            || record["isCompactSummary"] == true
            || message["model"] == "<synthetic>"
            || NOTICES.iter().any(|start| text.starts_with(start));
        chat::read_blocks(&message["content"], conversation);
        match role {
            _ if is_notice => {}
            "user" => conversation.prompt(id, text),
            _ => conversation.completion(id, text),
        }
    }
}
