//! `hook record`.

use serde_json::{Value, json};

use crate::agents::{ask, before, guarded};
use crate::support::Project;

fn write_calls(project: &Project, commands: &[&str]) {
    let line = |command| {
        format!(
            "{}\n",
            json!({"sessionId": "s", "toolName": "run_command", "toolArguments": command})
        )
    };
    project.write("calls.jsonl", commands.iter().map(line).collect::<String>());
}

fn cases(project: &Project, flags: &str) -> Vec<Value> {
    project.intutic(&format!("hook record --format jsonl {flags}")).exits(0).json_lines()
}

#[test]
fn recorded_cases_pass_in_every_format_and_catch_a_change() {
    let project = guarded();
    write_calls(
        &project,
        &["ls", "git push --force", "ls", "a: #\n\t'\"\\ \u{1b}\u{85}\u{2028}\u{feff}\u{fffe}😀"],
    );
    for name in ["a.yaml", "b.json", "c.jsonl"] {
        project
            .intutic(&format!("hook record calls.jsonl -o fixtures/{name}"))
            .exits(0)
            .says("3 cases from 4 calls: 1 repeated");
    }
    assert_eq!(project.intutic("hook test --format json").exits(0).json()["summary"]["passed"], 9);
    project.intutic("hook record calls.jsonl -o fixtures/a.yaml").exits(2).says("exists already");
    project.hook("all", "intutic.verdict({action: 'warn', reason: 'r'})");
    assert_eq!(
        project.intutic("hook test --drafts --format json").exits(1).json()["summary"]["failed"],
        6
    );
}

#[test]
fn filters_choose_the_cases() {
    let project = guarded();
    write_calls(&project, &["ls", "git push --force"]);
    let expected = json!({"phase": "PRE_TOOL", "toolName": "run_command", "toolArguments": "git push --force", "expect": {"action": "block", "by": "sop_push"}});
    assert_eq!(cases(&project, "calls.jsonl --action block --tool 'run_*'"), [expected]);
    project
        .intutic("hook record calls.jsonl --tool read_file")
        .exits(1)
        .says("Nothing was written");
    project
        .intutic("hook record calls.jsonl --phase POST_TOOL")
        .exits(2)
        .says("would check nothing");
}

#[test]
fn redaction_keeps_the_decision_or_says_that_it_did_not() {
    let project = Project::new();
    project.hook("leak", r"if (/ghp_\w{36}|kim/.test(intutic.toolArguments)) intutic.verdict({action: 'block', reason: 'r'})");
    let token = format!("echo ghp_{}", "Q7".repeat(18));
    write_calls(&project, &[&token, "ls /home/kim"]);
    let output = project
        .intutic("hook record calls.jsonl --drafts --format jsonl")
        .omits("Q7Q7")
        .omits("kim");
    let found = output.says("calls.jsonl:2").json_lines();
    assert_eq!((&found[0]["expect"]["action"], &found[0]["skip"]), (&json!("block"), &Value::Null));
    assert_eq!(found[1]["skip"], "redaction changes the decision from block by sop_leak to allow");
    assert_eq!(cases(&project, "calls.jsonl --drafts --no-redact")[0]["toolArguments"], token);
}

#[test]
fn context_is_kept_where_the_decision_rests_on_it() {
    let project = Project::new();
    project.hook("s", "if (intutic.sessionId === 's' && intutic.toolArguments === 'b') intutic.verdict({action: 'warn', reason: 'r'})");
    write_calls(&project, &["a", "b"]);
    let sessions: Vec<_> = cases(&project, "calls.jsonl --drafts")
        .iter()
        .map(|case| case["sessionId"].clone())
        .collect();
    assert_eq!(sessions, [Value::Null, json!("s")]);
}

#[test]
fn the_decision_log_is_recorded_and_an_unknown_file_is_refused() {
    let project = guarded();
    ask(&project, "cursor", &before("cursor", "git push --force"));
    assert_eq!(cases(&project, "--log")[0]["expect"]["by"], "sop_push");
    project.write("notes.txt", "hello");
    project.intutic("hook record notes.txt").exits(2).says("no recording or known transcript");
}
