//! `sop match`.

use serde_json::json;

use crate::support::Project;
use crate::sync::standard;

fn project() -> Project {
    let project = Project::new();
    standard(&project, "sql", "", "Bind the values of every SQL query that a cursor executes.");
    standard(&project, "money", "", "Round the amount of an invoice once.");
    standard(&project, "infra", "paths: 'infra/**'", "Buckets are private.");
    standard(&project, "draft", "", "Every cursor is closed.");
    ["sql", "money", "infra"].into_iter().for_each(|name| project.enforce(name));
    project.write("app/report.py", "cursor.executeQuery(amounts)\n");
    project
}

pub fn ranked(project: &Project, arguments: &str) -> Vec<String> {
    let report = project.intutic(&format!("sop match --format json {arguments}")).exits(0).json();
    let matches = report["matches"].as_array().unwrap().iter();
    matches.map(|found| found["sopId"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_match_says_why() {
    let project = project();
    project.write("infra/main.tf", [0, 159, 146]);
    insta::assert_snapshot!(project.at("app").intutic("sop match report.py ../infra/main.tf"));
}

#[test]
fn files_come_from_the_index_the_work_tree_or_a_query() {
    let project = project();
    project.git(&["add", "-A"]);
    project.write("app/report.py", "invoice = round(1)\n");
    assert_eq!(ranked(&project, "--staged"), ["sop_sql", "sop_money"]);
    assert_eq!(ranked(&project, ""), ["sop_money"]);
    assert_eq!(ranked(&project, "--query 'a private bucket'"), ["sop_infra"]);
    assert_eq!(ranked(&project, "--query closing --drafts"), ["sop_draft"]);
    project.intutic("sop match infra/new.tf").exits(0).says("does not exist").says("sop_infra");
    project.intutic("sop match app").exits(2).says("not a file");
}

#[test]
fn markdown_keeps_to_its_budget() {
    let project = project();
    let run = || project.intutic("sop match app/report.py --format markdown").exits(0);
    run().says("Bind the values").says("Round the amount");
    project.write("intutic.yaml", "hindsight: { budgetBytes: 150 }");
    let output = run().says("Bind the values").omits("Round the amount").says("No room");
    assert!(output.stdout.len() <= 150);
}

#[test]
fn a_logged_decision_changes_the_ranking() {
    let project = project();
    assert_eq!(ranked(&project, "app/report.py"), ["sop_sql", "sop_money"]);
    let hit = json!({
        "sopId": "sop_hook", "action": "block", "reason": "invoice amount rounded twice", "shadow": false,
    });
    let entry = json!({
        "toolName": "edit_file",
        "toolArguments": { "path": "report.py", "edits": [] },
        "metadata": { "cwd": project.path("app") },
        "now": jiff::Timestamp::now(),
        "decision": { "action": "block", "hits": [hit] },
    });
    let id = intutic::sop::hash::of_bytes(project.root.to_str().unwrap());
    let log = format!("../home/.local/state/intutic/repo-{id:.12}/decisions.jsonl");
    project.write(&log, format!("{{\"torn\n{entry}\n"));
    assert_eq!(ranked(&project, "app/report.py"), ["sop_money", "sop_sql"]);
    let output = project.intutic("sop match app/report.py").exits(0);
    output.says("block (sop_hook) on app/report.py: invoice amount rounded twice");
}

/// What the live hook tells the model when `agent` is to write, or has written, to `path`.
fn told(
    project: &Project,
    [agent, event, tool]: [&str; 3],
    conversation: &str,
    path: &str,
    content: &str,
) -> String {
    let event = json!({
        "hook_event_name": event, "session_id": conversation, "cwd": project.root, "tool_name": tool,
        "tool_input": { "file_path": project.path(path), "content": content },
        "tool_response": { "llmContent": "Done." },
    });
    let reply = project
        .run_with_input(&["hook", "run", "--agent", agent], event.to_string())
        .exits(0)
        .json();
    reply["hookSpecificOutput"]["additionalContext"].as_str().unwrap_or_default().to_owned()
}

fn live_project() -> Project {
    let project = project();
    project.write("intutic.yaml", "hindsight: { live: true }");
    project.commit("Turn it on");
    project
}

#[test]
fn the_live_hook_adds_each_matching_sop_once_in_a_conversation() {
    let before = ["claude-code", "PreToolUse", "Write"];
    assert_eq!(told(&project(), before, "one", "infra/a.tf", ""), "");
    let project = live_project();
    assert_eq!(told(&project, before, "one", "notes.txt", "Hello"), "");
    assert!(told(&project, before, "one", "infra/a.tf", "").contains("Buckets are private."));
    let text = told(&project, before, "one", "infra/b.tf", "x\ncursor.execute(query)");
    assert!(text.contains("Bind the values") && !text.contains("Buckets"), "{text}");
    assert_eq!(told(&project, before, "one", "infra/c.tf", ""), "");
    assert!(told(&project, before, "two", "infra/a.tf", "").contains("Buckets are private."));
}

#[test]
fn an_sop_waits_for_an_event_that_can_carry_it() {
    let project = live_project();
    let write = |event| told(&project, ["gemini", event, "write_file"], "one", "infra/a.tf", "");
    assert_eq!(write("BeforeTool"), "");
    assert!(write("AfterTool").contains("Buckets are private."));
}
