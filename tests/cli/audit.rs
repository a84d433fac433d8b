use crate::support::Project;

type Tampering<'a> = &'a dyn Fn(&Project);

const LEDGER: &str = "sops/.audit/sop_push.jsonl";

#[test]
fn the_trail_outlives_what_git_does_to_history() {
    let project = Project::initialised();
    project.git(&["switch", "-qc", "topic"]);
    project.approve("push");
    project.git(&["switch", "-q", "main"]);
    project.intutic("sop new other").exits(0);
    project.git(&["rebase", "-q", "main", "topic"]);
    project.intutic("audit verify --since main").exits(0);

    project.git(&["switch", "-q", "main"]);
    project.git(&["merge", "-q", "--squash", "topic"]);
    project.git(&["commit", "-qm", "Squash"]);
    let squash = project.git(&["rev-parse", "HEAD"]);
    project.git(&["mv", "sops/push.md", "sops/renamed.md"]);
    project.git(&["commit", "-qm", "Rename"]);
    project.intutic("audit verify").exits(0).omits("not checked");
    assert_eq!(
        project.intutic("audit log --ticket t-1 --format json").json()[1]["commit"],
        squash.trim()
    );

    project.git(&[
        "clone",
        "-q",
        "--depth=1",
        "-c",
        "core.autocrlf=true",
        &format!("file://{}", project.root.display()),
        "../clone",
    ]);
    let clone = project.at("../clone");
    assert!(clone.read(LEDGER).contains("\r\n"));
    clone.intutic("check").exits(0).says("shallow");
    clone.intutic("audit verify --since HEAD~1").exits(2).says("git fetch --unshallow");
    clone.intutic("sop disable push").exits(0);
    clone.intutic("sop enable push").exits(0);
    std::fs::remove_dir_all(clone.path(".git")).unwrap();
    clone.intutic("audit verify").exits(0).says("no git history");
    clone.force_push().exits(1);
}

#[test]
fn a_subfolder_of_a_linked_worktree_is_a_policy_repo_like_any() {
    let top = Project::empty();
    top.git(&["init", "-q"]);
    top.intutic("init 'team policies'").exits(0);
    top.commit("Start");
    top.git(&["worktree", "add", "-q", "../linked"]);
    let project = top.at("../linked/team policies");
    project.intutic("sop new push --type hook").exits(0);
    project.approve("push");
    project.intutic("audit verify").exits(0).says("3 records");
    project.force_push().exits(1);
    project.edit("sops/push.md", "'block'", "'warn'");
    project.try_git(&["commit", "-am", "Tamper"]).exits(1).says("changed since");
}

#[test]
fn tampering_is_found_by_verify_and_refused_by_the_pre_commit_hook() {
    let drop_line = |project: &Project, index: usize| {
        let text = project.read(LEDGER);
        project.edit(LEDGER, &format!("{}\n", text.lines().nth(index).unwrap()), "");
    };
    let tamperings: [(Tampering<'_>, &str); 9] = [
        (&|project| project.edit("sops/push.md", "Do not", "Do"), "its text changed"),
        (&|project| project.edit("sops/push.md", "PRE_TOOL", "POST_TOOL"), "its settings changed"),
        (
            &|project| {
                project.edit("sops/push.md", "lifecycleState: ACTIVE", "lifecycleState: DRAFT")
            },
            "set by hand",
        ),
        (
            &|project| project.edit("sops/push.md", "isActive: true", "isActive: false"),
            "set by hand",
        ),
        (
            &|project| std::fs::remove_file(project.path("sops/push.md")).unwrap(),
            "its file is missing",
        ),
        (&|project| project.edit(LEDGER, "T-1", "T-2"), "was edited"),
        (&|project| drop_line(project, 1), "record before this one is missing"),
        (&|project| drop_line(project, 2), "lacks 1 record"),
        (
            &|project| {
                ["sops", "fixtures"]
                    .iter()
                    .for_each(|name| std::fs::remove_dir_all(project.path(name)).unwrap())
            },
            "lacks 3 records",
        ),
    ];
    let project = Project::enforcing();
    for (tamper, finding) in tamperings {
        tamper(&project);
        project.intutic("audit verify").exits(1).says(finding);
        project.try_git(&["commit", "-am", "Tamper"]).exits(1).says(finding);
        project.git(&["checkout", "-q", "."]);
    }
}

#[test]
fn the_pre_commit_hook_reads_the_index_and_not_the_work_tree() {
    let project = Project::enforcing();
    project.git(&["update-index", "--split-index"]);
    let sound = project.read("fixtures/push.yaml");
    project.edit("fixtures/push.yaml", "expect: allow", "expect: warn");
    project.intutic("check --staged").exits(0);
    project.git(&["add", "-A"]);
    project.write("fixtures/push.yaml", sound);
    project.intutic("check").exits(0);
    project.try_git(&["commit", "-m", "Break a case"]).exits(1).says("1 passed, 1 failed");
}

#[test]
fn a_chain_rewritten_whole_is_caught_against_a_trusted_commit() {
    let project = Project::enforcing();
    project.git(&["tag", "trusted"]);
    project.git(&["reset", "-q", "--hard", "HEAD~2"]);
    project.edit("sops/push.md", "Do not", "Do");
    project.approve("push");
    project.intutic("audit verify").exits(0);
    project.intutic("audit verify --since trusted").exits(1).says("lacks 2 records");
}

#[test]
fn what_was_enforced_goes_by_when_it_landed() {
    let on = |project: &Project, day: &str| {
        project.with_env("GIT_COMMITTER_DATE", &format!("2026-03-{day}T12:00:00Z"))
    };
    let project = Project::initialised();
    on(&project, "01").git(&["commit", "-q", "--allow-empty", "-m", "March"]);
    project.git(&["switch", "-qc", "topic"]);
    on(&project, "02").approve("push");
    project.git(&["switch", "-q", "main"]);
    on(&project, "09").git(&["merge", "-q", "--no-ff", "topic"]);
    for (at, count) in
        [("2026-03-08", 0), ("2026-03-09", 1), ("2020-01-01", 0), ("topic", 1), ("HEAD~", 0)]
    {
        assert_eq!(
            project
                .intutic(&format!("sop list --at {at} --format json"))
                .exits(0)
                .json()
                .as_array()
                .unwrap()
                .len(),
            count,
            "{at}"
        );
    }
    for (filter, count) in
        [("--actor AUTHOR", 3), ("--actor nobody", 0), ("--since 1h", 3), ("--until 2020-01-01", 0)]
    {
        assert_eq!(
            project
                .intutic(&format!("audit log {filter} --format json"))
                .json()
                .as_array()
                .unwrap()
                .len(),
            count,
            "{filter}"
        );
    }
}
