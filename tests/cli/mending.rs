//! `sop resolve`, after what ordinary git does to a ledger.

use crate::support::Project;

/// `topic` and `main` each make their own moves on an ACTIVE `sop_push`. HEAD is `topic`.
fn diverged(on_main: impl Fn(&Project), on_topic: impl Fn(&Project)) -> Project {
    let project = Project::enforcing().with_env("GIT_EDITOR", "true");
    project.git(&["branch", "topic"]);
    on_main(&project);
    project.git(&["switch", "-q", "topic"]);
    on_topic(&project);
    project
}

fn approving(reason: &'static str) -> impl Fn(&Project) {
    move |project| {
        project.revise(reason);
        project.approve("push");
    }
}

#[test]
fn two_approved_revisions_keep_every_record_and_both_texts() {
    for (side, enforced, other) in [("theirs", "Main", "Topic"), ("ours", "Topic", "Main")] {
        let project = diverged(approving("Main"), approving("Topic"));
        project.try_git(&["merge", "main"]).exits(1);
        project.intutic("audit verify").exits(1).says("intutic sop resolve");
        project
            .intutic(&format!("sop resolve --keep {side}"))
            .exits(0)
            .says("git merge --continue");
        project.git(&["merge", "--continue"]);
        project.force_push().exits(1).says(enforced);
        assert!(project.read("sops/push.next.md").contains(other));
        assert_eq!(
            project.events("push").iter().filter(|event| *event == "approve 1.1.0").count(),
            2
        );
        assert_eq!(project.git(&["status", "--porcelain"]), "");
        project.intutic("check --since main").exits(0);
        project.intutic("sop promote push").exits(1).says("stale");
    }
}

#[test]
fn a_rebase_over_a_disable_keeps_it_disabled_and_keeps_the_revision() {
    let project = diverged(
        |project| drop(project.intutic("sop disable push").exits(0)),
        |project| drop(project.intutic("sop revise push").exits(0)),
    );
    project.try_git(&["rebase", "main"]).exits(1);
    project.intutic("sop resolve").exits(0);
    project.git(&["rebase", "--continue"]);
    project.force_push().exits(0);
    project.intutic("audit verify --since main").exits(0);
    project.approve("push");
}

#[test]
fn two_submissions_keep_the_second_text_beside_the_first() {
    let submitting = |reason: &'static str| {
        move |project: &Project| {
            project.revise(reason);
            project.intutic("sop promote push").exits(0);
        }
    };
    let project = diverged(submitting("Main"), submitting("Topic"));
    project.try_git(&["merge", "main"]).exits(1);
    project.intutic("sop resolve --keep ours").exits(0).says("push.next.md.orig");
    project.git(&["merge", "--continue"]);
    assert!(
        project.read("sops/push.next.md").contains("Topic")
            && project.read("sops/push.next.md.orig").contains("Main")
    );
    project.intutic("check").exits(0);
}

#[test]
fn a_reverted_promotion_stays_reverted_and_stays_on_record() {
    let project = Project::enforcing();
    approving("Second")(&project);
    project.git(&["revert", "--no-edit", "HEAD"]);
    project.intutic("audit verify").exits(1).says("archive 1.0.0, approve 1.1.0");
    project.intutic("sop resolve").exits(0);
    project.intutic("check").exits(0);
    project.force_push().exits(1).omits("Second");
    assert_eq!(project.events("push")[5..], ["archive 1.0.0", "approve 1.1.0", "resolve 1.0.0"]);
    project.intutic("sop resolve").exits(0).says("Every ledger is whole");
    project.approve("push");
    project.force_push().says("Second");
}

#[test]
fn a_reverted_creation_can_be_resolved() {
    let project = Project::initialised();
    project.git(&["revert", "--no-edit", "HEAD"]);
    project.intutic("sop resolve").exits(0);
    project.intutic("audit verify").exits(0).says("2 records");
}

#[test]
fn an_edited_or_dropped_record_is_restored() {
    let project = Project::enforcing();
    let path = "sops/.audit/sop_push.jsonl";
    let ledger = project.read(path);
    for damaged in [ledger.replace("T-1", "T-2"), ledger.split_inclusive('\n').take(2).collect()] {
        project.write(path, damaged);
        project.commit("Damage");
        project.intutic("hook run --args ls").exits(1);
        project.intutic("sop resolve").exits(0);
        assert_eq!(project.read(path), ledger);
        project.intutic("audit verify").exits(0);
    }
}

#[test]
fn a_conflict_in_a_squash_merge_is_mended_too() {
    let project =
        diverged(|project| drop(project.intutic("sop disable push").exits(0)), approving("Topic"));
    project.git(&["switch", "-q", "main"]);
    project.try_git(&["merge", "--squash", "topic"]).exits(1);
    project.intutic("sop resolve --keep theirs").exits(0).says("`git commit`");
    project.git(&["commit", "-qm", "Squash"]);
    project.force_push().exits(1).says("Topic");
    project.intutic("check").exits(0);
}

#[test]
fn a_draft_that_had_no_conflict_keeps_its_edits() {
    let project = diverged(
        |project| drop(project.intutic("sop disable push").exits(0)),
        |project| project.revise("Unsaved"),
    );
    project.try_git(&["merge", "main"]).exits(1);
    project.intutic("sop resolve").exits(0).omits(".orig");
    assert!(project.read("sops/push.next.md").contains("Unsaved"));
}

#[test]
fn a_revert_of_a_move_that_others_followed_points_to_rollback() {
    let project = Project::enforcing();
    approving("Second")(&project);
    project.intutic("sop disable push").exits(0);
    project.try_git(&["revert", "--no-edit", "HEAD~"]).exits(1);
    project.intutic("sop resolve").exits(2).says("intutic sop rollback sop_push");
}

#[test]
fn a_policy_that_was_deleted_by_hand_comes_back() {
    let project = Project::enforcing();
    for path in ["sops/push.md", "sops/.audit/sop_push.jsonl"] {
        std::fs::remove_file(project.path(path)).unwrap();
    }
    project.intutic("sop resolve").exits(0);
    assert_eq!(project.git(&["status", "--porcelain"]), "");
    project.force_push().exits(1).says("Do not force-push");
}
