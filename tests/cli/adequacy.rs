//! `hook test --coverage`, `--mutate` and `--respell`.

use serde_json::{Value, json};

use crate::support::{FORCE_PUSH, Project};

const GUARD: &str = "const NOTES = [['wipe', 'It wipes the disk.']];
for (const { program, args } of intutic.shell()) {
  if (/^(rm|shred)$/.test(program) && args.length > 0) {
    intutic.verdict({ action: 'block', reason: 'no deleting' });
  }
  for (const [name, why] of NOTES) {
    if (program === name) {
      intutic.verdict({ action: 'warn', reason: why });
    }
  }
}";
const SOME: &[(&str, &str)] = &[("rm a b", "block"), ("ls a", "allow")];
const REST: &[(&str, &str)] = &[("shred a", "block"), ("rm", "allow"), ("wipe", "warn")];

fn project(script: &str, cases: &[(&str, &str)]) -> Project {
    let project = Project::new();
    project.hook("guard", script);
    add_cases(&project, "guard", cases);
    project
}

fn add_cases(project: &Project, file: &str, cases: &[(&str, &str)]) {
    let lines = cases.iter().map(|(line, expect)| {
        let case = json!({ "sop": "sop_guard", "toolName": "run_command", "toolArguments": line, "expect": expect });
        format!("{case}\n")
    });
    project.write(&format!("fixtures/{file}.jsonl"), lines.collect::<String>());
}

#[test]
fn what_the_cases_miss_is_shown_in_the_sop_file() {
    let project = project(GUARD, SOME);
    insta::assert_snapshot!(project.intutic("hook test --coverage --mutate"));
    add_cases(&project, "rest", REST);
    project.intutic("hook test --min-coverage 100 --mutate --respell").exits(0).omits("SURVIVED");
}

#[test]
fn a_minimum_decides_the_exit_status() {
    let project = project(GUARD, SOME);
    project.intutic("hook test --coverage").exits(0);
    project.intutic("hook test --min-coverage 80 --min-mutation-score 30").exits(0);
    project.intutic("hook test --min-coverage 90").exits(1).says("the minimum is 90%");
    project
        .intutic("hook test --min-mutation-score 90 --format junit")
        .exits(1)
        .says("the minimum is 90%");
    project
        .intutic("hook test --mutate --format github")
        .exits(1)
        .says("::warning file=sops/guard.md,line=10");
    project.intutic("hook test --min-coverage 101").exits(2).says("from 0 to 100");
}

#[test]
fn a_hook_without_cases_counts_unless_cases_are_selected() {
    let project = project(GUARD, &[SOME, REST].concat());
    project.hook("untested", FORCE_PUSH);
    project.intutic("hook test fixtures/ --min-coverage 1").exits(1).says("0% of sop_untested");
    project.intutic("hook test --mutate").exits(1).says("no case runs it");
    project.intutic("hook test fixtures/guard.jsonl --min-coverage 100").exits(0);
    project.intutic("hook test --sop guard --min-coverage 100").exits(0);
    project.intutic("hook test --sop guard --sop untested --min-coverage 1").exits(1);
}

#[test]
fn nothing_is_measured_while_a_case_fails() {
    let project = project(GUARD, &[("rm a", "allow")]);
    project
        .intutic("hook test --coverage --mutate")
        .exits(1)
        .says("Nothing is measured")
        .omits("total");
}

#[test]
fn json_and_lcov_give_the_lines_of_the_file() {
    let project = project(GUARD, SOME);
    project.write("sops/guard.md", project.read("sops/guard.md").replace('\n', "\r\n"));
    let report =
        project.intutic("hook test --lcov out/lcov.info --mutate --format json").exits(1).json();
    assert_eq!(report["summary"]["passed"], 2);
    let coverage = &report["coverage"]["sops"][0];
    assert_eq!(coverage["missedLines"], json!([15]));
    assert_eq!(coverage["branches"], json!({ "count": 4, "total": 5 }));
    let survivors = report["mutation"]["sops"][0]["survivors"].as_array().unwrap();
    let branch = survivors.iter().find(|it| it["change"] == "regex-branch").unwrap();
    assert_eq!((&branch["line"], &branch["column"]), (&json!(10), &json!(12)));
    let lcov = project.read("out/lcov.info");
    for part in
        ["SF:sops/guard.md\n", "DA:14,1\nDA:15,0\nLF:7\nLH:6\nend_of_record\n", "BRF:5\nBRH:4\n"]
    {
        assert!(lcov.contains(part), "{lcov}");
    }
}

#[test]
fn a_mutant_that_another_hook_covers_for_survives() {
    let project = Project::new();
    project.hook("a", "intutic.verdict({ action: 'block', reason: 'a' })");
    project.hook("b", "intutic.verdict({ action: 'warn', reason: 'b' })");
    project.write("fixtures/all.yaml", "{ toolName: read_file, expect: block }");
    let report = project.intutic("hook test --drafts --mutate --format json").exits(1).json();
    let scores: Value = report["mutation"]["sops"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["score"].clone())
        .collect();
    assert_eq!(scores, json!([100.0, 0.0]));
}

#[test]
fn a_mutant_that_never_ends_is_caught() {
    let project = project("let n = 0;\nfor (;;) if (n++) break;", &[("ls", "allow")]);
    let report = project.intutic("hook test --mutate --format json").exits(1).json();
    assert_eq!(report["mutation"]["caught"], json!({ "count": 1, "total": 3 }));
}

#[test]
fn spellings_that_get_through_become_failing_cases() {
    let project = project(FORCE_PUSH, &[("git push --force", "block"), ("git push", "allow")]);
    insta::assert_snapshot!(project.intutic("hook test --respell"));
    let command =
        "hook test fixtures/guard.jsonl --write-escapes fixtures/escapes.yaml --format json";
    let report = project.intutic(command).exits(1).json();
    let escapes = report["respell"]["escapes"].as_array().unwrap().len();
    let rerun = project.intutic("hook test fixtures/escapes.yaml --format json").exits(1).json();
    assert_eq!(rerun["summary"], json!({ "passed": 0, "failed": escapes, "skipped": 0 }));
    project.intutic(command).exits(2).says("exists already");

    let parsed =
        "intutic.shell().some((it) => it.program === 'git' && it.args.includes('--force'))";
    project.hook(
        "guard",
        &format!("if ({parsed}) intutic.verdict({{ action: 'block', reason: 'no' }})"),
    );
    project.intutic("hook test --respell").exits(0).says("0 got through");
}

#[test]
fn the_config_makes_each_minimum_a_gate_for_its_risk_tier() {
    let project = project(GUARD, SOME);
    let gates = |tier| {
        format!("gates:\n  minCoverage: {{ {tier}: 100 }}\n  minMutationScore: {{ {tier}: 100 }}\n")
    };
    let promote = "sop promote guard --to ACTIVE --ticket T-1";
    project.write("intutic.yaml", gates("HIGH"));
    project.commit("Add a hook");
    project.intutic(&format!("{promote} --dry-run")).exits(0);

    project.write("intutic.yaml", gates("MEDIUM"));
    project.commit("Raise the bar");
    project
        .intutic(promote)
        .exits(1)
        .says("cover 83.3% of sop_guard")
        .says("catch 40% of the mutants");
    add_cases(&project, "rest", REST);
    project.commit("Add cases");
    project.intutic(promote).exits(0);
}
