use std::io::{BufRead, BufReader};
use std::process::Stdio;

use intutic::sop::State;
use serde_json::json;

use crate::support::{BINARY, FORCE_PUSH, Project};

const CASES: &str = "sop: sop_push
defaults: { toolName: run_command }
cases:
  - name: force push
    toolArguments: git push --force
    expect: { action: block, reason: force, by: sop_push }
  - name: plain push
    toolArguments: git push
    expect: allow
";

fn project() -> Project {
    let project = Project::new();
    project.hook("push", FORCE_PUSH);
    project.write("fixtures/push.yaml", CASES);
    project
}

fn failing() -> Project {
    let project = project();
    project.edit("fixtures/push.yaml", "expect: allow", "expect: warn");
    project.hook("broken", "console.log('saw', intutic.toolArguments);\nif (intutic.model) throw 'a string';\n  throw new Error('boom');");
    let cases = "- { sop: sop_broken, toolArguments: \"ls \\e[2J\", expect: block }\n- { sop: sop_broken, model: m, expect: allow }\n\
        - { sop: sop_broken, model: m, expect: error }\n- { toolArguments: ls, skip: later }\n";
    project.write("fixtures/more.yaml", cases);
    project
}

#[test]
fn passes_are_quiet() {
    insta::assert_snapshot!(project().intutic("hook test fixtures/"));
}

#[test]
fn a_failure_shows_the_call_both_decisions_the_logs_and_the_line() {
    insta::assert_snapshot!(failing().intutic("hook test"));
}

#[test]
fn other_programs_get_the_same_report() {
    let project = failing();
    let report = project.intutic("hook test --format json").exits(1).json();
    assert_eq!(report["summary"], json!({ "passed": 2, "failed": 3, "skipped": 1 }));
    assert_eq!(report["cases"][4]["name"], "force push");
    assert_eq!(report["cases"][4]["decision"]["by"], "sop_push");
    project
        .intutic("hook test --format junit")
        .exits(1)
        .says(r#"tests="6""#)
        .says(r#"failures="3""#)
        .says("expected warn, got allow");
    project
        .intutic("hook test --format github")
        .exits(1)
        .says("::error file=fixtures/push.yaml,line=7,");
}

#[test]
fn cases_can_be_chosen() {
    let project = failing();
    project.intutic("hook test --filter FORCE").exits(0).says("1 passed, 0 failed");
    project.intutic("hook test --sop push.md").exits(1).says("1 passed, 1 failed");
    project.intutic("hook test --fail-fast").exits(1).says("0 passed, 1 failed");
    project.at("fixtures").intutic("hook test push.yaml .").exits(1).says("2 passed, 3 failed");
    project.intutic("hook test nowhere").exits(2).says("does not exist");
}

#[test]
fn a_test_that_would_check_nothing_fails() {
    let cases = [
        ("", "no case to run"),
        ("toolArguments: ls\nexpect: allow", "no PRE_TOOL hook is loaded"),
        ("sop: sop_push\ntoolArguments: ls", "no `expect`"),
        ("sop: sop_push\nexpect: allow", "has no call"),
        ("sop: sop_pusj\ntoolArguments: ls\nexpect: allow", "did you mean `sop_push`?"),
        ("sop: sop_push\nversion: 2.0.0\ntoolArguments: ls\nexpect: allow", "no version 2.0.0"),
        (
            "sop: sop_push\nphase: POST_TOOL\ntoolArguments: ls\nexpect: allow",
            "not a POST_TOOL hook",
        ),
        ("sop: sop_push\ntoolArgument: ls\nexpect: allow", "did you mean `toolArguments`?"),
    ];
    let filtered = [
        ("sop: sop_shell\ntoolArguments: ls\nexpect: allow", "no `toolName`"),
        ("sop: sop_shell\ntoolName: Bash\nexpect: block", "no hook ran"),
    ];
    for (fixture, message) in cases.into_iter().chain(filtered) {
        let project = project();
        project.hook_with("shell", "hookPhase: PRE_TOOL\ntools: run_command", FORCE_PUSH);
        project.write("fixtures/push.yaml", fixture);
        project.intutic("hook test").exits(1).says(message).says("0 passed, 1 failed");
    }
}

#[test]
fn broken_files_leave_the_others_checked() {
    let project = project();
    project.write("sops/bad.md", "no frontmatter");
    project.write(
        "fixtures/bad.json",
        "[{\"toolArguments\": \"ls\", \"expect\": \"allow\"},\n {\"expect\": allow}]",
    );
    project.write(
        "fixtures/all.jsonl",
        r#"{"toolName":"run_command","toolArguments":"git push --force","expect":"block"}"#,
    );
    insta::assert_snapshot!(project.intutic("hook test --drafts"));
}

#[test]
fn unnamed_cases_run_the_enforced_set_and_archived_sops_are_skipped() {
    let project = project();
    project.write(
        "fixtures/all.yaml",
        "toolName: run_command\ntoolArguments: git push --force\nexpect: block",
    );
    project.hook("old", "intutic.verdict({ action: 'block', reason: 'always' })");
    project.write("fixtures/old.yaml", "sop: sop_old\ntoolArguments: ls\nexpect: allow");
    project.force_state("old", State::Archived);
    project.enforce("push");
    project.intutic("hook test").exits(0).says("3 passed, 0 failed, 1 skipped");
}

#[test]
fn update_fills_in_what_is_missing_and_keeps_the_rest() {
    let project = project();
    project.hook("quiet", "if (intutic.toolArguments === 'x') intutic.verdict({ action: 'modify', modifiedContent: 'a: b' })");
    let yaml = "# top\ndefaults: {toolName: run_command}\ncases:\n  - toolArguments: |\n      git push --force\n      # data\n\n  # about x\n\
        \x20 - { toolArguments: x }\n  - expect: # later\n    toolArguments: ls\n  - toolArguments: ls # why\n";
    project.write("fixtures/a.yaml", yaml.replace('\n', "\r\n"));
    project.write("fixtures/b.jsonl", "{\"toolArguments\": \"}\"}\n");
    project.intutic("hook test --drafts --update").exits(0).says("7 passed");
    let expected = yaml
        .replace("# data\n", "# data\n    expect: block\n")
        .replace(
            "{ toolArguments: x",
            "{ expect: { action: modify, modifiedContent: \"a: b\" }, toolArguments: x",
        )
        .replace("expect: # later", "expect: allow # later")
        .replace("# why\n", "# why\n    expect: allow\n");
    assert_eq!(project.read("fixtures/a.yaml"), expected.replace('\n', "\r\n"));
    assert_eq!(
        project.read("fixtures/b.jsonl"),
        "{\"toolArguments\": \"}\", \"expect\": \"allow\"}\n"
    );
}

#[test]
fn watch_runs_again_after_a_change() {
    let project = project();
    let mut child = project
        .command(BINARY)
        .args(["hook", "test", "--watch"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut closing_lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap)
        .filter(|line| line.contains(" passed, "));
    let first = closing_lines.next();
    project.write("next", CASES.replace("expect: allow", "expect: warn"));
    std::fs::rename(project.path("next"), project.path("fixtures/push.yaml")).unwrap();
    let second = closing_lines.next();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!([first.unwrap(), second.unwrap()], ["2 passed, 0 failed", "1 passed, 1 failed"]);
}
