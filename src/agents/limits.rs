//! What an agent cannot give a hook, or do for it.

use super::Agent;
use crate::call::{Phase, tool};

impl Agent {
    /// Whether its transcript tells how many tokens were used.
    pub fn reports_tokens(self) -> bool {
        matches!(self, Self::ClaudeCode | Self::Codex | Self::Gemini)
    }

    /// The fields of `intutic.context` that it never fills.
    pub fn missing_fields(self) -> &'static [&'static str] {
        match self {
            Self::ClaudeCode | Self::Codex => &["trustScore"],
            Self::Cursor => &["trustScore", "estimatedCostUsd"],
            Self::Gemini => &["trustScore", "model"],
            Self::Copilot => &["trustScore", "estimatedCostUsd", "model"],
        }
    }

    /// The tools of the vocabulary that it never calls.
    pub fn missing_tools(self) -> &'static [&'static str] {
        match self {
            Self::ClaudeCode | Self::Gemini => &[tool::DELETE_FILE],
            Self::Codex => &[tool::READ_FILE, tool::WEB_FETCH],
            Self::Cursor => &[tool::EDIT_FILE],
            Self::Copilot => &[],
        }
    }

    /// Why the hooks of `phase` have no effect in it, or less than they ask for.
    pub fn limit_in(self, phase: Phase) -> Option<&'static str> {
        match (self, phase) {
            (Self::Cursor, Phase::PostTool) => {
                Some("inert but for warnings and MCP tools: other results cannot be changed")
            }
            (Self::Cursor, Phase::PostResponse) | (Self::Copilot, Phase::PreResponse) => {
                Some("inert: the verdict is logged, and the agent ignores it")
            }
            (Self::Copilot, Phase::PostResponse) => {
                Some("inert: the agent does not pass on its answer")
            }
            _ => None,
        }
    }
}
