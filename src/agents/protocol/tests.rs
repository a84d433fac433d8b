use serde_json::json;

use super::*;
use crate::call::{Action, Call, Decision};

fn event(agent: Agent, payload: &Value) -> Event {
    let mut event = Event::expected(agent, None);
    event.read(payload.to_string().as_bytes()).unwrap();
    event
}

fn calls(agent: Agent, payload: &Value) -> Vec<Call> {
    event(agent, payload).calls(jiff::Timestamp::UNIX_EPOCH).unwrap()
}

fn tool(event: &str, name: &str, input: Value) -> Value {
    json!({"hook_event_name": event, "tool_name": name, "tool_input": input})
}

fn with(mut payload: Value, key: &str, value: Value) -> Value {
    payload[key] = value;
    payload
}

/// The last line of the answer when every call of the event gets `action`.
fn answer(agent: Agent, payload: &Value, action: Action, text: &str) -> Value {
    let decision = Decision {
        action,
        reason: Some("why".into()),
        modified_content: Some(text.into()),
        by: Some("sop_x".into()),
        verdicts: Vec::new(),
    };
    let event = event(agent, payload);
    let count = event.calls(jiff::Timestamp::UNIX_EPOCH).map_or(1, |calls| calls.len());
    let answer = event.answer(&Reply::of(&event, &vec![decision; count]));
    serde_json::from_str(answer.lines().last().unwrap()).unwrap()
}

fn modify(agent: Agent, payload: &Value, text: &str) -> Value {
    answer(agent, payload, Action::Modify, text)
}

#[test]
fn a_change_keeps_the_other_arguments_and_approves_nothing() {
    let input = json!({"command": "ls", "description": "d"});
    let changed = json!({"command": "ls -a", "description": "d"});
    let pre = tool("PreToolUse", "Bash", input.clone());
    assert_eq!(
        modify(Agent::ClaudeCode, &pre, "ls -a"),
        json!({"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": changed}})
    );
    assert_eq!(
        modify(Agent::Codex, &pre, "ls -a")["hookSpecificOutput"],
        json!({"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": changed})
    );
    let cursor = tool("preToolUse", "Shell", input.clone());
    assert_eq!(modify(Agent::Cursor, &cursor, "ls -a"), json!({"updated_input": changed}));
    let gemini = tool("BeforeTool", "run_shell_command", input.clone());
    assert_eq!(
        modify(Agent::Gemini, &gemini, "ls -a"),
        json!({"hookSpecificOutput": {"tool_input": changed}})
    );
    let copilot = json!({"sessionId": "s", "toolName": "bash", "toolArgs": input.to_string()});
    assert_eq!(modify(Agent::Copilot, &copilot, "ls -a"), json!({"modifiedArgs": changed}));
}

