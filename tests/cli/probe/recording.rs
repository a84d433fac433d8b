//! Fixture cases that name a standard SOP.

use super::server::{Server, failure};
use super::{judging_server, project};
use crate::support::Project;
use crate::sync::standard;

const RECORDING: &str = "fixtures/.judgments/sop_draft.jsonl";
const RECORD: &str = "intutic sop probe sop_draft --record";

fn project_with_cases(server: &Server) -> Project {
    let project = project(server, "concurrency: 1");
    standard(&project, "draft", "", "Avoid weak hashes.");
    project.write(
        "fixtures/draft.yaml",
        "sop: sop_draft
cases:
  - { responseContent: md5(data), expect: violation }
  - { toolName: run_command, toolArguments: sha256sum a, expect: compliant }
",
    );
    project
}

#[test]
fn judgments_are_recorded_once_and_replayed_offline() {
    let server = judging_server();
    let project = project_with_cases(&server);
    project.intutic("hook test").exits(1).says(RECORD);
    project.intutic("sop probe --record").exits(0).says(RECORDING);
    project.intutic("sop probe --record").exits(0).says("0 requests");
    project.intutic("hook test").exits(0).says("2 passed");
    project.edit("fixtures/draft.yaml", "expect: compliant", "expect: ambiguous");
    project.intutic("hook test").exits(1).says("expected ambiguous, got compliant");
    project.intutic("sop probe --record").exits(1).says("expected ambiguous, got compliant");
    assert_eq!(server.requests().len(), 2);
    project.intutic("sop probe --record --force").says("2 requests");
}

#[test]
fn a_change_to_what_was_judged_needs_a_new_recording() {
    let project = project_with_cases(&judging_server());
    project.intutic("sop probe --record").exits(0);
    for (file, from, to, why) in [
        ("sops/draft.md", "Avoid", "Shun", "the SOP has changed"),
        ("intutic.yaml", "model: judge", "model: other", "another model"),
        ("fixtures/draft.yaml", "md5(data)", "md5(more)", "no judgment is recorded"),
        (RECORDING, r#""promptVersion":"#, r#""promptVersion":9"#, "prompt has changed"),
    ] {
        project.edit(file, from, to);
        project.intutic("hook test").exits(1).says(why).says(RECORD);
        project.intutic("sop probe draft --record").exits(0);
        project.intutic("hook test").exits(0);
        assert_eq!(project.read(RECORDING).lines().count(), 2);
    }
    project.edit(RECORDING, r#""format":1"#, r#""format":2"#);
    project.intutic("hook test").exits(1).says("format 2");
}

#[test]
fn a_failed_judgment_is_not_recorded_and_costs_no_other() {
    let server = Server::new(|request, earlier| match earlier {
        1 => failure(400, "", "no"),
        _ => request.judge(),
    });
    let project = project_with_cases(&server);
    project.intutic("sop probe --record").exits(2);
    project.intutic("hook test").exits(1).says("1 passed, 1 failed");
    project.intutic("sop probe --record").exits(0).says("1 request,");
}

#[test]
fn a_case_that_cannot_be_judged_fails() {
    let project = project_with_cases(&judging_server());
    project.edit("fixtures/draft.yaml", "expect: violation", "expect: block");
    project.edit("fixtures/draft.yaml", "sha256sum a", "''");
    for command in ["hook test", "sop probe --record"] {
        project.intutic(command).exits(1).says("set `expect` to one of").says("no text to judge");
    }
}

#[test]
fn the_gates_and_the_staged_check_replay_judgments() {
    let server = judging_server();
    let project = project_with_cases(&server);
    project.intutic("sop promote draft").exits(1).says(RECORD);
    project.git(&["add", "-A"]);
    project.intutic("sop probe --record").exits(0);
    project.intutic("check --staged").exits(1).says(RECORD);
    project.intutic("sop promote draft").exits(0);
    assert!(project.git(&["show", "--name-only", "HEAD"]).contains(RECORDING));
    project.intutic("check --staged").exits(0);
    assert_eq!(server.requests().len(), 2);
}
