use serde_json::json;

use crate::support::{FORCE_PUSH, Project};

fn project() -> Project {
    let project = Project::new();
    project.hook_with("push", "hookPhase: PRE_TOOL\nriskTier: high", FORCE_PUSH);
    project.write("sops/team/crypto.md", "---\nsopId: sop_crypto\ntitle: No MD5\n---\nabc\n");
    project.write("sops/README.md", "Not an SOP.");
    project.enforce("push");
    project
}

#[test]
fn list_shows_a_table_and_filters_it() {
    let project = project();
    insta::assert_snapshot!(project.at("sops/team").intutic("sop list"));
    for filter in ["--state active", "--type hook", "--phase pre-tool", "--risk HIGH"] {
        project
            .intutic(&format!("sop list {filter}"))
            .exits(0)
            .says("sop_push")
            .omits("sop_crypto");
    }
}

#[test]
fn show_gives_the_registry_entry_by_any_name() {
    let project = project();
    project.write("intutic.yaml", "workspaceId: acme\n");
    for name in ["sop_crypto", "crypto", "crypto.md", "./sops/team/crypto.md"] {
        let expected = json!({
            "sopId": "sop_crypto", "workspaceId": "acme", "title": "No MD5", "version": "1.0.0", "markdownContent": "abc",
            "contentHash": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad", "riskTier": "MEDIUM",
            "complexityTier": "TIER_1", "isActive": false, "lifecycleState": "DRAFT", "sopType": "standard",
        });
        assert_eq!(
            project.run(&["sop", "show", name, "--format", "json"]).exits(0).json(),
            expected
        );
    }
    project.intutic("sop show sop_crypt").exits(2).says("did you mean `sop_crypto`?");
}

#[test]
fn a_broken_file_is_reported_and_the_others_are_listed() {
    let project = project();
    project.write("sops/typo.md", "---\nsopId: sop_typo\ntitle: \"\\e[2J\"\nriskTeir: LOW\n---\n");
    project.write("sops/twin.md", project.read("sops/team/crypto.md"));
    project.write("sops/module.mjs", "/*---\nsopId: sop_module\n---*/\n");
    project.write("sops/huge.md", "x".repeat(2 << 20));
    insta::assert_snapshot!(project.intutic("sop list"));
}

#[test]
fn a_mistake_in_the_config_stops_the_command() {
    let project = project();
    project.write("intutic.yaml", "gates:\n  minCoverge: {HIGH: 90}\n");
    insta::assert_snapshot!(project.intutic("sop list"));
}