#[test]
fn a_change_that_cannot_be_carried_out_blocks() {
    let write = |event| tool(event, "Write", json!({"file_path": "a", "content": "old"}));
    let patch = |text: &str| tool("PreToolUse", "apply_patch", json!({"command": text}));
    let new = r#"{"path":"a","content":"new\n"}"#;
    for (agent, payload, text) in [
        (Agent::Cursor, write("preToolUse"), new),
        (Agent::ClaudeCode, write("PreToolUse"), "not JSON"),
        (Agent::ClaudeCode, write("PreToolUse"), r#"{"path":"a","content":"","mode":1}"#),
        (Agent::ClaudeCode, tool("PreToolUse", "Grep", json!({})), "not JSON"),
        (Agent::ClaudeCode, json!({"hook_event_name": "UserPromptSubmit", "prompt": "p"}), "q"),
        (Agent::Codex, patch("*** Add File: a\n+old\n*** Delete File: b"), new),
    ] {
        let answer = modify(agent, &payload, text);
        assert!(reason_of_block(&answer).unwrap().contains("cannot carry out: why"), "{answer}");
    }
    let changed = modify(Agent::Codex, &patch("*** Add File: a\n+old"), new);
    assert_eq!(
        changed["hookSpecificOutput"]["updatedInput"]["command"],
        "*** Begin Patch\n*** Add File: a\n+new\n*** End Patch"
    );
}

fn results() -> [(Agent, Value, &'static str); 6] {
    let post = |event, name, key, result| {
        with(tool(event, name, json!({"command": "ls", "path": "a"})), key, result)
    };
    [
        (
            Agent::ClaudeCode,
            post("PostToolUse", "Bash", "tool_response", json!({"stdout": "old", "stderr": ""})),
            "/hookSpecificOutput/updatedToolOutput/stdout",
        ),
        (
            Agent::ClaudeCode,
            post("PostToolUse", "Read", "tool_response", json!({"file": {"content": "old"}})),
            "/hookSpecificOutput/updatedToolOutput/file/content",
        ),
        (Agent::Codex, post("PostToolUse", "Bash", "tool_response", json!("old")), "/reason"),
        (
            Agent::Cursor,
            post("postToolUse", "MCP:get", "tool_output", json!("old")),
            "/updated_mcp_tool_output",
        ),
        (
            Agent::Gemini,
            post("AfterTool", "glob", "tool_response", json!({"llmContent": [{"text": "old"}]})),
            "/reason",
        ),
        (
            Agent::Copilot,
            json!({"toolName": "bash", "toolResult": {"textResultForLlm": "old"}}),
            "/modifiedResult/textResultForLlm",
        ),
    ]
}

#[test]
fn a_result_is_read_replaced_and_withheld_in_each_agents_shape() {
    for (agent, payload, place) in results() {
        assert_eq!(calls(agent, &payload)[0].payload(), Some("old"), "{payload}");
        assert_eq!(modify(agent, &payload, "new").pointer(place).unwrap(), "new");
        assert_eq!(
            answer(agent, &payload, Action::Block, "").pointer(place).unwrap(),
            "Blocked by sop_x: why"
        );
    }
}

#[test]
fn the_end_of_a_turn_is_blocked_once() {
    for (agent, name) in [
        (Agent::ClaudeCode, "Stop"),
        (Agent::Codex, "Stop"),
        (Agent::Gemini, "AfterAgent"),
        (Agent::Copilot, "Stop"),
    ] {
        let stop = |again| json!({"hook_event_name": name, "stop_hook_active": again});
        assert!(answer(agent, &stop(false), Action::Block, "").has("decision"));
        let again = answer(agent, &stop(true), Action::Block, "");
        assert!(!again.has("decision") && !again.has("hookSpecificOutput"), "{again}");
    }
}

#[test]
fn agents_that_run_claude_codes_hooks_are_answered_in_their_own_terms() {
    let pre = tool("PreToolUse", "Bash", json!({"command": "ls"}));
    let block = |payload| answer(Agent::ClaudeCode, &payload, Action::Block, "");
    assert_eq!(block(with(pre.clone(), "cursor_version", json!("3")))["permission"], "deny");
    assert_eq!(block(with(pre, "timestamp", json!("t")))["permissionDecision"], "deny");
}

#[test]
fn mcp_tools_have_one_spelling() {
    let pre = |name| tool("PreToolUse", name, json!({}));
    let context = json!({"server_name": "my_db", "tool_name": "run_sql"});
    for (agent, payload) in [
        (Agent::Codex, pre("mcp__my_db__run_sql")),
        (Agent::Copilot, pre("my_db-run_sql")),
        (Agent::Gemini, with(pre("mcp_my_db_run_sql"), "mcp_context", context)),
    ] {
        assert_eq!(calls(agent, &payload)[0].tool_name.as_deref(), Some("mcp__my_db__run_sql"));
    }
}

#[test]
fn notes_join_a_change_without_disturbing_it() {
    let reply = Reply {
        effect: Effect::Modify("b".into()),
        warnings: vec!["w".into()],
        context: Some("c".into()),
    };
    let answer = event(Agent::ClaudeCode, &tool("PreToolUse", "Bash", json!({"command": "a"})))
        .answer(&reply);
    let output = json!({"hookEventName": "PreToolUse", "updatedInput": {"command": "b"}, "additionalContext": "w\nc"});
    assert_eq!(
        answer,
        format!("{}\n", json!({"hookSpecificOutput": output, "systemMessage": "w"}))
    );
}

#[test]
fn no_payload_makes_an_answer_panic_or_approve() {
    let mut random = fastrand::Rng::with_seed(4);
    let names: Vec<_> = crate::agents::native_tool_names().map(|(name, _)| name).collect();
    let events = [
        "PreToolUse",
        "preToolUse",
        "BeforeTool",
        "PostToolUse",
        "BeforeModel",
        "AfterModel",
        "stop",
        "x",
    ];
    let keys =
        ["command", "path", "edits", "prompt", "stdout", "messages", "file", "content", "old_str"];
    let texts = ["", "é", "*** Add File: a\né\n@@", r#"{"path":"b","edits":[1],"content":"c"}"#];
    for _ in 0..3000 {
        let mut any = || {
            (0..random.usize(..3)).fold(json!(random.choice(texts)), |inner, _| match random.u8(..4) {
                0 => json!([inner]),
                _ => json!({random.choice(keys).unwrap(): inner, random.choice(keys).unwrap(): inner}),
            })
        };
        let fields = ["tool_input", "tool_response", "llm_request", "llm_response"];
        let mut payload: Value = fields.into_iter().map(|key| (key, any())).collect();
        payload["hook_event_name"] = json!(random.choice(events));
        payload["tool_name"] = json!(random.choice(&names));
        let (agent, action) =
            (*random.choice(Agent::ALL).unwrap(), *random.choice(Action::ALL).unwrap());
        let answer = answer(agent, &payload, action, random.choice(texts).unwrap());
        let is_codex_change =
            agent == Agent::Codex && answer["hookSpecificOutput"].has("updatedInput");
        assert!(is_codex_change || !answer.to_string().contains("allow"), "{answer}");
        assert!(action != Action::Allow || answer == json!({}));
    }
}
